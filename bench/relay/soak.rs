//! 200 clients on a relay whose paid service stalls, resets and talks nonsense. The relay is killed once on the way.

use std::time::Duration;

use super::crowd::{self, Plan};
use super::mock::Mock;
use super::process::RelayProcess;
use super::{Outcome, require};

/// Low enough to run out after the restart.
const BUDGET_PER_SECOND: u64 = 55;
const SAMPLES: u32 = 10;
/// How far the late samples' mean may exceed the early ones'.
const MEMORY_GROWTH_LIMIT: f64 = 1.2;

pub async fn run(seconds: u64) -> Outcome<()> {
    let (service, cache) = (Mock::start(crowd::unruly_service).await, tempfile::tempdir()?);
    let budget = BUDGET_PER_SECOND * seconds;
    let flags = format!(
        "--model mock --base-url {} --daily-budget {budget} --concurrency 32 --timeout 2 --deadline 10",
        service.url
    );

    for (first_word, percent) in [(0, 60), (1_000_000, 40)] {
        let relay = RelayProcess::start(cache.path(), &flags)?;
        let duration = Duration::from_secs(seconds) * percent / 100;
        let plan = Plan { clients: 200, pause: Duration::from_secs(3), duration, first_word };
        let (tally, memory) = tokio::join!(crowd::visit(&relay.url, plan), sample_memory(&relay, duration));
        let memory = memory?;
        println!(
            "{duration:?}: replies by status {:?}, slowest {:.1?}, faults {:?}",
            tally.statuses, tally.slowest, tally.faults
        );
        println!("  memory in MB {memory:.0?}; the service has had {} of {budget} requests", service.count());

        let (early, late) = memory.split_at(memory.len() / 2);
        require(tally.faults.is_empty(), "every request gets a sound reply in time")?;
        require(late.iter().sum::<f64>() <= MEMORY_GROWTH_LIMIT * early.iter().sum::<f64>(), "memory stays flat")?;
        require(service.count() as u64 <= budget, "the budget is never exceeded")?;
    }
    Ok(())
}

async fn sample_memory(relay: &RelayProcess, duration: Duration) -> Outcome<Vec<f64>> {
    let mut samples = Vec::new();
    for _ in 0..SAMPLES {
        tokio::time::sleep(duration / SAMPLES).await;
        samples.push(relay.resident_megabytes()?);
    }
    Ok(samples)
}
