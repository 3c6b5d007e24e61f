//! A student's way through the lab, with a projector and without.

use classroom::Experiment;
use classroom::class::Showing;
use classroom::protocol::Receipt;
use classroom::sitting::{Ballot, LabRun, LabRuns, Paper, Room, Stage};
use studies::bundled::table1;

fn paper() -> Paper {
    Paper { experiment: Experiment::classic(table1()), class: 7, ranking: true }
}

fn room_at(item: u16, round: u32) -> Room {
    let mut room = Room::default();
    room.hear(Showing { item: Some(item), is_open: true, round });
    room
}

fn having_voted(item: u16, answer: u8) -> LabRun {
    let mut run = LabRun::new(5, 0.0);
    let Ballot::Open(vote) = run.ballot(item, room_at(item, 1)) else { panic!("the vote is open") };
    run.vote(vote, answer, &paper());
    run
}

#[test]
fn a_phone_stays_on_its_pair_until_its_vote_has_a_reply() {
    let (mut run, moved_on) = (having_voted(1, 2), room_at(2, 3));
    assert_eq!((run.stage(&paper(), moved_on), run.ballot(1, moved_on)), (Stage::Vote(1), Ballot::Sending(2)));
    run.receive(&run.outgoing(&paper()).unwrap(), Receipt { counted: true });
    assert_eq!((run.stage(&paper(), moved_on), run.ballot(1, moved_on)), (Stage::Vote(2), Ballot::Counted(2)));
    run.answer(1, 1);
    assert_eq!((run.answer_to(1), run.outgoing(&paper())), (Some(2), None));
}

#[test]
fn a_late_vote_is_no_answer() {
    let mut run = having_voted(1, 2);
    let sent = run.outgoing(&paper()).unwrap();
    run.receive(&sent, Receipt { counted: false });
    run.receive(&sent, Receipt { counted: true });
    assert_eq!((run.answer_to(1), run.late_pair(), run.ballot(1, room_at(1, 1))), (None, Some(1), Ballot::Closed));
}

#[test]
fn a_reply_that_was_overtaken_moves_no_phone_back() {
    let mut room = room_at(2, 3);
    room.hear(Showing { item: Some(1), is_open: true, round: 1 });
    assert_eq!(LabRun::new(5, 0.0).stage(&paper(), room), Stage::Vote(2));
}

#[test]
fn an_answer_that_is_changed_is_sent_again_and_an_unconfirmed_ranking_never() {
    let mut run = LabRun::new(5, 0.0);
    run.answer(0, 1);
    let first = run.outgoing(&paper()).unwrap();
    run.receive(&first, Receipt { counted: true });
    run.answer(0, 2);
    run.place(11, &[11, 12]);
    let second = run.outgoing(&paper()).unwrap().draft;
    assert!(second > first.draft);
    assert_eq!(second.code.parse::<classroom::Answers>().unwrap().given, [2]);
}

#[test]
fn continue_is_for_whoever_had_the_phone_last() {
    let mut runs = LabRuns(vec![LabRun::new(1, 10.0), LabRun::new(2, 20.0)]);
    assert_eq!(runs.latest().unwrap().student, 2);
    runs.0[0].resumed = Some(30.0);
    assert_eq!(runs.latest().unwrap().student, 1);
}

#[test]
fn a_stale_view_of_a_run_changes_nothing() {
    let stale = LabRun::new(7, 0.0);
    let mut runs = LabRuns(vec![stale.clone()]);
    runs.change(&stale, &|run| run.answer(0, 1));
    runs.change(&stale, &|run| run.answer(0, 2));
    assert_eq!(runs.0[0].answer_to(0), Some(1));
}
