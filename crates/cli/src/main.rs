//! `sesamoid`: the site, its relay, and the paper on the command line.

#![deny(clippy::print_stderr, clippy::print_stdout)]

/// A line on standard error. Unlike `eprintln!`, it lets the work go on when nobody is reading.
macro_rules! say {
    ($($message:tt)*) => {{
        use std::io::Write;
        let message = format!($($message)*);
        drop($crate::progress::aside(|| writeln!(std::io::stderr(), "{}", induction::limits::plain(&message))))
    }};
}

mod aliases;
mod asking;
mod bill;
mod codebook;
mod commands;
mod disk;
mod embedded;
mod flags;
mod folder;
mod input;
mod output;
mod outside;
mod progress;
mod recording;
mod session;
mod source;
mod unused;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{check, compare, eval, explain, pairs, reproduce, score, serve, similarities};

/// Han et al. (2022) on property induction, running: people, the Similarity-Coverage Model and language models.
#[derive(Parser)]
#[command(name = "sesamoid", version, max_term_width = 110)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site and the relay
    Serve(relay::ServeOptions),
    /// Ask a language model one question in each way, and say what works
    Check(check::Args),
    /// Write the static site, with your own title, relay, data and studies
    Site(commands::site::Args),
    /// Score each argument of a CSV, TSV or xlsx file with one model
    Score(score::Args),
    /// Print Figure 1's generated pairs
    Pairs(pairs::Args),
    /// Print the paper's numbers beside ours
    Reproduce(reproduce::Args),
    /// Run the whole paper on one model: a run file, figures, tables and a report
    Eval(eval::Args),
    /// Print what a file is taken to mean, and each doubt about it, as a codebook
    Inspect(commands::inspect::Args),
    /// Fit models to the ratings in a file
    Compare(compare::Args),
    /// Find which cognitive model explains a run or a file of ratings, or contrast two reasoners
    Explain(explain::Args),
    /// Score how like people a model reasons, from 0 for noise to 1 for as good as the data allow
    Benchmark(commands::benchmark::Args),
    /// Compute a folder's results again from its record.json, and say whether they agree
    Rerun(commands::rerun::Args),
    /// Have a language model rate how similar things are, as a source for the cognitive models
    Similarities(similarities::Args),

    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// A mistake in how the program was called, as against a failure of the work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Score(mut args) => return score::run(&mut args),
        Command::Similarities(args) => return similarities::run(&args),
        Command::Check(args) => check::run(&args)?,
        Command::Serve(options) => serve::run(options)?,
        Command::Site(args) => commands::site::run(&args)?,
        Command::Pairs(args) => pairs::run(&args)?,
        Command::Reproduce(args) => reproduce::run(&args)?,
        Command::Eval(args) => eval::run(&args)?,
        Command::Inspect(args) => commands::inspect::run(&args)?,
        Command::Compare(args) => compare::run(&args)?,
        Command::Explain(args) => explain::run(&args)?,
        Command::Benchmark(args) => commands::benchmark::run(&args)?,
        Command::Rerun(args) => commands::rerun::run(&args)?,

        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Program::command(), "sesamoid", &mut script);
            output::print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let mut program = Program::command();
    let matches = program.get_matches_mut();
    unused::remember(&program, &matches);
    run(Program::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command).unwrap_or_else(|error| {
        // `sesamoid pairs | head` has done what was asked.
        if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        say!("error: {error:#}");
        let is_usage = error.is::<Usage>() || matches!(error.downcast_ref(), Some(relay::Error::Settings(_)));
        ExitCode::from(if is_usage {
            2
        } else if error.is::<asking::Interrupted>() {
            asking::Interrupted::EXIT_STATUS
        } else {
            1
        })
    })
}
