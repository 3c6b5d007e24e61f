//! GPT-2 and MiniLM in a real llama-server, against the same models in this process.

use std::path::Path;
use std::process::{Command, Stdio};

use induction::{Answer, PromptName, Question, Rule};
use relay::{Api, ModelSpec, ServiceName};

use crate::support::servers::*;
use crate::support::*;

/// llama.cpp looks GELU up in a table of 16-bit floats, which moves each token's value a little.
const TOLERANCE_PER_TOKEN: f64 = 0.005;

/// The running server, and its address with no path.
async fn start(file: &Path, flags: &str) -> (Started, String) {
    let (port, mut command) = (free_port().to_string(), Command::new("llama-server"));
    command.args(["--host", "127.0.0.1", "--port", &port, "--parallel", "1", "--ctx-size", "256", "--threads", "1"]);
    command.args(["--flash-attn", "off"]).args(flags.split(' ')).arg("--model").arg(file);
    let mut server =
        Started(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("llama-server is on PATH"));
    let address = format!("http://127.0.0.1:{port}");
    until_it_answers(&mut server.0, &format!("{address}/health")).await;
    (server, address)
}

#[tokio::test]
#[ignore = "needs llama-server on PATH"]
async fn llama_server_embeds_as_our_own_minilm_does() {
    let (_server, address) = start(&gguf(MINILM, "bert").await, "--embeddings").await;
    assert_embeds_as_minilm_does(known(ServiceName::LlamaServer, &address)).await;
}

#[tokio::test]
#[ignore = "needs llama-server on PATH"]
async fn llama_server_agrees_with_our_own_gpt2_and_with_itself() {
    let (_server, address) = start(&gguf(GPT2, "gpt2").await, "--cache-type-k f32 --cache-type-v f32").await;
    let served =
        ModelSpec { api: Api::Completions, rule: Some(Rule::Exact), ..known(ServiceName::LlamaServer, &address) };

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

    let ours: Answer = ask_once(ModelSpec { reply_tokens: Some(24), ..ModelSpec::new(GPT2) }, rating()).await.unwrap();
    let theirs = ask_once(ModelSpec { reply_tokens: Some(24), ..served }, rating()).await.unwrap();
    assert_eq!(theirs, ours);
}

#[tokio::test]
#[ignore = "needs llama-server on PATH"]
async fn llama_server_draws_from_every_token_whatever_its_own_cut_off() {
    let (_server, address) = start(&gguf(GPT2, "gpt2").await, "--top-k 1").await;
    let spec = ModelSpec { api: Api::Completions, reply_tokens: Some(16), ..known(ServiceName::LlamaServer, &address) };
    let asked = Question::Reply { message: "1. dog\n2. cat\n3. cow\n4. pig\n5.".to_owned(), cue: String::new() };
    let drawn = Scratch::new().open(spec).await.draw(&[asked], 10, |_| {}).await.unwrap();
    assert!(drawn.iter().any(|reply| *reply != drawn[0]), "{drawn:?}");
}
