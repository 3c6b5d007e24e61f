//! GPT-2 in a real llama-server, against GPT-2 in this process.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use induction::{Answer, PromptName, Rule};
use relay::{Api, ModelSpec};

use crate::support::*;

/// llama.cpp looks GELU up in a table of 16-bit floats, which moves each token's value a little.
const TOLERANCE_PER_TOKEN: f64 = 0.005;

/// GPT-2 as a GGUF file, converted once for each revision by the Python in `SESAMOID_PYTHON`.
fn gpt2_gguf() -> PathBuf {
    let gpt2 = lm::hub::fetch(GPT2, |_| {}).unwrap();
    let folder = dirs::cache_dir().unwrap().join("sesamoid");
    let file = folder.join(format!("gpt2-{}.gguf", gpt2.revision()));
    if !file.exists() {
        std::fs::create_dir_all(folder).unwrap();
        let mut convert = Command::new(std::env::var_os("SESAMOID_PYTHON").unwrap_or("python3".into()));
        convert.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gpt2_to_gguf.py")).arg(gpt2.path()).arg(&file);
        assert!(
            convert.status().unwrap().success(),
            "SESAMOID_PYTHON must name a Python with gguf, safetensors and numpy"
        );
    }
    file
}

#[tokio::test]
#[ignore = "needs llama-server on PATH"]
async fn llama_server_agrees_with_our_own_gpt2_and_with_itself() {
    let (file, port) = (tokio::task::spawn_blocking(gpt2_gguf).await.unwrap(), free_port().to_string());
    let mut command = Command::new("llama-server");
    command.args(["--host", "127.0.0.1", "--port", &port, "--parallel", "1", "--ctx-size", "256", "--threads", "1"]);
    command.args(["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]).arg("--model").arg(file);
    let mut server =
        Started(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("llama-server is on PATH"));
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    until(async || {
        assert_eq!(server.0.try_wait().unwrap(), None, "llama-server ended");
        client.get(format!("http://127.0.0.1:{port}/health")).send().await.is_ok_and(|reply| reply.status() == 200)
    })
    .await;
    let served =
        ModelSpec { api: Api::Completions, rule: Some(Rule::Exact), ..service(&format!("http://127.0.0.1:{port}/v1")) };

    let (asked, tokens): (Vec<_>, Vec<_>) = [
        (yes_no(), 1.0),
        (question(PromptName::Paper, "horse + cow + mouse", "mammal"), 1.0),
        (question(PromptName::Question, "lion + giraffe", "rabbit"), 1.0),
        (question(PromptName::Conditional, "lion + giraffe", "rabbit"), 6.0),
        (question(PromptName::List, "hippopotamus + hamster", "rhinoceros"), 4.0),
        (continuation("Lions, giraffes, ", "rabbits"), 1.0),
    ]
    .into_iter()
    .unzip();
    let ours = Scratch::new().ask(ModelSpec::new(GPT2), &asked).await.unwrap();
    let theirs = Scratch::new().ask(served.clone(), &asked).await.unwrap();
    for ((ours, theirs), tokens) in ours.iter().zip(&theirs).zip(tokens) {
        println!("{ours:?} here, {theirs:?} from llama-server");
        assert_close(&log_probs(theirs), &log_probs(ours), TOLERANCE_PER_TOKEN * tokens);
    }

    // Each now follows another prompt than before, with which it shares a beginning.
    for index in [1, 0, 0] {
        assert_eq!(ask_once(served.clone(), asked[index].clone()).await.unwrap(), theirs[index]);
    }

    let in_chat = ask_once(ModelSpec { api: Api::Chat, rule: None, ..served.clone() }, yes_no()).await;
    assert!(in_chat.is_ok(), "{in_chat:?}");
    let overlong = question(PromptName::Paper, &["hippopotamus"; 200].join(" + "), "bear");
    assert_missing(&ask_once(served.clone(), overlong).await.unwrap(), "longer than the model's context");

    let rating = question(PromptName::Rating, "dog", "bear");
    let ours: Answer =
        ask_once(ModelSpec { reply_tokens: Some(24), ..ModelSpec::new(GPT2) }, rating.clone()).await.unwrap();
    let theirs = ask_once(ModelSpec { reply_tokens: Some(24), ..served }, rating).await.unwrap();
    assert_eq!(theirs, ours);
}
