//! Who in a class counts, and what its teacher should look at.

use std::collections::{BTreeMap, BTreeSet};

use super::record::{Person, PersonRecord};
use super::taught::TaughtClass;
use crate::{Answers, Experiment};

/// Fewer people than this are no flood.
const FLOOD: usize = 40;
/// In a shorter study, many real people give the very same answers.
const TELLING_ANSWERS: usize = 8;

/// Someone who has answered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member {
    pub person: Person,
    /// Each once, the one that counts first.
    pub codes: Vec<String>,
    pub is_chatbot: bool,
    pub is_finished: bool,
}

/// Why many people may be one script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Rush,
    SameAnswers,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flood {
    pub sign: Sign,
    pub people: Vec<Person>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Census {
    pub counted: Vec<Member>,
    /// The people of each other class who took this study, by its number.
    pub other_classes: BTreeMap<u16, usize>,
    /// Whether nobody counts until the teacher says which of those is meant.
    pub needs_choice: bool,
    /// From another study or a class that does not count, or with answers that the study does not allow.
    pub foreign: Vec<Member>,
    /// They count until the teacher removes them.
    pub flood: Option<Flood>,
}

impl Census {
    pub fn of(class: &TaughtClass, experiment: &Experiment) -> Self {
        let mut census = Self::default();
        let mut answered: Vec<(&PersonRecord, Answers)> = Vec::new();
        for record in class.roll().records() {
            let first = record.all_codes().next().and_then(|code| code.parse::<Answers>().ok());
            let has_begun_only = |answers: &Answers| answers.given.is_empty() && record.codes.is_empty();
            answered.extend(first.filter(|answers| !has_begun_only(answers)).map(|answers| (record, answers)));
        }
        let fits = |answers: &Answers| answers.study == experiment.id() && experiment.admits(answers);
        for (_, answers) in answered.iter().filter(|(_, answers)| fits(answers)) {
            *census.other_classes.entry(answers.class).or_default() += 1;
        }
        let mut wanted: BTreeSet<u16> = class.settings.value.others.clone();
        if class.id.number != 0 {
            wanted.insert(class.id.number);
            census.other_classes.remove(&class.id.number);
        } else if wanted.is_empty() && census.other_classes.len() == 1 {
            wanted.extend(std::mem::take(&mut census.other_classes).into_keys());
        }
        census.needs_choice = wanted.is_empty() && !census.other_classes.is_empty();

        let mut counted = Vec::new();
        for (record, answers) in &answered {
            let member = Member {
                person: record.person,
                codes: record.all_codes().cloned().collect(),
                is_chatbot: answers.chatbot.is_some(),
                is_finished: !record.codes.is_empty(),
            };
            if fits(answers) && wanted.contains(&answers.class) {
                census.counted.push(member);
                counted.push((*record, answers));
            } else {
                census.foreign.push(member);
            }
        }
        census.flood = flood_among(&counted).filter(|flood| flood.people.len() > class.settings.value.vouched_for);
        census
    }

    /// With no class chosen yet, everyone who might count.
    pub fn students(&self) -> usize {
        self.exported().iter().filter(|member| !member.is_chatbot).count()
    }

    pub fn unfinished(&self) -> usize {
        self.counted.iter().filter(|member| !member.is_finished).count()
    }

    fn exported(&self) -> &[Member] {
        if self.needs_choice { &self.foreign } else { &self.counted }
    }

    /// The codes of those who count, one to a line.
    pub fn codes(&self) -> String {
        lines(&self.counted)
    }

    /// For another computer. With no class chosen yet, the choice is left to it.
    pub fn export(&self) -> String {
        format!("code\n{}\n", lines(self.exported()))
    }
}

fn lines(members: &[Member]) -> String {
    members.iter().flat_map(|member| &member.codes).map(String::as_str).collect::<Vec<_>>().join("\n")
}

fn flood_among(counted: &[(&PersonRecord, &Answers)]) -> Option<Flood> {
    let mut rushes: BTreeMap<u64, Vec<Person>> = BTreeMap::new();
    let mut alike: BTreeMap<&[u8], Vec<Person>> = BTreeMap::new();
    for (record, answers) in counted {
        if let Some(rush) = record.rush {
            rushes.entry(rush).or_default().push(record.person);
        }
        if answers.given.iter().filter(|&&answer| answer != 0).count() >= TELLING_ANSWERS {
            alike.entry(&answers.given).or_default().push(record.person);
        }
    }
    let rushed: Vec<Person> = rushes.into_values().filter(|people| people.len() >= FLOOD).flatten().collect();
    if !rushed.is_empty() {
        return Some(Flood { sign: Sign::Rush, people: rushed });
    }
    let people = alike.into_values().find(|people| people.len() >= FLOOD && 2 * people.len() > counted.len())?;
    Some(Flood { sign: Sign::SameAnswers, people })
}
