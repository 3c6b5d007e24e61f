//! SmolLM2 and MiniLM in a real Ollama, against the same models in this process.

use std::collections::HashSet;
use std::process::{Child, Command, Stdio};

use induction::{Answer, PromptName, Question, Rule};
use relay::{Api, Error, ModelSpec, ServiceName};
use tempfile::TempDir;

use crate::support::servers::*;
use crate::support::*;

const SMOLLM: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
/// What the model's own chat template adds. Ollama puts a plainer template in its place.
const SYSTEM: &str = "You are a helpful AI assistant named SmolLM, trained by Hugging Face";
/// Ollama computes with 16-bit floats, which moves a value by a few hundredths.
const TOLERANCE: f64 = 0.08;

/// A server with a home of its own, which never reaches for Ollama's cloud.
struct Ollama {
    home: TempDir,
    host: String,
    server: Option<Child>,
}

impl Ollama {
    async fn start() -> Self {
        let mut ollama =
            Self { home: TempDir::new().unwrap(), host: format!("127.0.0.1:{}", free_port()), server: None };
        let started = ollama.command().arg("serve").stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let server = ollama.server.insert(started.expect("ollama is on PATH"));
        until_it_answers(server, &format!("http://{}/api/version", ollama.host)).await;
        ollama
    }

    fn command(&self) -> Command {
        let mut command = Command::new("ollama");
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home.path());
        command.env("OLLAMA_HOST", &self.host).env("OLLAMA_NO_CLOUD", "1").current_dir(self.home.path());
        command
    }

    fn create(&self, name: &str, modelfile: &str) -> ModelSpec {
        let settings = "PARAMETER num_thread 1\nPARAMETER num_ctx 256";
        std::fs::write(self.home.path().join("Modelfile"), format!("{modelfile}\n{settings}\n")).unwrap();
        let created = self.command().args(["create", name]).output().unwrap();
        assert!(created.status.success(), "{}", String::from_utf8_lossy(&created.stderr));
        ModelSpec { name: name.to_owned(), ..known(ServiceName::Ollama, &format!("http://{}", self.host)) }
    }
}

impl Drop for Ollama {
    /// Killed outright, it would leave its models' processes running.
    fn drop(&mut self) {
        let Some(server) = &mut self.server else { return };
        let _ = (Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status(), server.wait());
    }
}

#[tokio::test]
#[ignore = "needs ollama on PATH"]
async fn ollama_agrees_with_our_own_models_and_says_what_it_cannot_do() {
    let ollama = Ollama::start().await;
    let fetched = tokio::task::spawn_blocking(|| lm::hub::fetch(SMOLLM, |_| {}).unwrap()).await.unwrap();
    // Ollama does not follow the links in the hub's cache.
    for name in ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"] {
        std::fs::copy(fetched.path().join(name), ollama.home.path().join(name)).unwrap();
    }
    let served = ollama.create("smol", &format!("FROM .\nSYSTEM {SYSTEM}\nPARAMETER stop ."));

    let asked = [yes_no(), question(PromptName::Paper, "horse + cow + mouse", "mammal")];
    let ours = Scratch::new().ask(ModelSpec::new(SMOLLM), &asked).await.unwrap();
    let theirs = Scratch::new().ask(ModelSpec { rule: Some(Rule::Exact), ..served.clone() }, &asked).await.unwrap();
    for (ours, theirs) in ours.iter().zip(&theirs) {
        println!("{ours:?} here, {theirs:?} from Ollama");
        assert_close(&log_probs(theirs), &log_probs(ours), TOLERANCE);
    }

    let reply_to = |message: &str| Question::Reply { message: message.to_owned(), cue: String::new() };
    let capital = ask_once(served.clone(), reply_to("What is the capital of France?")).await;
    assert_eq!(capital, Ok(Answer::Reply("The capital of France is Paris".to_owned())));
    let scratch = Scratch::new();
    // Were its cut-off left on, this model would always write the same.
    let narrow = ollama.create("narrow", "FROM smol\nPARAMETER top_k 1");
    let brief = scratch.open(ModelSpec { reply_tokens: Some(48), ..narrow }).await;
    let drawn = brief.draw(&[reply_to("Name any animal.")], 10, |_| {}).await.unwrap();
    assert!(drawn.iter().map(|reply| format!("{reply:?}")).collect::<HashSet<_>>().len() > 1, "{drawn:?}");

    let continued = ask_once(served.clone(), question(PromptName::List, "lion", "rabbit")).await;
    assert!(matches!(continued, Err(Error::NoContinuations { .. })), "{continued:?}");
    let completed = ask_once(ModelSpec { api: Api::Completions, ..served.clone() }, yes_no()).await;
    assert!(matches!(completed, Err(Error::NoProbabilities { .. })), "{completed:?}");
    let unknown = ask_once(ModelSpec { name: "absent".to_owned(), ..served }, yes_no()).await.unwrap_err();
    assert!(unknown.to_string().contains("check the model's name"), "{unknown}");

    assert_embeds_as_minilm_does(ollama.create("minilm", &format!("FROM {}", gguf(MINILM, "bert").await.display())))
        .await;
}
