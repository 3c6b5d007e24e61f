//! What each class holds, and which of those words its coverage averages over.

use induction::everyday::Everyday;

use super::lists::Lists;

/// The Leuven domains have from 20 to 33 members.
const FEWEST_MEMBERS: usize = 20;
const MOST_ADDED: usize = 30;

/// The words that a class holds by their trait.
pub fn also_words(lists: &Lists, class: usize) -> Vec<usize> {
    let (wanted, within) = (&lists.classes[class].also_trait, lists.classes[class].parent);
    let is_held = |&word: &usize| {
        let word = &lists.words[word];
        word.traits.contains(wanted) && lists.lineage(word.home).any(|above| Some(above) == within)
    };
    (0..lists.words.len()).filter(is_held).collect()
}

/// The words that people rated in the class and that belong there, or else its commonest word.
pub fn first_members(lists: &Lists, class: usize) -> Vec<usize> {
    let held = held_words(lists, class);
    let is_rated_here = |&word: &usize| lists.words[word].is_rated && lists.words[word].class == class;
    let rated: Vec<usize> = held.iter().copied().filter(is_rated_here).collect();
    if rated.is_empty() { held.into_iter().take(1).collect() } else { rated }
}

/// Members that span the class: to the first ones is added, again and again, the common word that is least like its
/// nearest member. The rule sees similarities only, and no judgement of any argument.
pub fn spanning_members(lists: &Lists, class: usize, everyday: &Everyday) -> Vec<usize> {
    let mut members = first_members(lists, class);
    let size = match members.len() {
        1 => MOST_ADDED,
        rated => rated + rated.min(MOST_ADDED),
    };
    let (common, rare): (Vec<usize>, Vec<usize>) =
        held_words(lists, class).into_iter().partition(|&word| lists.words[word].is_common);
    add_farthest(&mut members, common, size, lists, everyday);
    add_farthest(&mut members, rare, FEWEST_MEMBERS, lists, everyday);
    members.sort_unstable();
    members
}

fn add_farthest(members: &mut Vec<usize>, mut waiting: Vec<usize>, size: usize, lists: &Lists, everyday: &Everyday) {
    while members.len() < size {
        waiting
            .retain(|&word| members.iter().all(|&member| lists.words[member].names[0] != lists.words[word].names[0]));
        let likeness = |word| members.iter().map(|&member| everyday.between_rows(word, member)).fold(0.0, f64::max);
        match waiting.iter().map(|&word| (likeness(word), word)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, farthest)) => members.push(farthest),
            None => return,
        }
    }
}

fn held_words(lists: &Lists, class: usize) -> Vec<usize> {
    let (also_classes, also_words) = (&lists.classes[class].also_classes, also_words(lists, class));
    let is_held = |word: &usize| {
        let mut lineage = lists.lineage(lists.words[*word].home);
        also_words.contains(word) || lineage.any(|above| above == class || also_classes.contains(&above))
    };
    (0..lists.words.len()).filter(is_held).filter(|&word| lists.twin_at_home(word).is_none()).collect()
}
