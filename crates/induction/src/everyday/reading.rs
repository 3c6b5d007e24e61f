//! The vocabulary as a student's placements leave it, and what an argument's words mean there.

use super::placement::{Likeness, MAX_PLACEMENTS, Placed, Placement, PlacementError};
use super::results::Estimate;
use super::vocabulary::{Sense, Vocabulary};
use crate::text::lexicon;
use crate::{Argument, Category};

pub(super) struct Reader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub placed: Vec<Placed>,
    /// The senses that were picked, each by naming its class.
    picked: Vec<Sense>,
}

impl<'a> Reader<'a> {
    pub fn new(vocabulary: &'a Vocabulary, placements: &[Placement]) -> Result<Self, PlacementError> {
        if placements.len() > MAX_PLACEMENTS {
            return Err(PlacementError::TooMany);
        }
        let mut reader = Self { vocabulary, placed: Vec::new(), picked: Vec::new() };
        for placement in placements {
            let class = placement
                .class
                .as_ref()
                .filter(|_| placement.near.is_empty())
                .and_then(|class| vocabulary.class_named(class));
            let senses = vocabulary.words_named(&placement.word);
            if let Some(&picked) =
                senses.iter().find(|&&sense| senses.len() > 1 && Some(vocabulary.words[sense].class) == class)
            {
                reader.picked.push(Sense::Word(picked));
                continue;
            }
            let placed = Placed::new(vocabulary, placement)?;
            if reader.placement_of(&placed.word, &vocabulary.senses(&placed.word)).is_some() {
                return Err(PlacementError::Repeated { word: placed.word });
            }
            reader.placed.push(placed);
        }
        Ok(reader)
    }

    /// A placement holds under all of a word's names.
    fn placement_of(&self, word: &Category, senses: &[Sense]) -> Option<usize> {
        self.placed.iter().position(|placed| match placed.replaces {
            Some(replaced) => senses.contains(&Sense::Word(replaced)),
            None => senses.is_empty() && lexicon::lookup_key(placed.word.name()) == lexicon::lookup_key(word.name()),
        })
    }

    /// What a word may mean. A placement takes the place of every sense that nobody rated.
    pub fn senses(&self, word: &Category) -> Vec<Sense> {
        let mut senses = self.vocabulary.senses(word);
        if let Some(&picked) = senses.iter().find(|sense| self.picked.contains(sense)) {
            return vec![picked];
        }
        if let Some(placement) = self.placement_of(word, &senses) {
            senses.retain(|&sense| self.vocabulary.rated_domain(sense).is_some());
            senses.push(Sense::Placed(placement));
        }
        senses
    }

    pub fn name(&self, sense: Sense) -> &Category {
        match sense {
            Sense::Word(word) => &self.vocabulary.words[word].name,
            Sense::Placed(placement) => &self.placed[placement].word,
            Sense::Class(class) => &self.vocabulary.classes[class].name,
        }
    }

    /// The classes above a sense, lowest first.
    pub fn classes_above(&self, sense: Sense) -> impl Iterator<Item = usize> {
        let parent = match sense {
            Sense::Word(word) => Some(self.vocabulary.words[word].class),
            Sense::Placed(placement) => Some(self.placed[placement].class),
            Sense::Class(class) => self.vocabulary.classes[class].parent,
        };
        std::iter::successors(parent, |&class| self.vocabulary.classes[class].parent)
    }

    pub fn holds(&self, holder: Sense, sense: Sense) -> bool {
        let Sense::Class(class) = holder else { return holder == sense };
        let Sense::Placed(placement) = sense else { return self.vocabulary.holds(class, sense) };
        let placed = &self.placed[placement];
        // A word that stays in its class is still a pet, or a rodent.
        let stayed = placed.replaces.filter(|&word| self.vocabulary.words[word].class == placed.class);
        self.vocabulary.holds(class, stayed.map_or(Sense::Class(placed.class), Sense::Word))
    }

    /// A class's members. One that was placed counts as it was placed, unless it has left the class.
    pub fn members(&self, class: usize) -> Vec<Sense> {
        let mut members = Vec::new();
        for &word in &self.vocabulary.classes[class].members {
            match self.placed.iter().position(|placed| placed.replaces == Some(word)).map(Sense::Placed) {
                None => members.push(Sense::Word(word)),
                Some(placed) if self.holds(Sense::Class(class), placed) => members.push(placed),
                Some(_) => {}
            }
        }
        members
    }

    /// Each known word with its sense in this argument. The models choose alike: see `homes` in `models/placed.rs`.
    pub fn read<'b>(&self, argument: &'b Argument) -> Vec<(&'b Category, Sense)> {
        let mut words: Vec<(&Category, Vec<Sense>)> =
            argument.categories().map(|word| (word, self.senses(word))).collect();
        words.retain(|(_, senses)| !senses.is_empty());
        let Some((_, last)) = words.last() else { return Vec::new() };
        let held = |home: Sense, senses: &[Sense]| senses.iter().copied().find(|&sense| self.holds(home, sense));
        let mut homes: Vec<Sense> = Vec::new();
        for &sense in last {
            let mut lineage = std::iter::once(sense).chain(self.classes_above(sense).map(Sense::Class));
            homes.extend(lineage.find(|&home| words.iter().all(|(_, senses)| held(home, senses).is_some())));
        }
        let is_lowest = |&&home: &&Sense| !homes.iter().any(|&other| other != home && self.holds(home, other));
        let home = homes.iter().find(is_lowest);
        let at_home = |senses: &[Sense]| home.and_then(|&home| held(home, senses)).unwrap_or(senses[0]);
        words.iter().map(|(word, senses)| (*word, at_home(senses))).collect()
    }

    /// `None` for a class, and for a rated word.
    pub fn estimate(&self, word: &Category, sense: Sense) -> Option<Estimate> {
        let vocabulary = self.vocabulary;
        let class = self.classes_above(sense).next()?;
        let near = match sense {
            Sense::Word(own) if vocabulary.words[own].rated.is_none() => {
                vocabulary.words[own].nearest.get_or_init(|| vocabulary.nearest(own, class)).clone()
            }
            Sense::Word(_) | Sense::Class(_) => return None,
            Sense::Placed(placement) => match &self.placed[placement].likeness {
                Likeness::Own(own) => vocabulary.nearest(*own, class),
                Likeness::Near(near) => near.clone(),
                Likeness::WholeClass => Vec::new(),
            },
        };
        Some(Estimate {
            word: word.clone(),
            class: vocabulary.classes[class].name.clone(),
            near: near.into_iter().map(|neighbour| vocabulary.words[neighbour].name.clone()).collect(),
            is_chosen: matches!(sense, Sense::Placed(_)) || self.picked.contains(&sense),
            has_other_senses: self.senses(word).len() > 1 || self.picked.contains(&sense),
        })
    }
}
