//! A class's answers as a study, which is then analysed as any other is.

use induction::stats::mean;
use induction::{Category, Kind, Similarities};
use rustc_hash::FxHashMap;
use studies::bundled::{ranking_block, table1};
use studies::design::SCALE;
use studies::{Factor, Item, Observations, Part, Scale, Study, Task, Trials};

use super::{Answers, Experiment, FoundCodes, LinkError, PAIRS, Respondents, Wanted, pack, unpack};

/// Items that share a task. Each condition has its own, whose answers fill the slots from `first_slot` on.
struct Block {
    task: Task,
    first_slot: usize,
    items: Vec<Vec<Item>>,
}

impl Block {
    /// From the weakest answer to the strongest.
    fn scale(&self) -> Scale {
        let places = self.items.iter().map(Vec::len).max().unwrap_or_default().max(2);
        let scale = match self.task {
            Task::Choice => Scale::new(2.0, 1.0),
            Task::Rating => Scale::new(1.0, SCALE.into()),
            Task::Ranking => Scale::new(places as f64, 1.0),
        };
        scale.expect("its ends differ")
    }
}

impl Experiment {
    /// The answers to the design's own items, with one trial for each.
    pub fn observations<'a>(&self, respondents: impl IntoIterator<Item = &'a Answers>) -> Observations {
        let design = self.design();
        let mut items: Vec<Vec<Item>> = design.conditions.iter().map(|condition| design.framed(condition)).collect();
        if self.is_classic() {
            // Osherson's results, and every model's, are kept without the properties.
            items[0] = items[0].iter().map(|item| item.map(|argument| argument.clone().with_property(None))).collect();
        }
        self.observe(&Block { task: design.task, first_slot: 0, items }, respondents.into_iter().collect())
    }

    /// The study with these people's answers.
    pub fn study(&self, people: &str, students: &[Answers]) -> Study {
        let title = &self.design().title;
        let own = Part {
            title: title.clone(),
            stand_ins: self.is_classic(),
            ..Part::new("all", self.observations(students))
        };
        let mut parts = vec![own];
        if self.is_classic() {
            let items = vec![ranking_block().iter().map(Item::single).collect()];
            let ranks =
                self.observe(&Block { task: Task::Ranking, first_slot: PAIRS, items }, students.iter().collect());
            parts.extend(
                ranks.is_answered().then(|| Part { title: "The ranking".to_owned(), ..Part::new("ranking", ranks) }),
            );
        }
        Study::own(title, people, parts)
    }

    fn observe(&self, block: &Block, mut respondents: Vec<&Answers>) -> Observations {
        // The author's order of conditions decides which way round each test is reported.
        respondents.sort_by_key(|one| (self.condition_number(one.student), one.student));
        let (items, places) = distinct(&block.items);
        let scale = block.scale();
        let mut trials = Trials { scale: Some(scale).filter(|_| block.task != Task::Choice), ..Trials::default() };
        let mut conditions = Vec::new();
        let mut labels = Vec::new();
        for (participant, answers) in (0..).zip(&respondents) {
            let condition = self.condition_number(answers.student);
            trials.participants.push(format!("P{}", participant + 1));
            for (at, item) in block.items[condition].iter().enumerate() {
                let Some(answer) = answers.get(block.first_slot + at) else { continue };
                trials.push(places[condition][at], Some(participant), Some(scale.normalise(answer.into()) + 0.0));
                conditions.push(self.design().conditions[condition].name.as_str());
                labels.push(item.label.as_deref().unwrap_or_default());
            }
        }
        if block.items.len() > 1 {
            trials.factors.push(Factor::new("condition", true, conditions));
        }
        if labels.iter().any(|label| !label.is_empty()) {
            trials.factors.push(Factor::new("label", false, labels));
        }
        Observations::of_trials(Kind::People, block.task, items, trials)
    }

    /// For each condition, its own items in order, with their means among its people.
    pub fn by_condition(&self, respondents: &[&Answers]) -> Vec<Observations> {
        let mut in_each = Vec::new();
        for (at, condition) in self.design().conditions.iter().enumerate() {
            let mut items = vec![Vec::new(); self.design().conditions.len()];
            items[at] = self.design().framed(condition);
            in_each.push(self.observe(&Block { task: self.design().task, first_slot: 0, items }, respondents.to_vec()));
        }
        in_each
    }

    /// The mean of the students' similarity ratings, from 0 to 1. A pair that nobody rated is missing.
    pub fn similarities(&self, name: &str, students: &[Answers]) -> Option<Similarities> {
        let mut ratings: FxHashMap<[&Category; 2], Vec<f64>> = FxHashMap::default();
        for answers in students {
            let first_slot = self.condition(answers.student).items.len();
            for (slot, words) in (first_slot..).zip(self.compared_by(answers.student)) {
                let share = answers.get(slot).map(|rating| f64::from(rating - 1) / f64::from(SCALE - 1));
                ratings.entry(words).or_default().extend(share);
            }
        }
        let taxonomy = self.design().taxonomy().filter(|_| ratings.values().any(|given| !given.is_empty()))?;
        let items: Vec<Category> = taxonomy.items().cloned().collect();
        let between = |a: usize, b: usize| {
            let given = ratings.get(&[&items[a], &items[b]]).or(ratings.get(&[&items[b], &items[a]]))?;
            mean(given.iter().copied())
        };
        Some(Similarities::from_fn(name, taxonomy, between))
    }

    /// Everyone's codes, packed for a link that anyone may see. No code in it is one that a student handed in: each
    /// keeps its answers, its condition and its share of the similarities, but not its class, number or place in the list.
    pub fn shared_codes(&self, respondents: &Respondents) -> String {
        let deals = (self.design().conditions.len() * self.shares().len()) as u32;
        let mut all: Vec<&Answers> = respondents.students.iter().chain(&respondents.chatbots).collect();
        all.sort_by_key(|one| (&one.chatbot, one.student % deals, &one.given));
        let mut codes = Vec::new();
        for (number, one) in (0..).zip(all) {
            codes.push(Answers { class: 0, student: number * deals + one.student % deals, ..one.clone() }.to_string());
        }
        pack(&codes.join("\n"))
    }
}

/// Each item once, and for each condition the places of its own among them.
fn distinct(in_conditions: &[Vec<Item>]) -> (Vec<Item>, Vec<Vec<usize>>) {
    let mut items: Vec<Item> = Vec::new();
    let mut places = vec![Vec::new(); in_conditions.len()];
    for (own, places) in in_conditions.iter().zip(&mut places) {
        for item in own {
            let known = items.iter().position(|known| known.stimulus.asks_the_same_as(&item.stimulus));
            places.push(known.unwrap_or(items.len()));
            items.extend(known.is_none().then(|| item.clone()));
        }
    }
    (items, places)
}

/// What a results link holds.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassResults {
    pub experiment: Experiment,
    pub respondents: Respondents,
}

impl ClassResults {
    /// The two packed parts of a results link as one id. The classic lab has no `study`.
    pub fn id(study: Option<&str>, codes: &str) -> String {
        study.map_or(codes.to_owned(), |study| format!("{study}.{codes}"))
    }

    pub fn from_id(id: &str) -> Result<Self, LinkError> {
        let (study, codes) = id.split_once('.').map_or((None, id), |(study, codes)| (Some(study), codes));
        let experiment = Experiment::linked(study, table1())?;
        let respondents = Respondents::of(&experiment, FoundCodes::in_text(&unpack(codes)?), Wanted::AllClasses);
        Ok(Self { experiment, respondents })
    }

    pub fn study(&self) -> Study {
        self.experiment.study("The class", &self.respondents.students)
    }

    pub fn similarities(&self) -> Option<Similarities> {
        self.experiment.similarities("the class's similarities", &self.respondents.students)
    }
}
