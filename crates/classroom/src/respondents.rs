//! Sorts a class's codes into its respondents, each of whom counts once.

use std::collections::BTreeMap;

use super::{Answers, Experiment, FoundCodes, Problem, Wanted};

/// Everyone whose answers count, and the codes that do not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Respondents {
    pub students: Vec<Answers>,
    pub chatbots: Vec<Answers>,
    pub problems: Vec<Problem>,
}

impl Respondents {
    /// A respondent's first answer to each item counts. Their later codes fill in what is missing, as votes do.
    pub fn of(experiment: &Experiment, found: FoundCodes, wanted: Wanted) -> Self {
        let FoundCodes { codes, mut problems, .. } = found;

        let (mut counted, mut places) = (Vec::<(usize, Answers)>::new(), BTreeMap::new());
        for (line, answers) in codes {
            let reason = if answers.study != experiment.id() {
                "the code is from another study, or from this one before an edit".to_owned()
            } else if matches!(wanted, Wanted::Class(class) if class != answers.class) {
                "the code is from another class's link, or from no class link".to_owned()
            } else if !experiment.admits(&answers) {
                "the code holds answers that this study does not allow".to_owned()
            } else {
                let who = (answers.class, answers.student, answers.chatbot.clone());
                let place = *places.entry(who).or_insert(counted.len());
                let Some((first_line, earlier)) = counted.get_mut(place) else {
                    counted.push((line, answers));
                    continue;
                };
                if experiment.fill_in(earlier, &answers) {
                    continue;
                }
                format!("repeats the student on line {first_line}")
            };
            problems.push(Problem { line, reason });
        }
        problems.sort_by_key(|problem| problem.line);
        let (chatbots, students) =
            counted.into_iter().map(|(_, answers)| answers).partition(|one| one.chatbot.is_some());
        Self { students, chatbots, problems }
    }

    /// The chatbots under each name, whatever its letter case, in the order first met.
    pub fn chatbots_by_name(&self) -> Vec<(&str, Vec<&Answers>)> {
        let mut named: Vec<(&str, Vec<&Answers>)> = Vec::new();
        for (name, answers) in self.chatbots.iter().filter_map(|one| Some((one.chatbot.as_deref()?, one))) {
            match named.iter_mut().find(|(known, _)| known.to_lowercase() == name.to_lowercase()) {
                Some((_, samples)) => samples.push(answers),
                None => named.push((name, vec![answers])),
            }
        }
        named
    }
}

impl Experiment {
    /// False if the later code is a repeat or a second try, which then changes nothing.
    fn fill_in(&self, earlier: &mut Answers, later: &Answers) -> bool {
        let slots = 0..earlier.given.len().max(later.given.len());
        let given: Vec<u8> = slots.clone().map(|slot| earlier.get(slot).or(later.get(slot)).unwrap_or(0)).collect();
        let merged = Answers { given, ..earlier.clone() };
        let differs = slots.filter_map(|slot| earlier.get(slot).zip(later.get(slot))).any(|(one, other)| one != other);
        let is_repeat = self.is_complete(earlier) && (differs || (merged == *earlier && self.is_complete(later)));
        let is_taken = !is_repeat && self.admits(&merged);
        if is_taken {
            *earlier = merged;
        }
        is_taken
    }
}
