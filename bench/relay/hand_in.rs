//! 300 students behind one address follow the projector and hand in, each twice. The relay is then killed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use classroom::LabResult;
use classroom::protocol::{CLASSES_ROUTE, Codes, HandIn, KEY_HEADER, Opened, codes_route, showing_route};
use futures_util::future::try_join_all;
use reqwest::{Client, RequestBuilder};

use super::process::RelayProcess;
use super::times::report;
use super::{Outcome, require};

const STUDENTS: u32 = 300;
const WINDOW: Duration = Duration::from_secs(10);
const PHONE_INTERVAL: Duration = Duration::from_secs(1);
const PROJECTOR_INTERVAL: Duration = Duration::from_millis(500);
const TALLY_TARGET: Duration = Duration::from_secs(1);

pub async fn run() -> Outcome<()> {
    for (how, spread) in [("over nine seconds", Duration::from_secs(9)), ("at the same instant", Duration::ZERO)] {
        println!("{STUDENTS} students hand in {how}");
        lesson(spread).await?;
    }
    Ok(())
}

async fn lesson(spread: Duration) -> Outcome<()> {
    let cache = tempfile::tempdir()?;
    let relay = RelayProcess::start(cache.path(), "--no-models")?;
    let client = Client::builder().no_proxy().timeout(WINDOW).build()?;
    let class: Opened =
        client.post(format!("{}{CLASSES_ROUTE}", relay.url)).send().await?.error_for_status()?.json().await?;
    let started = Instant::now();

    let follow = async |student| {
        let first = started + PHONE_INTERVAL * student / STUDENTS;
        let (mut clock, mut times) = (tokio::time::interval_at(first.into(), PHONE_INTERVAL), Vec::new());
        while clock.tick().await < (started + WINDOW).into() {
            times.push(timed(client.get(format!("{}{}", relay.url, showing_route(&class.id)))).await?);
        }
        Outcome::Ok(times)
    };
    let hand_in = async |student| {
        tokio::time::sleep_until((started + spread * student / STUDENTS).into()).await;
        let code = LabResult { class: 1, student, chose_stronger: Default::default(), ranking: None }.to_string();
        let send = || {
            timed(client.post(format!("{}{}", relay.url, codes_route(&class.id))).json(&HandIn { code: code.clone() }))
        };
        let sent = Instant::now();
        let (first, second) = tokio::try_join!(send(), send())?;
        Outcome::Ok((code, sent, first.max(second)))
    };
    let project = async {
        let (mut clock, mut seen, mut next) = (tokio::time::interval(PROJECTOR_INTERVAL), Vec::new(), 0);
        while clock.tick().await < (started + WINDOW + PROJECTOR_INTERVAL).into() {
            let arrived = read(&client, &relay, &class, next).await?;
            seen.extend(arrived.codes.into_iter().map(|code| (code, Instant::now())));
            next = arrived.next;
        }
        Ok(seen)
    };
    let (polls, handed_in, seen) =
        tokio::try_join!(try_join_all((0..STUDENTS).map(follow)), try_join_all((0..STUDENTS).map(hand_in)), project)?;

    let seen_at: HashMap<&String, Instant> = seen.iter().map(|(code, time)| (code, *time)).collect();
    let delays: Vec<Duration> =
        handed_in.iter().filter_map(|(code, sent, _)| Some(*seen_at.get(code)? - *sent)).collect();
    println!("  none refused, {} lost, {} doubled", handed_in.len() - delays.len(), seen.len() - seen_at.len());
    require(delays.len() == handed_in.len() && seen.len() == delays.len(), "the projector gets each code once")?;
    report("  phones' polls", polls.concat());
    report("  handing in", handed_in.iter().map(|(_, _, time)| *time).collect());
    let (_, slowest) = report("  from a phone to the projector", delays);

    drop(relay);
    let kept = read(&client, &RelayProcess::start(cache.path(), "--no-models")?, &class, 0).await?.codes;
    println!("  after kill -9: {} codes", kept.len());
    require(kept.iter().eq(seen.iter().map(|(code, _)| code)), "every code outlives kill -9, in its place")?;
    require(slowest <= TALLY_TARGET, "the tally fills within a second")
}

/// A refusal is an error.
async fn timed(request: RequestBuilder) -> Outcome<Duration> {
    let sent = Instant::now();
    request.send().await?.error_for_status()?.bytes().await?;
    Ok(sent.elapsed())
}

async fn read(client: &Client, relay: &RelayProcess, class: &Opened, after: u64) -> Outcome<Codes> {
    let request = client.get(format!("{}{}?after={after}", relay.url, codes_route(&class.id)));
    Ok(request.header(KEY_HEADER, &class.key).send().await?.error_for_status()?.json().await?)
}
