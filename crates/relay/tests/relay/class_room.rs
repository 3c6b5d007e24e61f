//! A class that lives on a relay: its votes, its projector, its floods and its end.

use classroom::Answers;
use classroom::class::{Census, Person, Projector, Sign, Slide, TaughtClass};
use classroom::protocol::{Described, Opened, Progress, Receipt, Tab};
use classroom::sitting::LabRun;
use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::classes::*;
use crate::support::*;

const PROJECTING: Tab = Tab { number: 2, is_projecting: true };

async fn project(relay: &Relay, class: &Opened, copy: &mut TaughtClass, slide: Slide) {
    copy.projector.revise(|projector| *projector = Projector { slide, is_voting: true });
    relay.keep_in_step(class, copy, PROJECTING).await;
}

async fn counts(relay: &Relay, class: &Opened, progress: &Progress) -> bool {
    reply::<Receipt>(relay.about(Method::POST, class, "/progress").json(progress)).await.counted
}

fn census(copy: &TaughtClass) -> Census {
    Census::of(copy, &classic_paper().experiment)
}

#[tokio::test]
async fn a_vote_counts_only_for_its_pair_and_only_while_that_is_open() {
    let (relay, paper) = (collector("").await, classic_paper());
    let class = relay.open_class().await;
    let mut copy = copy_of(&class);
    project(&relay, &class, &mut copy, Slide::Asking(1)).await;
    let vote = relay.showing(&class).await.open_vote().unwrap();
    let [prompt, late] = [1, 2].map(|student| {
        let mut run = LabRun::new(student, 0.0);
        run.vote(vote, 2, &paper);
        run.outgoing(&paper).unwrap()
    });
    assert!(counts(&relay, &class, &prompt).await);
    for slide in [Slide::Revealed(1), Slide::Asking(2), Slide::Asking(1)] {
        project(&relay, &class, &mut copy, slide).await;
        assert!(counts(&relay, &class, &prompt).await);
        assert!(!counts(&relay, &class, &late).await, "{slide:?}");
    }
    assert_eq!(census(&copy).codes(), Answers::new(7, 1, 0, &[0, 2]).to_string());
}

#[tokio::test]
async fn the_phones_follow_through_a_second_tab_and_a_restart_until_the_projector_closes() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    let (mut hall, mut office) = (copy_of(&class), copy_of(&class));
    hall.settings.revise(|settings| settings.name = "Tuesday".into());
    project(&relay, &class, &mut hall, Slide::Asking(3)).await;
    relay.keep_in_step(&class, &mut office, AT_THE_DESK).await;
    assert_eq!((&office.settings, office.projector), (&hall.settings, hall.projector));
    assert_eq!(reply::<Described>(relay.as_teacher(Method::GET, &class, "")).await.class, Some(hall.id.clone()));

    let before = relay.showing(&class).await;
    let relay = relay.restart().await;
    assert_eq!((before.item, relay.showing(&class).await), (Some(3), before));
    relay.keep_in_step(&class, &mut hall, PROJECTING).await;
    relay.keep_in_step(&class, &mut hall, Tab { is_projecting: false, ..PROJECTING }).await;
    assert_eq!(relay.restart().await.showing(&class).await.item, None);
}

#[tokio::test]
async fn a_flood_is_told_from_the_class_and_its_removal_reaches_every_copy() {
    let (relay, paper) = (collector("").await, classic_paper());
    let class = relay.open_class().await;
    // Real phones are heard from before they hand in, however many do so at once.
    let sit = async |student| {
        assert!(counts(&relay, &class, &LabRun::new(student, 0.0).outgoing(&paper).unwrap()).await);
        reply::<Value>(relay.hand_in(&class, &code(student))).await;
    };
    join_all((0..50).map(sit)).await;
    join_all((1_000..1_200).map(|student| reply::<Value>(relay.hand_in(&class, &code(student))))).await;
    reply::<Value>(relay.hand_in(&class, &Answers::new(7, 1, 99, &[1]).to_string())).await;
    let (mut hall, mut office) = (copy_of(&class), copy_of(&class));
    relay.keep_in_step(&class, &mut hall, AT_THE_DESK).await;
    relay.keep_in_step(&class, &mut office, AT_THE_DESK).await;

    let Census { flood: Some(flood), foreign, .. } = census(&hall) else { panic!("no flood was seen") };
    assert_eq!((flood.sign, flood.people.len(), foreign.len()), (Sign::Rush, 200, 1));
    hall.remove(flood.people.into_iter().chain([foreign[0].person]));
    while relay.keep_in_step(&class, &mut hall, AT_THE_DESK).await {}
    relay.keep_in_step(&class, &mut office, AT_THE_DESK).await;
    assert_eq!((census(&office).students(), office.roll().size()), (50, 50));
    assert!(!relay.has_on_disk(&code(1_000)));
    assert!(refusal(relay.hand_in(&class, &code(1_000)).send().await, 410).await.contains("removed"));

    office.put_back(&[code(1_000).parse().unwrap()]);
    relay.keep_in_step(&class, &mut office, AT_THE_DESK).await;
    relay.keep_in_step(&class, &mut hall, AT_THE_DESK).await;
    assert_eq!(census(&hall).students(), 51);
}

#[tokio::test]
async fn a_teacher_can_store_nothing_but_codes_under_a_person() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    let copy = copy_of(&class);
    let mut changes = json!(copy.changes_for(&copy.collections()[0], AT_THE_DESK));
    for text in ["Ada Lovelace".to_owned(), code(2)] {
        changes["records"] =
            json!([{"person": Person { class: 7, student: 1, study: 0 }, "removals": 0, "codes": [text]}]);
        refusal(relay.as_teacher(Method::POST, &class, "/changes").json(&changes).send().await, 400).await;
    }
    refusal(relay.about(Method::POST, &class, "/changes").json(&changes).send().await, 403).await;
}

#[tokio::test]
async fn a_class_is_not_deleted_with_codes_unread() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    let read = relay.codes(&class, 0).await.next;
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
    let delete = |after: u64| relay.as_teacher(Method::DELETE, &class, &format!("?after={after}"));
    assert!(refusal(delete(read).send().await, 409).await.contains("handed in since"));
    reply::<Value>(delete(relay.codes(&class, read).await.next)).await;
}
