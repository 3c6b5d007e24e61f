//! The studies that need no file of their own.

use induction::stored::About;
use induction::{Argument, Kind, Norms, Origin, Reasoner};

use super::{Asks, Part, Study};
use crate::dataset::{Content, Dataset};
use crate::stimuli::VOTERS;
use crate::{Item, Observations, Observed, RankedSet, Task, bundled};

fn table1() -> Part {
    let mut items = Vec::new();
    for classic in bundled::table1() {
        items.push(Observed { item: Item::choice(&classic.pair), mean: Some(classic.share()), count: VOTERS });
    }
    Part { title: "Table 1".to_owned(), stand_ins: true, ..Part::new("table1", Observations::new(Task::Choice, items)) }
}

fn ranked(set: RankedSet, is_kept: impl Fn(&Argument) -> bool) -> Part {
    let kept = bundled::ranked(set).filter(|ranked| is_kept(&ranked.argument));
    let items = kept.map(|ranked| Observed::once(Item::single(&ranked.argument), Some(ranked.strength)));
    let part = Part::new(set.name(), Observations::new(Task::Ranking, items.collect()));
    Part { title: set.title().to_owned(), source: Some(Norms::Osherson), ..part }
}

fn on_oshersons_people(name: &str, title: &str, parts: Vec<Part>) -> Study {
    let people = Reasoner::new("People", Kind::People, Origin::Published);
    let study = Study::new(name, title, bundled::experiments().about.clone(), people, parts);
    // The Leuven ratings stop at each class's edge, and Table 1 crosses it.
    Study { source: Norms::LeuvenFeatures, ..study }
}

impl Study {
    /// Han, Ransom, Perfors and Kemp (2022). A model is also asked the generated pairs and a random sample.
    pub fn paper() -> Self {
        let parts = vec![table1(), ranked(RankedSet::Specific, |_| true), ranked(RankedSet::General, |_| true)];
        Self { asks: Asks::ThePaper, ..on_oshersons_people("2022", "The paper", parts) }
    }

    /// What a student is asked in the lab, with the results of Osherson's participants.
    pub fn lab() -> Self {
        let block = bundled::ranking_block();
        let parts = vec![table1(), ranked(RankedSet::Specific, |argument| block.contains(argument))];
        on_oshersons_people("lab", "The class lab", parts)
    }

    /// A study of the user's own, whose participants are called `people`.
    pub fn own(title: &str, people: &str, parts: Vec<Part>) -> Self {
        let about = About { what: title.to_owned(), whose: String::new(), how: String::new() };
        let kind = parts.first().map_or(Kind::People, |part| part.observations.kind);
        Self::new(title, title, about, Reasoner::new(people, kind, Origin::Imported), parts)
    }

    /// A user's arguments, ratings or pairs, or what a run asked. Other data gives a study with no parts.
    pub fn of(dataset: &Dataset) -> Self {
        let name = &dataset.name;
        let only = |title: &str, observations| vec![Part { title: title.to_owned(), ..Part::new("all", observations) }];
        let mut study = match &dataset.content {
            Content::Observations(observations) => Self::own(name, name, only(name, observations.clone())),
            Content::Run(run) => {
                let mut parts = only("Random arguments", Observations::of_arguments(&run.stimuli.sampled));
                parts.retain(|part| !part.observations.items.is_empty());
                Self { asks: Asks::These(run.stimuli.clone()), ..Self::own(name, name, parts) }
            }
            _ => Self::own(name, name, Vec::new()),
        };
        study.about.what = dataset.summary();
        if study.choice_parts().next().is_some() {
            study.source = Norms::LeuvenFeatures;
        }
        study
    }
}
