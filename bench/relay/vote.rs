//! 300 phones behind one address vote on eleven pairs. The relay is killed in the middle of one, and started again.
//!
//! The phones and the projector are the `classroom` crate's, at the page's own pace.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::{Duration, Instant};

use classroom::class::{ClassId, Collection, Projector, Settings, Slide, TaughtClass};
use classroom::protocol::{
    CLASSES_ROUTE, Inbox, KEY_HEADER, Opened, Tab, changes_route, progress_route, showing_route,
};
use classroom::sitting::{Ballot, LabRun, Paper, Room, Stage};
use classroom::{Answers, Experiment};
use futures_util::future::join_all;
use rand::RngExt;
use reqwest::{Client, RequestBuilder};
use serde::de::DeserializeOwned;
use tokio::time::sleep;

use super::process::RelayProcess;
use super::times::report;
use super::{Outcome, require};

const PHONES: u32 = 300;
const PAIRS: u16 = 11;
const PAIR_OF_THE_RESTART: u16 = 5;
const PHONE_POLL: Duration = Duration::from_secs(1);
const PHONE_RETRY_MS: std::ops::Range<u64> = 200..600;
const PROJECTOR_POLL: Duration = Duration::from_millis(300);
/// A pair is revealed after this long, whoever is missing.
const PATIENCE: Duration = Duration::from_secs(10);
const TARGET: Duration = Duration::from_secs(1);

/// By student and pair: the answer, and when it was tapped or shown.
type Votes = HashMap<(u32, u16), (u8, Instant)>;

struct Hall {
    client: Client,
    url: String,
    class: Opened,
    paper: Paper,
    tapped: RefCell<Votes>,
    shown: RefCell<Votes>,
    is_over: Cell<bool>,
}

async fn reply<T: DeserializeOwned>(request: RequestBuilder) -> Option<T> {
    request.send().await.ok()?.error_for_status().ok()?.json().await.ok()
}

impl Hall {
    async fn phone(&self, student: u32) {
        let (mut run, mut room) = (LabRun::new(student, 0.0), Room::default());
        let mut rng = induction::stats::seeded(student.into(), 0);
        sleep(PHONE_POLL * student / PHONES).await;
        while !self.is_over.get() {
            if let Some(showing) =
                reply(self.client.get(format!("{}{}", self.url, showing_route(&self.class.id)))).await
            {
                room.hear(showing);
            }
            if let Stage::Vote(item) = run.stage(&self.paper, room)
                && let Ballot::Open(vote) = run.ballot(item, room)
            {
                let answer = rng.random_range(1..=2);
                run.vote(vote, answer, &self.paper);
                self.tapped.borrow_mut().insert((student, item), (answer, Instant::now()));
            }
            while let Some(progress) = run.outgoing(&self.paper).filter(|_| !self.is_over.get()) {
                match reply(self.client.post(format!("{}{}", self.url, progress_route(&self.class.id))).json(&progress))
                    .await
                {
                    Some(receipt) => run.receive(&progress, receipt),
                    None => sleep(Duration::from_millis(rng.random_range(PHONE_RETRY_MS))).await,
                }
            }
            sleep(PHONE_POLL).await;
        }
    }

    /// Returns how many votes on the pair it then shows.
    async fn refresh(&self, copy: &mut TaughtClass, pair: u16) -> Outcome<usize> {
        let collection = copy.collections()[0].clone();
        let changes = copy.changes_for(&collection, Tab { number: 1, is_projecting: true });
        let request = self.client.post(format!("{}{}", self.url, changes_route(&self.class.id)));
        if let Some(news) = reply(request.header(KEY_HEADER, &self.class.key).json(&changes)).await {
            copy.receive(&collection.inbox, &changes, &news);
        }
        let mut shown = self.shown.borrow_mut();
        for code in copy.roll().records().iter().flat_map(|record| record.all_codes()) {
            let answers: Answers = code.parse()?;
            for (item, answer) in (0..PAIRS).filter_map(|item| Some((item, answers.get(item.into())?))) {
                shown.entry((answers.student, item)).or_insert((answer, Instant::now())).0 = answer;
            }
        }
        Ok(shown.keys().filter(|(_, item)| *item == pair).count())
    }

    async fn teach(&self, copy: &mut TaughtClass, mut restart: impl FnMut() -> Outcome<()>) -> Outcome<()> {
        for pair in 0..PAIRS {
            copy.projector.revise(|projector| *projector = Projector { slide: Slide::Asking(pair), is_voting: true });
            let (opened, mut must_restart) = (Instant::now(), pair == PAIR_OF_THE_RESTART);
            while self.refresh(copy, pair).await? < PHONES as usize && opened.elapsed() < PATIENCE {
                sleep(PROJECTOR_POLL).await;
                if std::mem::take(&mut must_restart) {
                    restart()?;
                }
            }
            copy.projector.revise(|projector| projector.slide = Slide::Revealed(pair));
            self.refresh(copy, pair).await?;
        }
        Ok(())
    }
}

pub async fn run() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let first = RelayProcess::start(folder.path(), "--no-models")?;
    let (url, client) = (first.url.clone(), Client::builder().no_proxy().timeout(PATIENCE).build()?);
    let same_port = format!("--no-models --port {}", url.trim_end_matches('/').rsplit(':').next().unwrap_or_default());
    let class: Opened = reply(client.post(format!("{url}{CLASSES_ROUTE}"))).await.ok_or("no class was opened")?;
    let mut copy = TaughtClass::new(ClassId { number: 7, study: None }, Settings::default());
    copy.collect(Collection::new(Inbox { relay: None, id: class.id.clone() }, class.key.clone(), class.expires));
    let paper = Paper { experiment: Experiment::classic(studies::bundled::table1()), class: 7, ranking: false };
    let hall = Hall {
        client,
        url,
        class,
        paper,
        tapped: RefCell::default(),
        shown: RefCell::default(),
        is_over: Cell::new(false),
    };

    let mut relay = Some(first);
    let restart = || {
        drop(relay.take());
        relay = Some(RelayProcess::start(folder.path(), &same_port)?);
        Ok(())
    };
    let teacher = async {
        let taught = hall.teach(&mut copy, restart).await;
        hall.is_over.set(true);
        taught
    };
    tokio::join!(teacher, join_all((0..PHONES).map(|student| hall.phone(student)))).0?;

    let (tapped, shown) = (hall.tapped.take(), hall.shown.take());
    let mut delays = Vec::new();
    for (vote, (answer, tap)) in &tapped {
        delays.extend(shown.get(vote).filter(|(counted, _)| counted == answer).map(|(_, time)| *time - *tap));
    }
    let (lost, misplaced) = (tapped.len() - delays.len(), shown.len() - delays.len());
    let doubled = copy.roll().size().saturating_sub(PHONES as usize);
    println!("{} votes: {lost} lost, {doubled} doubled, {misplaced} misplaced", tapped.len());
    require(tapped.len() == PHONES as usize * usize::from(PAIRS), "every phone votes on every pair")?;
    require(lost + doubled + misplaced == 0, "each vote counts once, for its own pair")?;
    let (_, slowest) = report("from a tap to the projector", delays);
    require(slowest <= TARGET, "each vote is on the projector within a second")
}
