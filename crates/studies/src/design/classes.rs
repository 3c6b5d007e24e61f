//! The classes of a study's own things.

use induction::{Argument, Category, Membership, Taxonomy};

use super::Design;

impl Design {
    /// The classes that its own arguments imply. A thing belongs to the narrowest class that it is a premise for, or else
    /// to that of a thing beside it. A class lies within the next wider one that shares a premise with it.
    pub fn taxonomy(&self) -> Option<Taxonomy> {
        let mut classes: Vec<(&Category, Vec<&Category>)> = Vec::new();
        for argument in self.arguments().filter(|argument| argument.conclusion().is_class()) {
            if classes.iter().all(|(class, _)| *class != argument.conclusion()) {
                classes.push((argument.conclusion(), Vec::new()));
            }
            for (_, premises) in classes.iter_mut().filter(|(class, _)| *class == argument.conclusion()) {
                for premise in argument.premises() {
                    if !premises.contains(&premise) {
                        premises.push(premise);
                    }
                }
            }
        }
        // Of two classes with the same premises, the one that our lexicon puts inside another is the narrower.
        classes.sort_by_key(|(class, premises)| (premises.len(), Taxonomy::leuven().class_of(class).is_none()));
        let argued_for =
            |word: &Category| classes.iter().find(|(_, premises)| premises.contains(&word)).map(|(class, _)| *class);
        let beside = |word: &Category| {
            let with_word = self.arguments().filter(|argument| argument.categories().any(|named| named == word));
            with_word.flat_map(Argument::categories).find_map(argued_for)
        };
        let everything = Category::known("thing").as_class();
        let mut rows = Vec::new();
        for word in self.species() {
            let class = argued_for(word).or_else(|| beside(word)).unwrap_or(&everything);
            rows.push(Membership::new(word.clone(), Some(class.clone())));
        }
        for (at, (class, premises)) in classes.iter().enumerate().filter(|(_, (class, _))| **class != everything) {
            let shares =
                |(_, others): &&(_, Vec<&Category>)| premises.iter().chain([class]).any(|word| others.contains(word));
            let wider = classes[at + 1..].iter().find(shares).map_or(&everything, |(wider, _)| *wider);
            if rows.iter().any(|row| row.class.as_ref() == Some(*class)) {
                rows.push(Membership::new((*class).clone(), Some(wider.clone())));
            }
        }
        Taxonomy::new(rows).ok()
    }
}
