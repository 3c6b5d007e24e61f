//! Times a model on 200 two-premise arguments in the paper's prompt, and prints JSON for the scripts in `bench/lm`.
//!
//! `cargo bench -p sesamoid-lm --bench speed -- [MODEL]`

use std::error::Error;
use std::time::Instant;

use cpu_time::ProcessTime;
use serde::Serialize;
use sesamoid_lm::{CausalModel, Query, hub};

const DEFAULT_MODEL: &str = "openai-community/gpt2";
/// Drawn at random, 40 within each of the five animal classes.
const ARGUMENTS: &str = include_str!("arguments.csv");
const SINGLE_ARGUMENTS: usize = 21;

#[derive(Serialize)]
struct Report {
    loading: Timing,
    all_at_once: Timing,
    one_at_a_time: Vec<Timing>,
    prompts: Vec<String>,
    log_probs: Vec<Vec<f64>>,
}

#[derive(Serialize)]
struct Timing {
    wall_seconds: f64,
    cpu_seconds: f64,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Timing) {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let result = work();
    (result, Timing { wall_seconds: wall.elapsed().as_secs_f64(), cpu_seconds: cpu.elapsed().as_secs_f64() })
}

fn query((first, second, conclusion): (String, String, String)) -> Query {
    let context = format!(
        "You are an expert on the properties that animals have, and you understand how animals share properties in \
         common.\nRecently some animals have been discovered to have property P.\nWe know that {first} and {second} \
         have property P. Does this mean that {conclusion} have property P? Please answer Yes or No.\nA:"
    );
    Query { context, continuations: vec![" Yes".to_owned(), " No".to_owned()] }
}

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let files = hub::fetch(name.as_deref().unwrap_or(DEFAULT_MODEL), |_| {})?;
    let mut arguments = csv::Reader::from_reader(ARGUMENTS.as_bytes());
    let queries: Vec<Query> = arguments.deserialize().map(|row| row.map(query)).collect::<Result<_, _>>()?;

    let (model, loading) = timed(|| CausalModel::load(&files));
    let model = model?;
    let (log_probs, all_at_once) = timed(|| model.log_probs(&queries));
    let singles = queries.chunks(1).take(SINGLE_ARGUMENTS);
    let report = Report {
        loading,
        all_at_once,
        one_at_a_time: singles.map(|single| timed(|| model.log_probs(single)).1).collect(),
        log_probs: log_probs.into_iter().collect::<Result<_, _>>()?,
        prompts: queries.into_iter().map(|query| query.context).collect(),
    };
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}
