//! A run that is built in the page, from replies that are late, doubled and out of order.

use figures::Block;
use induction::stored::Stored;
use induction::{Answer, Argument, Prompt, Rule, Setup};
use sesamoid_workbench::ids::StudyId;
use sesamoid_workbench::protocol::{Failure, RunStanding};
use sesamoid_workbench::requests::{AddAnswers, Doubts, NextTrials};
use studies::Run;
use studies::dataset::{Content, Dataset};

use crate::{Bench, argument, in_project, unrated};

/// Each argument has an answer of its own, so that a misplaced one shows.
fn answer_to(argument: &Argument) -> Answer {
    let mark = argument.to_string().bytes().fold(7_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    Answer::YesNo { log_p_yes: -1.0 - f64::from(mark % 100_000) / 1e5, log_p_no: -2.0 }
}

impl Bench {
    fn standing(&mut self, study: &StudyId) -> RunStanding {
        self.ask(NextTrials { model: "a/b".to_owned(), study: study.clone(), run: None, count: 12 })
    }

    /// Gives the name of the run that took the answers.
    fn reply(&mut self, study: &StudyId, run: Option<&str>, arguments: &[Argument]) -> Result<Option<String>, Failure> {
        let (model, prompt) = ("a/b".to_owned(), Prompt::default());
        let setup = Setup {
            model,
            revision: None,
            address: None,
            answered_by: None,
            prompt,
            rule: Rule::Exact,
            chat: false,
            chat_frame: None,
        };
        let answers = arguments.iter().map(|argument| (argument.clone(), answer_to(argument))).collect();
        let saved = self.try_ask(&AddAnswers { study: study.clone(), run: run.map(str::to_owned), setup, answers })?;
        Ok(saved.map(|saved| {
            self.save(saved.card.clone(), saved.stored);
            saved.card.name
        }))
    }

    fn stored_run(&self, name: &str) -> Run {
        let (_, text) = self.own.iter().find(|(card, _)| card.name == name).expect("the run is stored");
        let Ok(Dataset { content: Content::Run(run), .. }) = Dataset::from_json(text.as_bytes()) else {
            panic!("no run")
        };
        *run
    }
}

#[test]
fn each_answer_lands_on_its_own_argument_whenever_it_comes() {
    let (mut bench, paper) = (Bench::default(), StudyId::Paper);
    let asked = bench.standing(&paper).next;
    let reversed: Vec<Argument> = asked[8..].iter().rev().cloned().collect();
    let name = bench.reply(&paper, None, &reversed).unwrap().unwrap();
    for batch in [&asked[4..8], &asked[4..8], &asked[2..10], &asked[..2]] {
        assert_eq!(bench.reply(&paper, None, batch).unwrap().as_ref(), Some(&name));
    }
    let (run, standing) = (bench.stored_run(&name), bench.standing(&paper));
    assert_eq!((bench.own.len(), run.answers.len(), standing.done), (1, 12, 12));
    assert!(asked.iter().all(|argument| run.answer(argument) == Some(&answer_to(argument))));
    assert!(standing.next.iter().all(|next| !asked.contains(next)));
    assert!(bench.reply(&paper, Some(&name), &[argument("yak > gnu")]).is_err());
}

#[test]
fn a_removed_run_stays_removed() {
    let (mut bench, paper) = (Bench::default(), StudyId::Paper);
    let asked = bench.standing(&paper).next;
    let name = bench.reply(&paper, None, &asked[..4]).unwrap().unwrap();
    bench.own.clear();
    assert_eq!(bench.reply(&paper, Some(&name), &asked[4..]), Ok(None));
    assert!(bench.own.is_empty());
}

#[test]
fn a_run_belongs_to_what_it_asks_and_not_to_any_name() {
    let (mut bench, data) = (Bench::default(), StudyId::Own("data".to_owned()));
    let arguments = ["cat", "dog", "cow", "pig", "fox"].map(|premise| argument(&format!("{premise} > mammal")));
    bench.open("data", unrated(&arguments[..4]));
    let name = bench.reply(&data, None, &arguments[..3]).unwrap().unwrap();
    let partial = bench.stored_run(&name);
    bench.open("data", unrated(&arguments));
    let corrected = bench.standing(&data);
    assert_eq!((corrected.run, corrected.done, corrected.total, corrected.is_private), (None, 0, 5, true));

    let mut elsewhere = Bench::default();
    elsewhere.open("download (3)", Content::Run(Box::new(partial)));
    let resumed = elsewhere.standing(&StudyId::Own("download (3)".to_owned()));
    assert_eq!((resumed.run.as_deref(), resumed.done, &resumed.next[..]), (Some("download (3)"), 3, &arguments[3..4]));
}

#[test]
fn a_run_of_the_first_release_is_doubted_and_checked_against_its_model() {
    let warning = |change: fn(&mut Run)| {
        let mut run = Run::from_json(in_project("public/data/runs/gpt2.json").as_bytes()).unwrap();
        run.answers.truncate(120);
        change(&mut run);
        let mut bench = Bench::default();
        bench.open("old", Content::Run(Box::new(run)));
        let blocks = bench.ask(Doubts { data: "old".to_owned() }).blocks;
        blocks.iter().find_map(|block| if let Block::Warning(text) = block { Some(text.clone()) } else { None })
    };
    assert!(
        warning(|_| {}).unwrap().ends_with("120 of its 120 answers were checked against our own record, and agree.")
    );
    let swapped = warning(|run| {
        (run.answers[0].answer, run.answers[70].answer) =
            (run.answers[70].answer.clone(), run.answers[0].answer.clone())
    });
    assert!(swapped.unwrap().ends_with("2 differ. Do not use this run."));
    assert_eq!(warning(|run| run.program = "0.2.0".to_owned()), None);
}
