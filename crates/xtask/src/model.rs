//! A local model, behind the answer cache, so that an interrupted recording resumes.

use induction::{Answer, Prompt, Question, Setup};
use relay::{Backend, Cache, Embeddings, ModelSpec};
use tokio::runtime::Runtime;

pub struct Model {
    backend: Backend,
    runtime: Runtime,
}

impl Model {
    pub fn open(id: &str) -> anyhow::Result<Self> {
        let runtime = Runtime::new()?;
        let backend =
            runtime.block_on(Backend::open(ModelSpec::new(id), Cache::open(Cache::default_folder())?, |_| {}))?;
        Ok(Self { backend, runtime })
    }

    pub fn setup(&self, prompt: &Prompt) -> anyhow::Result<Setup> {
        Ok(self.runtime.block_on(self.backend.setup(prompt))?)
    }

    pub fn answer(&self, questions: &[Question]) -> anyhow::Result<Vec<Answer>> {
        Ok(self.runtime.block_on(self.backend.answer(questions, |_| {}))?)
    }

    pub fn embed(&self, texts: &[String]) -> anyhow::Result<Embeddings> {
        Ok(self.runtime.block_on(self.backend.embed(texts))?)
    }
}
