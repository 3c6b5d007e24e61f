//! `sesamoid check`: asks a model one question in each way, and says what works and what to run next.

use anyhow::{Context, bail};
use induction::{Answer, Argument, Metric, Prompt, PromptName, Question, Reading};

use crate::asking::Model;
use crate::bill::Bill;
use crate::flags::{LANGUAGE_MODELS, cognitive, report_unused_without_a_service};
use crate::{Usage, output};

/// Each way to read a model, by a prompt that uses it, from the most to the least like the paper's.
const WAYS: [(PromptName, &str); 4] = [
    (PromptName::Paper, "Yes or No (paper, question)"),
    (PromptName::Rating, "A rating (rating)"),
    (PromptName::Choice, "A choice (choice)"),
    (PromptName::Conditional, "A continuation (conditional, list)"),
];
const EMBEDDINGS: &str = "Embeddings (--similarity)";
/// A way that a server lacks often fails as if it might pass, and nobody wants to wait for that.
const RETRIES: usize = 1;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Hugging Face id or folder, or a service's model with --service or --base-url
    #[arg(long, value_name = "M")]
    model: String,
    #[command(flatten, next_help_heading = LANGUAGE_MODELS)]
    flags: relay::ModelFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Works,
    Partly,
    Fails,
}

struct Finding {
    verdict: Verdict,
    detail: String,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if cognitive(&args.model).is_some() && !args.flags.name_a_service() {
        bail!(Usage(format!("{} is a cognitive model, which needs no check", args.model)));
    }
    report_unused_without_a_service(&args.flags);
    // An answer from the cache would say nothing of today's key or server.
    let empty_cache = tempfile::tempdir().context("cannot make a temporary folder")?;
    let spec = relay::ModelSpec { retries: args.flags.retries.unwrap_or(RETRIES), ..args.flags.spec(&args.model) };
    let model = Model::with_cache(spec, empty_cache.path())?;

    let (stronger, weaker) = (Argument::parse("robin", "bird")?, Argument::parse("penguin", "bird")?);
    let questions = WAYS.map(|(name, _)| Prompt::named(name).ask_choice(&stronger, &weaker));
    let mut bill = Bill::default();
    model.charge(&mut bill, &questions, None)?;
    bill.present(true)?;
    let mut findings = Vec::new();
    for ((name, _), question) in WAYS.into_iter().zip(questions) {
        findings.push(or_failure(try_question(&model, name, question))?);
    }
    model.name_respondent(&Prompt::default())?;
    let embeddings = or_failure(try_embeddings(&model))?;
    if findings.iter().all(|found| found.detail == embeddings.detail) {
        bail!("{}", embeddings.detail);
    }

    let labels = WAYS.into_iter().map(|(_, label)| label).chain([EMBEDDINGS]);
    let mut above = "";
    for (label, Finding { verdict, detail }) in labels.zip(findings.iter().chain([&embeddings])) {
        let word = match verdict {
            Verdict::Works => "works",
            Verdict::Partly => "partly",
            Verdict::Fails => "no",
        };
        let shown = if detail == std::mem::replace(&mut above, detail) { "for the same reason" } else { detail };
        output::print(&format!("{label:<36}{word:<8}{shown}\n"))?;
    }
    let (name, flags) = (quoted(&args.model), flags_as_given(model.address()));
    let best = WAYS.iter().zip(&findings).filter(|(_, found)| found.verdict != Verdict::Fails);
    let next = match best.min_by_key(|(_, found)| found.verdict) {
        Some(((prompt, _), _)) => format!("--model {name}{flags} --prompt {prompt}"),
        None if embeddings.verdict == Verdict::Works => format!("--model scm --similarity {name}{flags}"),
        None => bail!("no way of asking {} works", args.model),
    };
    output::print(&format!("\nNext, run the whole paper:\n  sesamoid eval {next} --out results\n"))
}

fn try_question(model: &Model, name: PromptName, question: Question) -> anyhow::Result<Finding> {
    let answer = model.answer(&[question])?.remove(0);
    let reading = Prompt::named(name).reading();
    let score = answer.score(reading);
    let (verdict, detail) = match (&answer, score.strength(), score.note()) {
        (Answer::Reply(_), ..) if reading == Reading::Choice => match answer.chose_first() {
            Some(first) => {
                (Verdict::Works, format!("it chose {} → all birds", if first { "robins" } else { "penguins" }))
            }
            None => (Verdict::Fails, "the reply's last line is neither A nor B".to_owned()),
        },
        (Answer::LogProbability(log_p), ..) => {
            (Verdict::Works, format!("robins → all birds: log-probability {log_p:.3}"))
        }
        (_, Some(strength), None) => (Verdict::Works, format!("robins → all birds: {strength:.3}")),
        (Answer::Reply(_) | Answer::Missing(_), _, note) => (Verdict::Fails, note.unwrap_or_default()),
        (.., note) => (Verdict::Partly, note.unwrap_or_default()),
    };
    Ok(Finding { verdict, detail })
}

fn try_embeddings(model: &Model) -> anyhow::Result<Finding> {
    let vectors = model.embed(&["robin", "penguin"].map(str::to_owned))?.vectors;
    let cosine = Metric::Cosine.similarity(&vectors[0], &vectors[1]);
    Ok(Finding {
        verdict: Verdict::Works,
        detail: format!("robin and penguin: {cosine:.3}, in {} dimensions", vectors[0].len()),
    })
}

/// The model's failure is a finding. Any other, such as Ctrl-C, ends the check.
fn or_failure(tried: anyhow::Result<Finding>) -> anyhow::Result<Finding> {
    tried.or_else(|error| {
        Ok(Finding { verdict: Verdict::Fails, detail: error.downcast::<relay::Error>()?.without_resuming() })
    })
}

/// This command's flags apart from the model. Each of them takes a value.
fn flags_as_given(safe_address: Option<&str>) -> String {
    let mut words = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
    let mut flags = String::new();
    while let Some(word) = words.next() {
        let Some((flag, value)) =
            word.split_once('=').map(|(flag, value)| (flag, value.to_owned())).or_else(|| Some((&word, words.next()?)))
        else {
            break;
        };
        match flag {
            "--model" => {}
            // What the safe address leaves out may be a credential.
            "--base-url" if safe_address.is_none_or(|safe| !safe.starts_with(value.trim_end_matches('/'))) => {
                flags += " --base-url YOUR_URL";
            }
            _ => flags += &format!(" {flag} {}", quoted(&value)),
        }
    }
    flags
}

fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:@+".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
