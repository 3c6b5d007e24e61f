//! The classes of a study's own things.

use induction::{Argument, Category, Membership, Taxonomy};

use super::Design;

/// A class that is argued for, with the premises that are given for it.
struct Argued<'a> {
    class: &'a Category,
    premises: Vec<&'a Category>,
}

/// The classes that the Leuven norms put above a word, lowest first.
fn rated_classes(word: &Category) -> impl Iterator<Item = &'static Category> {
    std::iter::successors(Taxonomy::leuven().class_of(word), |class| Taxonomy::leuven().class_of(class))
}

/// Whether the norms have both, and no sense of the word lies in the class: a rabbit among birds.
fn is_rated_outside(word: &Category, class: &Category) -> bool {
    let leuven = Taxonomy::leuven();
    let is_inside = leuven.members_of(class).into_iter().any(|member| leuven.find(member) == leuven.find(word));
    !word.is_class() && leuven.knows(word) && leuven.classes().any(|rated| rated == class) && !is_inside
}

impl Design {
    /// "Fords and Toyotas, therefore all cars" makes a class of cars, though we know them as one kind of vehicle.
    pub fn is_class(&self, word: &Category) -> bool {
        let generalises = |argument: &Argument| {
            argument.conclusion() == word
                && argument.conclusion().is_written_with_all()
                && !argument.premises().iter().any(Category::is_written_with_all)
        };
        word.is_class() || self.arguments().any(generalises)
    }

    /// Narrowest first.
    fn argued(&self) -> Vec<Argued<'_>> {
        let mut classes: Vec<Argued> = Vec::new();
        for argument in self.arguments().filter(|argument| self.is_class(argument.conclusion())) {
            let class = argument.conclusion();
            let at = classes.iter().position(|argued| argued.class == class).unwrap_or(classes.len());
            if at == classes.len() {
                classes.push(Argued { class, premises: Vec::new() });
            }
            for premise in argument.premises() {
                if !classes[at].premises.contains(&premise) && !is_rated_outside(premise, class) {
                    classes[at].premises.push(premise);
                }
            }
        }
        // Of two classes with the same premises, the one that our lexicon puts inside another is the narrower.
        classes.sort_by_key(|argued| (argued.premises.len(), Taxonomy::leuven().class_of(argued.class).is_none()));
        classes
    }

    /// Each thing with its class: the author's, or else the narrowest that it is a premise for, or else that of a thing
    /// beside it. A rated thing is never put in a rated class that it lies outside.
    pub fn classed(&self) -> Vec<(&Category, Category)> {
        let argued = self.argued();
        let argued_for =
            |word: &Category| argued.iter().find(|argued| argued.premises.contains(&word)).map(|argued| argued.class);
        let mut classed = Vec::new();
        for word in self.species() {
            let chosen = self.classes.iter().find(|(thing, _)| thing == word).map(|(_, class)| class);
            let with_word = self.arguments().filter(|argument| argument.categories().any(|named| named == word));
            let beside: Vec<&Category> = with_word.flat_map(Argument::categories).filter_map(argued_for).collect();
            let fitting = beside.iter().copied().find(|class| !is_rated_outside(word, class));
            let own = rated_classes(word).next().filter(|_| !beside.is_empty());
            classed.push((word, chosen.or(argued_for(word)).or(fitting).or(own).cloned().unwrap_or_else(everything)));
        }
        classed
    }

    /// Puts a thing in a class, or with `None` lets the arguments decide again.
    pub fn set_class(&mut self, thing: &Category, class: Option<Category>) {
        self.classes.retain(|(known, _)| known != thing);
        self.classes.extend(class.map(|class| (thing.unworded(), class.unworded())));
    }

    /// Its things in their classes. A class lies within the next wider one that shares a premise with it.
    pub fn taxonomy(&self) -> Option<Taxonomy> {
        let (argued, classed) = (self.argued(), self.classed());
        let mut rows: Vec<Membership> =
            classed.iter().map(|(word, class)| Membership::new((*word).clone(), Some(class.clone()))).collect();
        let is_used = |rows: &[Membership], class: &Category| {
            rows.iter().flat_map(|row| &row.class).any(|used| used.name() == class.name())
        };
        let is_argued = |class: &Category| argued.iter().any(|argued| argued.class.name() == class.name());
        let mut others: Vec<&Category> =
            classed.iter().map(|(_, class)| class).filter(|class| !is_argued(class)).collect();
        others.sort();
        others.dedup();
        for class in others.into_iter().filter(|class| class.name() != everything().name()) {
            let wider = rated_classes(class).find(|wider| is_argued(wider)).cloned();
            rows.push(Membership::new(class.clone(), Some(wider.unwrap_or_else(everything))));
        }
        for (at, Argued { class, premises }) in argued.iter().enumerate() {
            let shares = |other: &&Argued| premises.iter().chain([class]).any(|word| other.premises.contains(word));
            let wider = argued[at + 1..].iter().find(shares).map_or_else(everything, |wider| wider.class.clone());
            if is_used(&rows, class) && class.name() != everything().name() {
                rows.push(Membership::new((*class).clone(), Some(wider)));
            }
        }
        Taxonomy::new(rows).ok()
    }
}

fn everything() -> Category {
    Category::known("thing").as_class()
}
