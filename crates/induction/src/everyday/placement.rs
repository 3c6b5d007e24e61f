//! A student's own say on where a word belongs.

use serde::{Deserialize, Serialize};

use super::vocabulary::{Sense, Vocabulary};
use crate::Category;

/// Placements in one request.
pub const MAX_PLACEMENTS: usize = 200;
/// Neighbours in one placement.
pub const MAX_NEIGHBOURS: usize = 10;

/// A class, neighbours or both, chosen for a word that is estimated or that the source lacks.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    pub word: Category,
    /// Without one, a known word keeps its class, and a new one takes the lowest class that holds its neighbours.
    #[serde(default)]
    pub class: Option<Category>,
    /// Without any, a known word takes the class's members that it is most like, and a new one takes them all.
    #[serde(default)]
    pub near: Vec<Category>,
}

impl Placement {
    pub fn new(word: Category, class: Option<Category>, near: Vec<Category>) -> Self {
        Self { word, class, near }
    }
}

/// Why a [`Placement`] cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    #[error("people rated \"{word}\", so it cannot be moved")]
    Rated { word: Category },
    #[error("\"{word}\" is a class, so it cannot be moved")]
    IsClass { word: Category },
    #[error("\"{word}\" needs a class or a neighbour")]
    Empty { word: Category },
    #[error("\"{word}\" is placed twice")]
    Repeated { word: Category },
    #[error("\"{word}\" cannot be put in \"{class}\", which is not a known class")]
    UnknownClass { word: Category, class: Category },
    #[error("\"{word}\" cannot be put near \"{neighbour}\", which is unknown or a whole class")]
    UnknownNeighbour { word: Category, neighbour: Category },
    #[error("\"{word}\" cannot be put near itself")]
    NearItself { word: Category },
    #[error("\"{word}\" may have at most {MAX_NEIGHBOURS} neighbours")]
    TooManyNeighbours { word: Category },
    #[error("at most {MAX_PLACEMENTS} words may be placed")]
    TooMany,
}

/// Where a placed word's similarities come from.
#[derive(Debug)]
pub(super) enum Likeness {
    /// Only its class was chosen, and that holds it already.
    Own(usize),
    Near(Vec<usize>),
    WholeClass,
}

/// A placement that has been checked, with its words found.
#[derive(Debug)]
pub(super) struct Placed {
    pub word: Category,
    pub class: usize,
    pub likeness: Likeness,
    /// The sense that it stands in for.
    pub replaces: Option<usize>,
}

impl Placed {
    pub fn new(vocabulary: &Vocabulary, placement: &Placement) -> Result<Self, PlacementError> {
        let word = placement.word.clone();
        if vocabulary.class_named(&word).is_some() {
            return Err(PlacementError::IsClass { word });
        }
        let unknown = |class: &Category| PlacementError::UnknownClass { word: word.clone(), class: class.clone() };
        let chosen_class = match &placement.class {
            Some(class) => Some(vocabulary.class_named(class).ok_or_else(|| unknown(class))?),
            None => None,
        };
        let senses = vocabulary.words_named(&word);
        let neighbours = neighbours(vocabulary, placement, &senses)?;
        let replaces = sense_to_replace(vocabulary, &senses, chosen_class, &neighbours)
            .map_err(|WasRated| PlacementError::Rated { word: word.clone() })?;
        if chosen_class.is_none() && neighbours.is_empty() {
            return Err(PlacementError::Empty { word });
        }
        let own_class = replaces.map(|sense| vocabulary.words[sense].class);
        let class = chosen_class.or(own_class).unwrap_or_else(|| lowest_class_of(vocabulary, &neighbours));
        let likeness = match replaces {
            _ if !neighbours.is_empty() => {
                Likeness::Near(neighbours.iter().map(|senses| closest_to_class(vocabulary, senses, class)).collect())
            }
            Some(sense) if vocabulary.holds(class, Sense::Word(sense)) => Likeness::Own(sense),
            Some(sense) => match vocabulary.nearest(sense, class) {
                nearest if nearest.is_empty() => Likeness::WholeClass,
                nearest => Likeness::Near(nearest),
            },
            None => Likeness::WholeClass,
        };
        Ok(Self { word, class, likeness, replaces })
    }
}

/// The senses of each distinct neighbour. Every neighbour has at least one.
fn neighbours(
    vocabulary: &Vocabulary,
    Placement { word, near, .. }: &Placement,
    own_senses: &[usize],
) -> Result<Vec<Vec<usize>>, PlacementError> {
    if near.len() > MAX_NEIGHBOURS {
        return Err(PlacementError::TooManyNeighbours { word: word.clone() });
    }
    let mut neighbours = Vec::new();
    for neighbour in near {
        let senses = vocabulary.words_named(neighbour);
        if neighbour.name() == word.name() || (!senses.is_empty() && senses == own_senses) {
            return Err(PlacementError::NearItself { word: word.clone() });
        }
        if senses.is_empty() {
            return Err(PlacementError::UnknownNeighbour { word: word.clone(), neighbour: neighbour.clone() });
        }
        if !neighbours.contains(&senses) {
            neighbours.push(senses);
        }
    }
    Ok(neighbours)
}

struct WasRated;

/// The sense that the student has in mind. People rated mice as mammals, so only by naming the class of its other
/// sense can one move the mouse that is a device.
fn sense_to_replace(
    vocabulary: &Vocabulary,
    senses: &[usize],
    class: Option<usize>,
    neighbours: &[Vec<usize>],
) -> Result<Option<usize>, WasRated> {
    let is_rated = |&sense: &usize| vocabulary.words[sense].rated.is_some();
    let class_of = |sense: usize| vocabulary.words[sense].class;
    let in_class = senses.iter().copied().find(|&sense| Some(class_of(sense)) == class);
    if senses.iter().any(is_rated) {
        return in_class.filter(|sense| !is_rated(sense)).map(Some).ok_or(WasRated);
    }
    let is_meant = |&sense: &usize| match class {
        Some(class) => vocabulary.holds(class, Sense::Word(sense)),
        None => neighbours.iter().flatten().any(|&neighbour| class_of(neighbour) == class_of(sense)),
    };
    Ok(in_class.or(senses.iter().copied().find(is_meant)).or(senses.first().copied()))
}

/// The lowest class that holds some sense of every neighbour.
fn lowest_class_of(vocabulary: &Vocabulary, neighbours: &[Vec<usize>]) -> usize {
    let holds_all = |&class: &usize| {
        neighbours.iter().all(|senses| senses.iter().any(|&sense| vocabulary.holds(class, Sense::Word(sense))))
    };
    let mut lowest = 0;
    for &sense in &neighbours[0] {
        match vocabulary.lineage(vocabulary.words[sense].class).find(holds_all) {
            Some(class) if class != lowest && vocabulary.holds(lowest, Sense::Class(class)) => lowest = class,
            _ => {}
        }
    }
    lowest
}

/// The sense that lies in the class, or else in the lowest one above it.
fn closest_to_class(vocabulary: &Vocabulary, senses: &[usize], class: usize) -> usize {
    let held_by = |class| senses.iter().copied().find(|&sense| vocabulary.holds(class, Sense::Word(sense)));
    vocabulary.lineage(class).find_map(held_by).unwrap_or(senses[0])
}
