//! What each class holds, and which of those words its coverage averages over.

use induction::Taxonomy;

use super::lists::Lists;

/// The Leuven domains have from 20 to 33 members.
const FEWEST_MEMBERS: usize = 20;
const MOST_MEMBERS: usize = 30;

/// The words that a class holds by their trait.
pub fn also_words(lists: &Lists, class: usize) -> Vec<usize> {
    let (wanted, within) = (&lists.classes[class].also_trait, lists.classes[class].parent);
    let is_held = |&word: &usize| {
        let word = &lists.words[word];
        word.traits.contains(wanted) && lists.lineage(word.class).any(|above| Some(above) == within)
    };
    (0..lists.words.len()).filter(is_held).collect()
}

/// A rated class keeps its rated members. Any other takes the commonest words of each class within it, in turn.
pub fn members(lists: &Lists, class: usize) -> Vec<usize> {
    let mut held = held_words(lists, class);
    if Taxonomy::leuven().classes().any(|rated| rated.name() == lists.classes[class].names[0].name()) {
        held.retain(|&word| lists.words[word].is_rated);
        return held;
    }
    let mut taken_from = vec![0; lists.classes.len()];
    let mut turns = Vec::new();
    for word in held {
        let taken = &mut taken_from[lists.words[word].class];
        turns.push((!lists.words[word].is_common, *taken, word));
        *taken += 1;
    }
    turns.sort_unstable();
    let mut members: Vec<usize> = Vec::new();
    for (is_rare, turn, word) in turns {
        // The first turn is always finished, so that "thing" has a member of every class.
        let has_room = members.len() < if is_rare { FEWEST_MEMBERS } else { MOST_MEMBERS } || (turn == 0 && !is_rare);
        if has_room && members.iter().all(|&member| lists.words[member].names[0] != lists.words[word].names[0]) {
            members.push(word);
        }
    }
    members.sort_unstable();
    members
}

fn held_words(lists: &Lists, class: usize) -> Vec<usize> {
    let (also_classes, also_words) = (&lists.classes[class].also_classes, also_words(lists, class));
    let is_held = |word: &usize| {
        let mut lineage = lists.lineage(lists.words[*word].class);
        also_words.contains(word) || lineage.any(|above| above == class || also_classes.contains(&above))
    };
    (0..lists.words.len()).filter(is_held).collect()
}
