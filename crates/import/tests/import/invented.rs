//! A study with a known answer, written long or wide with any mix of faults, gives that answer or a question about one.

use import::codebook::{Codebook, Entry};
use import::{Imported, Waits};
use proptest::prelude::*;
use proptest::sample::select;

use crate::reading::{codebook, interpreted};
use crate::seeded_cases;

const ITEMS: [(&str, &str); 4] =
    [("cow + bat", "fox"), ("lion + mouse", "fox"), ("cow + sheep", "fox"), ("lion + tiger", "fox")];
const WORDS: [&str; 7] =
    ["Very unlikely", "Unlikely", "Somewhat unlikely", "Neither", "Somewhat likely", "Likely", "Very likely"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum IdFault {
    None,
    Zeros,
    Restart,
    Rounded,
    FirstRowOnly,
    /// The first person takes part again.
    Twice,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Coding {
    Plain,
    Keys,
    Words,
    /// As in "1 - Very likely".
    Reversed,
    /// The last two questions of a wide table are numbered from 8.
    Shifted,
}

#[derive(Debug, Clone)]
struct Study {
    ratings: Vec<[usize; 4]>,
    is_wide: bool,
    ids: IdFault,
    coding: Coding,
    /// What stands in place of the second person's second answer.
    gap: Option<&'static str>,
    has_capitals: bool,
    has_pilot: bool,
    has_filter: bool,
    has_means: bool,
}

/// A row of a wide table.
struct Person {
    id: String,
    condition: &'static str,
    answers: Vec<String>,
    phase: &'static str,
    passes: bool,
}

fn condition(person: usize, people: usize) -> &'static str {
    if 2 * person < people { "teacher" } else { "random" }
}

impl Study {
    /// Each person's condition and answers, in no order.
    fn truth(&self) -> Vec<String> {
        let mut people = Vec::new();
        for (person, ratings) in self.ratings.iter().enumerate() {
            let is_given = |&item: &usize| self.gap.is_none() || (person, item) != (1, 1);
            let answers: Vec<String> =
                (0..4).filter(is_given).map(|item| format!("{} = {}", ITEMS[item].0, ratings[item])).collect();
            people.push(format!("{}: {}", condition(person, self.ratings.len()), answers.join(", ")));
        }
        people.sort();
        people
    }

    fn written(&self, item: usize, rating: usize) -> String {
        match self.coding {
            Coding::Keys => (48 + rating).to_string(),
            Coding::Words => WORDS[rating - 1].to_owned(),
            Coding::Reversed => format!("{} - {}", 8 - rating, WORDS[rating - 1]),
            Coding::Shifted if item > 1 && self.is_wide => (7 + rating).to_string(),
            Coding::Plain | Coding::Shifted => rating.to_string(),
        }
    }

    fn people(&self) -> Vec<Person> {
        let count = self.ratings.len();
        let person = |id: String, condition, ratings: [usize; 4]| {
            let answers = (0..4).map(|item| self.written(item, ratings[item])).collect();
            Person { id, condition, answers, phase: "main", passes: true }
        };
        let mut people = Vec::new();
        for (at, &ratings) in self.ratings.iter().enumerate() {
            let id = match self.ids {
                IdFault::Restart => (at % count.div_ceil(2) + 1).to_string(),
                IdFault::Rounded => format!("2.026{}E+11", at / 2),
                _ => (at + 1).to_string(),
            };
            let spelt = if self.has_capitals && at == 1 { "Teacher " } else { condition(at, count) };
            people.push(person(id, spelt, ratings));
        }
        self.gap.into_iter().for_each(|gap| people[1].answers[1] = gap.to_owned());
        people.extend((self.ids == IdFault::Twice).then(|| person("1".to_owned(), "teacher", [1, 1, 7, 7])));
        people.extend(
            self.has_pilot.then(|| Person { phase: "pilot", ..person("90".to_owned(), "random", [1, 2, 7, 7]) }),
        );
        people.extend(
            self.has_filter.then(|| Person { passes: false, ..person("91".to_owned(), "random", [2, 1, 7, 7]) }),
        );
        people
    }

    fn file(&self) -> String {
        let mut lines = Vec::new();
        let people = self.people();
        if self.is_wide {
            let questions = ITEMS.map(|(premises, conclusion)| format!("{premises} -> {conclusion}"));
            lines.push(format!("participant,condition,phase,filter_$,{}", questions.join(",")));
        } else {
            lines.push("participant,condition,phase,filter_$,premises,conclusion,rating".to_owned());
        }
        for Person { id, condition, answers, phase, passes } in &people {
            let about = format!("{condition},{phase},{}", u8::from(*passes));
            lines.extend(self.is_wide.then(|| format!("{id},{about},{}", answers.join(","))));
            for (item, (premises, conclusion)) in ITEMS.iter().enumerate().filter(|_| !self.is_wide) {
                let id = match self.ids {
                    IdFault::Zeros if item < 2 => format!("00{id}"),
                    IdFault::FirstRowOnly if item > 0 => String::new(),
                    _ => id.clone(),
                };
                lines.push(format!("{id},{about},{premises},{conclusion},{}", answers[item]));
            }
        }
        lines.extend(
            self.has_means.then(|| if self.is_wide { "Mean,,,,5.5,4,3.25,2" } else { "Mean,,,,,,4.5" }.to_owned()),
        );
        lines.join("\n")
    }

    /// For each fault, words by which a question names it, and the true answer.
    fn faults(&self) -> Vec<(String, Vec<String>)> {
        let fault =
            |words: &str, flags: &[&str]| (words.to_owned(), flags.iter().map(|&flag| flag.to_owned()).collect());
        let mut faults = Vec::new();
        faults.extend(self.has_pilot.then(|| fault("\"pilot\"", &["where phase!=pilot"])));
        faults.extend(self.has_filter.then(|| fault("\"filter_$\"", &["where filter_$=1"])));
        faults.extend(self.gap.map(|gap| fault(&format!("the answer {gap} "), &[&format!("missing {gap}")])));
        faults.extend(self.gap.map(|gap| fault(&format!("\"{gap}\" "), &[&format!("missing {gap}")])));
        faults.push(match (self.ids, self.is_wide) {
            (IdFault::Zeros, _) => fault("one person's?", &["ids merged"]),
            (IdFault::Restart, _) => fault("number its own people?", &["ids per-condition"]),
            (IdFault::Rounded, false) => fault("rounded the ids", &["ids in-order"]),
            (IdFault::Rounded, true) => fault("comes again", &["ids in-order"]),
            (IdFault::FirstRowOnly, _) => fault("rows after it have none", &["ids fill-down"]),
            (IdFault::Twice, true) => fault("take part twice?", &["once-per participant"]),
            (IdFault::Twice, false) => fault("answers an item again", &["repeated first"]),
            (IdFault::None, _) => fault("no question has these words", &[]),
        });
        // Rounding may also join two people from different groups.
        faults.extend((self.ids == IdFault::Rounded).then(|| fault("number its own people?", &["ids per-condition"])));
        faults.extend(match self.coding {
            Coding::Keys => Some(fault("codes of the keys", &["scale 49:55"])),
            Coding::Words => Some(fault("order of the answers", &[&format!("order {}", WORDS.join("<"))])),
            Coding::Shifted => {
                Some(fault("numbered differently?", &["scale 1:7", "scale-of #7=8:14", "scale-of #8=8:14"]))
            }
            Coding::Plain | Coding::Reversed => None,
        });
        faults
    }
}

fn as_read(imported: &Imported, is_reversed: bool) -> Vec<String> {
    let observations = imported.datasets[0].observations().expect("there are answers");
    let trials = observations.trials.as_ref().expect("there are trials");
    let condition = trials.factor("condition").expect("the condition is kept");
    let mut people = vec![(String::new(), Vec::new()); trials.participants.len()];
    for at in 0..trials.len() {
        let (group, answers) = &mut people[trials.participant_of_trial[at].expect("each trial is someone's") as usize];
        let premises = observations.items[trials.item_of_trial[at] as usize].item.stimulus.argument().premises();
        let item = ITEMS
            .iter()
            .find(|(words, _)| premises.iter().all(|word| words.contains(word.name())))
            .expect("the item is known");
        let number = trials.on_scale(trials.rating_of_trial[at].expect("each trial is an answer"));
        assert_eq!(trials.on_scale(0.0) > trials.on_scale(1.0), is_reversed);
        group.clone_from(&condition.levels[condition.of_trial[at] as usize]);
        answers.push(format!("{} = {:.0}", item.0, if is_reversed { 8.0 - number } else { number }));
    }
    let mut people: Vec<String> =
        people.into_iter().map(|(group, answers)| format!("{group}: {}", answers.join(", "))).collect();
    people.sort();
    people
}

prop_compose! {
    fn studies()(
        ratings in prop::collection::vec([1..=7_usize, 1..=7, 1..=7, 1..=7], 6..12),
        ids in select(&[IdFault::None, IdFault::Zeros, IdFault::Restart, IdFault::Rounded, IdFault::FirstRowOnly, IdFault::Twice][..]),
        coding in select(&[Coding::Plain, Coding::Plain, Coding::Keys, Coding::Words, Coding::Reversed, Coding::Shifted][..]),
        gap in prop::option::of(select(&["99", "-9", "999", "NA", "", "Don't know", "skipped"][..])),
        [is_wide, has_capitals, has_pilot, has_filter, has_means] in any::<[bool; 5]>(),
    ) -> Study {
        Study { ratings, is_wide, ids, coding, gap, has_capitals, has_pilot, has_filter, has_means }
    }
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_study_gives_its_answer_or_a_question_that_names_its_fault(study in studies()) {
        let (file, mut faults, mut settled) = (study.file(), study.faults(), Codebook::default());
        loop {
            let (findings, outcome) = interpreted(&file, &settled);
            let questions: Vec<&str> = findings.holding_up(Waits::Tests).map(|doubt| &*doubt.question).collect();
            if questions.is_empty() {
                let imported = outcome.map_err(|error| TestCaseError::fail(format!("{error}\n{file}")))?;
                prop_assert_eq!(as_read(&imported, study.coding == Coding::Reversed), study.truth(), "{}", file);
                // What was proposed, once confirmed, reads the file in the same way with no question.
                let confirmed: Codebook = findings.proposal.iter().map(|(_, entry)| entry.clone()).collect();
                let (again, outcome) = interpreted(&file, &confirmed);
                prop_assert_eq!(again.holding_up(Waits::Tests).count(), 0);
                prop_assert_eq!(as_read(&outcome.unwrap(), study.coding == Coding::Reversed), study.truth());
                break;
            }
            let named = faults.iter().rposition(|(words, _)| questions.iter().any(|question| question.contains(words)));
            prop_assert!(named.is_some(), "{questions:?} name no fault of\n{file}");
            let flags = faults.remove(named.unwrap()).1;
            let entries: Vec<Entry> = codebook(&flags.iter().map(String::as_str).collect::<Vec<_>>()).entries;
            entries.into_iter().for_each(|entry| settled.set(entry));
        }
    }
}
