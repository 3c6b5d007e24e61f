//! A seeded lecture on a real relay: a teacher on two computers, 30 phones, and a network that drops, delays and doubles.

use std::collections::BTreeMap;

use classroom::Answers;
use classroom::class::{Census, Showing, Slide, TaughtClass};
use classroom::protocol::{Changes, News, Opened, Progress, Receipt, Tab};
use classroom::sitting::{Ballot, LabRun, Paper, Room, Stage};
use rand::{Rng, RngExt};
use reqwest::Method;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::classes::*;
use crate::support::*;

const PHONES: usize = 30;
const PAIRS: u16 = 11;
const MOMENTS: usize = 130;

#[derive(Clone)]
enum Request {
    Poll(usize),
    Progress(usize, Progress),
    HandIn(usize, String),
    Changes(usize, Changes),
}

#[derive(Clone)]
enum Message {
    Request(Request),
    Showing(usize, Showing),
    Receipt(usize, Progress, Receipt),
    HandedIn(usize),
    News(usize, Changes, News),
}

struct Phone {
    run: LabRun,
    room: Room,
    /// The student's own memory: each tap that stands, by the pair that was on the screen.
    taps: BTreeMap<usize, u8>,
    is_handed_in: bool,
}

struct Computer {
    copy: TaughtClass,
    /// What its browser had written when its tab closed, which may be behind.
    stored: TaughtClass,
    tab: Tab,
}

struct Lecture<R> {
    relay: Relay,
    class: Opened,
    paper: Paper,
    phones: Vec<Phone>,
    computers: Vec<Computer>,
    /// Each with the moment at which it arrives.
    under_way: Vec<(usize, Message)>,
    now: usize,
    is_stormy: bool,
    votes: usize,
    late_votes: usize,
    rng: R,
}

fn reopened<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

impl<R: Rng> Lecture<R> {
    fn happens(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    fn post(&mut self, message: Message) {
        if !self.is_stormy {
            return self.under_way.push((self.now, message));
        }
        let copies = if self.happens(0.15) { 0 } else { 1 + usize::from(self.happens(0.15)) };
        for _ in 0..copies {
            let delay = if self.happens(0.2) { self.rng.random_range(1..25) } else { 0 };
            self.under_way.push((self.now + delay, message.clone()));
        }
    }

    async fn answer(&self, request: Request) -> Message {
        let (relay, class) = (&self.relay, &self.class);
        match request {
            Request::Poll(at) => Message::Showing(at, relay.showing(class).await),
            Request::Progress(at, sent) => {
                let receipt = reply(relay.about(Method::POST, class, "/progress").json(&sent)).await;
                Message::Receipt(at, sent, receipt)
            }
            Request::HandIn(at, code) => {
                reply::<Value>(relay.hand_in(class, &code)).await;
                Message::HandedIn(at)
            }
            Request::Changes(at, sent) => {
                let news = reply(relay.as_teacher(Method::POST, class, "/changes").json(&sent)).await;
                Message::News(at, sent, news)
            }
        }
    }

    async fn deliver(&mut self) {
        while let Some(next) = self.under_way.iter().position(|(due, _)| *due <= self.now) {
            match self.under_way.remove(next).1 {
                Message::Request(request) => {
                    let reply = self.answer(request).await;
                    self.post(reply);
                }
                Message::Showing(at, showing) => self.phones[at].room.hear(showing),
                Message::Receipt(at, sent, receipt) => {
                    let phone = &mut self.phones[at];
                    phone.run.receive(&sent, receipt);
                    // The phone tells its student that the vote was late.
                    let late = phone.run.late_pair().and_then(|pair| phone.taps.remove(&pair.into()));
                    self.late_votes += usize::from(late.is_some());
                }
                Message::HandedIn(at) => self.phones[at].is_handed_in = true,
                Message::News(at, sent, news) => {
                    let copy = &mut self.computers[at].copy;
                    let inbox = copy.collections()[0].inbox.clone();
                    copy.receive(&inbox, &sent, &news);
                }
            }
        }
    }

    fn student_acts(&mut self, at: usize) {
        let answer = self.rng.random_range(1..=2);
        let (goes_back, stops_early) = (self.happens(0.2), self.happens(0.03));
        let Phone { run, room, taps, .. } = &mut self.phones[at];
        let screens = self.paper.screens(run.student);
        match run.stage(&self.paper, *room) {
            Stage::Vote(item) => {
                if let Ballot::Open(vote) = run.ballot(item, *room) {
                    run.vote(vote, answer, &self.paper);
                    taps.insert(item.into(), answer);
                    self.votes += 1;
                }
            }
            Stage::Question(place @ 1..) if goes_back && run.may_take_back(&screens[place - 1]) => {
                run.take_back(&screens[place - 1]);
                taps.remove(&screens[place - 1].slot().unwrap());
            }
            Stage::Question(1..) if stops_early => run.finish(),
            Stage::Question(place) => {
                let slot = screens[place].slot().unwrap();
                run.answer(slot, answer);
                taps.insert(slot, answer);
            }
            Stage::LastChance => run.finish(),
            Stage::Instructions(_) | Stage::Finished(_) => {}
        }
    }

    fn phone_speaks(&mut self, at: usize) {
        let Phone { run, is_handed_in, .. } = &self.phones[at];
        let mut requests = Vec::from_iter(run.outgoing(&self.paper).map(|progress| Request::Progress(at, progress)));
        if run.is_finished() && !is_handed_in {
            requests.push(Request::HandIn(at, run.answers(&self.paper).to_string()));
        } else if !run.is_finished() && self.happens(0.5) {
            requests.push(Request::Poll(at));
        }
        requests.into_iter().for_each(|request| self.post(Message::Request(request)));
    }

    fn teacher_acts(&mut self) {
        let (at, goes_back) = (usize::from(self.happens(0.25)), self.happens(0.15));
        let Computer { copy, tab, .. } = &mut self.computers[at];
        tab.is_projecting = true;
        copy.projector.revise(|projector| {
            projector.slide = if goes_back { projector.slide.previous(PAIRS) } else { projector.slide.next(PAIRS) };
            projector.is_voting = true;
        });
    }

    async fn mishaps(&mut self) {
        for at in 0..PHONES {
            if self.happens(0.01) {
                self.phones[at].run = reopened(&self.phones[at].run);
                self.phones[at].room = Room::default();
            } else if self.happens(0.01) {
                self.phones[at].room.go_on_alone();
            } else if self.happens(0.3) {
                self.phones[at].room.rejoin();
            }
        }
        for at in 0..self.computers.len() {
            let (is_closed, is_written) = (self.happens(0.03), self.happens(0.3));
            let Computer { copy, stored, tab } = &mut self.computers[at];
            if is_closed {
                *copy = reopened(stored);
                *tab = Tab { number: tab.number + 2, is_projecting: false };
            } else if is_written {
                *stored = copy.clone();
            }
        }
        if self.now % 50 == 37 {
            self.relay.restart_in_place().await;
        }
    }

    async fn moment(&mut self) {
        for at in 0..PHONES {
            if self.is_stormy && self.now > 3 && self.happens(0.2) {
                self.student_acts(at);
            }
            self.phone_speaks(at);
        }
        for at in 0..self.computers.len() {
            let Computer { copy, tab, .. } = &self.computers[at];
            self.post(Message::Request(Request::Changes(at, copy.changes_for(&copy.collections()[0], *tab))));
        }
        self.deliver().await;
        self.now += 1;
    }
}

async fn lecture(seed: u64) {
    let relay = collector("").await;
    let class = relay.open_class().await;
    let phone = |student| Phone {
        run: LabRun::new(student, 0.0),
        room: Room::default(),
        taps: BTreeMap::new(),
        is_handed_in: false,
    };
    let computer = |number| Computer {
        copy: copy_of(&class),
        stored: copy_of(&class),
        tab: Tab { number, is_projecting: number == 1 },
    };
    let mut lecture = Lecture {
        phones: (0..PHONES as u32).map(phone).collect(),
        computers: vec![computer(1), computer(2)],
        relay,
        class,
        paper: classic_paper(),
        under_way: Vec::new(),
        now: 0,
        is_stormy: true,
        votes: 0,
        late_votes: 0,
        rng: induction::stats::seeded(seed, 0),
    };
    lecture.computers[0].copy.projector.revise(|projector| projector.is_voting = true);
    while lecture.now < MOMENTS {
        let is_asking = matches!(lecture.computers[0].copy.projector.value.slide, Slide::Asking(_));
        if lecture.happens(if is_asking { 0.1 } else { 0.5 }) {
            lecture.teacher_acts();
        }
        lecture.mishaps().await;
        lecture.moment().await;
    }
    // The bell. Nobody taps any more, and what was delayed still arrives.
    lecture.is_stormy = false;
    while !lecture.under_way.is_empty() {
        lecture.moment().await;
    }
    for _ in 0..3 {
        lecture.moment().await;
    }

    assert!(
        lecture.votes > 60 && lecture.late_votes > 0,
        "seed {seed}: {} votes, {} late",
        lecture.votes,
        lecture.late_votes
    );
    let mut tapped = BTreeMap::new();
    for Phone { run, taps, is_handed_in, .. } in &lecture.phones {
        assert!(if run.is_finished() { *is_handed_in } else { run.is_confirmed() }, "seed {seed}");
        tapped.extend(taps.iter().map(|(&pair, &answer)| ((run.student, pair), answer)));
    }
    for Computer { copy, .. } in &lecture.computers {
        let mut counted = BTreeMap::new();
        for code in Census::of(copy, &lecture.paper.experiment).codes().lines() {
            let answers: Answers = code.parse().unwrap();
            for (pair, answer) in (0..PAIRS.into()).filter_map(|pair| Some((pair, answers.get(pair)?))) {
                assert_eq!(counted.insert((answers.student, pair), answer), None, "seed {seed}");
            }
        }
        assert_eq!(counted, tapped, "seed {seed}");
        assert_eq!(copy.projector, lecture.computers[0].copy.projector, "seed {seed}");
    }
}

/// `SESAMOID_LECTURES` asks for more seeds.
#[tokio::test]
async fn the_counts_are_the_confirmed_taps_whatever_the_network_does() {
    let seeds = std::env::var("SESAMOID_LECTURES").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        lecture(seed).await;
    }
}
