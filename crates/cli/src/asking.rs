//! Asks a language model from the command line: with progress, confirmation and a clean stop on Ctrl-C.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use induction::stored::Stored;
use induction::text::lexicon;
use induction::{Answer, Prompt, Question};
use relay::{Backend, Cache, Embeddings, ModelSpec};
use studies::analysis::Catalogue;
use studies::{Run, Stimuli};
use tokio::runtime::Runtime;
use tokio::sync::broadcast;

use crate::bill::Bill;
use crate::{Usage, embedded, progress};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("the system can start threads"));

/// Once Ctrl-C is listened for, it never ends the process by itself again, so this does when no work is waiting for it.
static INTERRUPTS: LazyLock<broadcast::Sender<()>> = LazyLock::new(|| {
    let interrupts = broadcast::Sender::new(1);
    let sender = interrupts.clone();
    // Listening starts here and not in the task, which may first run after the work has begun.
    let _inside = RUNTIME.enter();
    #[cfg(unix)]
    let listener = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt());
    #[cfg(windows)]
    let listener = tokio::signal::windows::ctrl_c();
    if let Ok(mut listener) = listener {
        RUNTIME.spawn(async move {
            while listener.recv().await.is_some() {
                if sender.send(()).is_err() {
                    std::process::exit(Interrupted::EXIT_STATUS.into());
                }
            }
        });
    }
    interrupts
});

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(work)
}

/// Listens for the terminal's hang-up, which would otherwise end the program before its files are written.
pub fn outlive_the_terminal() {
    #[cfg(unix)]
    block_on(async { drop(tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())) });
}

#[derive(Debug, thiserror::Error)]
#[error("interrupted. Every answer so far is saved; run the same command again to resume")]
pub struct Interrupted;

impl Interrupted {
    pub const EXIT_STATUS: u8 = 130;
}

/// A recorded model's short name stands for its full id, so that its weights and answers are not fetched twice.
fn full_hub_id(name: &str) -> anyhow::Result<String> {
    if let Some(meant) = lexicon::suggestions(name, induction::Model::ALL.iter().map(|model| model.name())).first() {
        anyhow::bail!(Usage(format!("there is no model \"{name}\"; did you mean {meant}?")));
    }
    let catalogue = Catalogue::from_json(&embedded::file("data/catalogue.json").map_err(anyhow::Error::msg)?)?;
    let mut recorded = catalogue.runs.into_iter().map(|run| run.classic.setup.model);
    Ok(recorded.find(|id| id.ends_with(&format!("/{name}"))).unwrap_or_else(|| name.to_owned()))
}

/// A model behind the answer cache.
pub struct Model {
    backend: Backend,
    name: String,
    pub is_service: bool,
}

impl Model {
    pub fn open(spec: ModelSpec) -> anyhow::Result<Self> {
        Self::with_cache(spec, &Cache::default_folder())
    }

    pub fn with_cache(mut spec: ModelSpec, folder: &Path) -> anyhow::Result<Self> {
        let path = Path::new(&spec.name);
        if !spec.is_service() && crate::source::is_table_name(path) && !path.exists() {
            anyhow::bail!("there is no file {}", spec.name);
        }
        if !spec.is_service() && !spec.name.contains('/') && !Path::new(&spec.name).exists() {
            spec.name = full_hub_id(&spec.name)?;
        }
        let bar = OnceLock::new();
        let on_download = move |progress: relay::Progress| {
            let bar =
                bar.get_or_init(|| progress::bar(0, "Downloading {msg} {wide_bar} {bytes}/{total_bytes}, {eta} left"));
            bar.set_length(progress.total_bytes);
            bar.set_position(progress.done_bytes);
            bar.set_message(progress.file);
        };
        let (name, is_service) = (spec.name.clone(), spec.is_service());
        let opening = Backend::open(spec, Cache::open(folder)?, on_download);
        Ok(Self { backend: progress::during(&format!("Opening {name}"), || block_on(opening))?, name, is_service })
    }

    /// One answer for each question, in order.
    pub fn answer(&self, questions: &[Question]) -> anyhow::Result<Vec<Answer>> {
        self.answer_each(questions, None)
    }

    /// Each question's answers in turn: one, or `repeats` that are drawn at random.
    pub fn answer_each(&self, questions: &[Question], repeats: Option<u32>) -> anyhow::Result<Vec<Answer>> {
        let count = questions.len() * answers_each(repeats);
        let bar =
            progress::bar(count as u64, "{msg} {wide_bar} {pos}/{len}, {eta} left").with_message(self.name.clone());
        let mut is_first = true;
        let on_progress = |done| {
            bar.set_position(done as u64);
            // Cached answers arrive at once, and would make the time left look short.
            if std::mem::take(&mut is_first) {
                bar.reset_eta();
            }
        };
        let answers = match repeats {
            Some(repeats) => self.until_interrupted(self.backend.draw(questions, repeats, on_progress))?,
            None => self.until_interrupted(self.backend.answer(questions, on_progress))?,
        };
        anyhow::ensure!(answers.len() == count, "{} did not answer each question", self.name);
        Ok(answers)
    }

    pub fn address(&self) -> Option<&str> {
        self.backend.address()
    }

    /// Adds what the questions that are not cached will take at a service.
    pub fn charge(&self, bill: &mut Bill, questions: &[Question], repeats: Option<u32>) -> anyhow::Result<()> {
        if self.is_service {
            bill.add(&self.backend, block_on(self.backend.cost(questions, repeats))?);
        }
        Ok(())
    }

    /// Adds what the vectors that are not cached will take at a service.
    pub fn charge_for_vectors(&self, bill: &mut Bill, words: &[String]) -> anyhow::Result<()> {
        if self.is_service {
            bill.add(&self.backend, block_on(self.backend.cost_of_vectors(words))?);
        }
        Ok(())
    }

    pub fn is_remote(&self) -> bool {
        self.backend.is_remote()
    }

    /// Says how many of the questions are cached and what the rest will take, and unless `confirmed` asks to go on.
    pub fn announce(&self, questions: &[Question], repeats: Option<u32>, confirmed: bool) -> anyhow::Result<()> {
        let (count, cost) = (questions.len() * answers_each(repeats), block_on(self.backend.cost(questions, repeats))?);
        say!("{}: {count} questions, {} of them already in the cache.", self.name, count - cost.requests);
        let mut bill = Bill::default();
        bill.add(&self.backend, cost);
        bill.present(confirmed)
    }

    /// Says who has answered under this prompt, if the service calls them something else than was asked for.
    pub fn name_respondent(&self, prompt: &Prompt) -> anyhow::Result<()> {
        if let Some(respondent) = block_on(self.backend.setup(prompt))?.answered_by.filter(|name| *name != self.name) {
            say!("{} answered as {respondent}.", self.name);
        }
        Ok(())
    }

    /// The model's full name, and the revision of its weights if that is known.
    pub fn identity(&self, prompt: &Prompt) -> anyhow::Result<(String, Option<String>)> {
        let setup = block_on(self.backend.setup(prompt))?;
        Ok((setup.model, setup.revision))
    }

    pub fn embed(&self, words: &[String]) -> anyhow::Result<Embeddings> {
        let mut bill = Bill::default();
        self.charge_for_vectors(&mut bill, words)?;
        bill.present(true)?;
        progress::during(&format!("Embedding {} words", words.len()), || {
            self.until_interrupted(self.backend.embed(words))
        })
    }

    /// Every answer to `stimuli`. A service's cost is confirmed first, unless `confirmed`.
    pub fn run(&self, prompt: &Prompt, stimuli: Stimuli, repeats: Option<u32>, confirmed: bool) -> anyhow::Result<Run> {
        let mut run = Run::new(block_on(self.backend.setup(prompt))?, stimuli);
        let trials = run.remaining();
        let questions: Vec<Question> = trials.iter().map(|trial| run.question(trial)).collect();
        self.announce(&questions, repeats, confirmed)?;
        let repeated = trials.into_iter().flat_map(|trial| std::iter::repeat_n(trial, answers_each(repeats)));
        for (trial, answer) in repeated.zip(self.answer_each(&questions, repeats)?) {
            run.record(trial, answer);
        }
        // Only now is it known who answered.
        run.setup = block_on(self.backend.setup(prompt))?;
        self.name_respondent(prompt)?;
        Ok(run)
    }

    fn until_interrupted<T>(&self, work: impl Future<Output = Result<T, relay::Error>>) -> anyhow::Result<T> {
        block_on(async {
            let mut interrupts = INTERRUPTS.subscribe();
            let outcome = tokio::select! {
                result = work => result.map_err(anyhow::Error::from),
                _ = interrupts.recv() => Err(Interrupted.into()),
            };
            if outcome.is_err() {
                // Answers that are on their way have been paid for. A second Ctrl-C gives them up.
                tokio::select! { () = self.backend.settle() => {}, _ = interrupts.recv() => {} }
            }
            outcome
        })
    }
}

pub fn answers_each(repeats: Option<u32>) -> usize {
    repeats.map_or(1, |repeats| repeats as usize)
}
