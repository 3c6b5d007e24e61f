//! The relay under load, on loopback: `cargo bench --workspace --bench load -- TASK`.

mod class;
mod crowd;
mod hall;
mod hand_in;
#[path = "../../crates/relay/tests/relay/support/mock.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod mock;
mod process;
mod soak;
mod times;
mod vote;

use clap::{Parser, Subcommand};
use relay::{ServeOptions, Server};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Task {
    /// 100 students and one long run, on GPT-2 (the default)
    Class,
    /// 300 students ask GPT-2 the same thing, and 1,200 connect
    Hall,
    /// 300 students behind one address hand in their codes
    HandIn,
    /// 300 phones vote on eleven pairs, across a restart of the relay
    Vote,
    /// 200 clients and a service that misbehaves
    Soak {
        #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u64).range(10..=3600))]
        seconds: u64,
    },
    /// The relay under test, which the others start
    #[command(hide = true)]
    Serve(Box<ServeOptions>),
}

#[tokio::main]
async fn main() -> Outcome<()> {
    match Arguments::parse().task.unwrap_or(Task::Class) {
        Task::Class => class::run().await,
        Task::Hall => hall::run().await,
        Task::HandIn => hand_in::run().await,
        Task::Vote => vote::run().await,
        Task::Soak { seconds } => soak::run(seconds).await,
        Task::Serve(options) => {
            let server = Server::bind(*options, axum::Router::new()).await?;
            println!("{}", server.url());
            server.run(std::future::pending()).await;
            Ok(())
        }
    }
}

fn require(holds: bool, target: &str) -> Outcome<()> {
    if holds { Ok(()) } else { Err(format!("missed the target that {target}").into()) }
}
