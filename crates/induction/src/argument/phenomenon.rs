//! The eleven phenomena of Table 1.

use std::collections::BTreeSet;

use crate::{Argument, Category, Taxonomy, named_choices};

named_choices! {
    /// A way in which people find one argument stronger than another, in the order of Table 1.
    Phenomenon, "a phenomenon" {
        Similarity = "similarity",
        Typicality = "typicality",
        Specificity = "specificity",
        MonotonicityGeneral = "monotonicity-general",
        MonotonicitySpecific = "monotonicity-specific",
        DiversityGeneral = "diversity-general",
        DiversitySpecific = "diversity-specific",
        NonmonotonicityGeneral = "nonmonotonicity-general",
        NonmonotonicitySpecific = "nonmonotonicity-specific",
        Asymmetry = "asymmetry",
        InclusionFallacy = "inclusion-fallacy",
    }
}

impl Phenomenon {
    pub fn title(self) -> &'static str {
        match self {
            Self::Similarity => "Similarity",
            Self::Typicality => "Typicality",
            Self::Specificity => "Specificity",
            Self::MonotonicityGeneral => "Monotonicity (general)",
            Self::MonotonicitySpecific => "Monotonicity (specific)",
            Self::DiversityGeneral => "Diversity (general)",
            Self::DiversitySpecific => "Diversity (specific)",
            Self::NonmonotonicityGeneral => "Non-monotonicity (general)",
            Self::NonmonotonicitySpecific => "Non-monotonicity (specific)",
            Self::Asymmetry => "Asymmetry",
            Self::InclusionFallacy => "Inclusion fallacy",
        }
    }

    /// The phenomenon in a sentence for a newcomer.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Similarity => "A property carries over more readily to something that is like the examples.",
            Self::Typicality => "A typical example says more about its whole class than an odd one does.",
            Self::Specificity => "The same evidence supports a narrow conclusion better than a wide one.",
            Self::MonotonicityGeneral => {
                "One more example from the class makes a claim about the whole class stronger."
            }
            Self::MonotonicitySpecific => {
                "One more example from the class makes a claim about another member stronger."
            }
            Self::DiversityGeneral => {
                "Unlike examples cover more of a class than near twins do, so they say more about all of it."
            }
            Self::DiversitySpecific => {
                "Unlike examples suggest that the whole class has the property, and so any one member too."
            }
            Self::NonmonotonicityGeneral => {
                "An example from another class can weaken a claim: the examples now have a wider category to cover."
            }
            Self::NonmonotonicitySpecific => {
                "An example from another class can weaken a claim about one species, by widening the category in play."
            }
            Self::Asymmetry => {
                "Reasoning from a typical species to an odd one can feel safer than the reverse, though they are equally alike."
            }
            Self::InclusionFallacy => {
                "A claim about a whole class can feel safer than one about an odd member, though the first includes the second."
            }
        }
    }

    /// The phenomenon whose row of Table 1 these two arguments follow, in either order.
    pub fn illustrated_by(a: &Argument, b: &Argument, taxonomy: &Taxonomy) -> Option<Self> {
        if !(a.lacking().is_empty() && b.lacking().is_empty())
            || (a.property(), a.context()) != (b.property(), b.context())
        {
            return None;
        }
        let premises = |argument: &Argument| argument.premises().iter().cloned().collect::<BTreeSet<Category>>();
        let (fewer, more) = if premises(a).len() <= premises(b).len() {
            (premises(a), premises(b))
        } else {
            (premises(b), premises(a))
        };
        let (one, other) = (a.conclusion(), b.conclusion());
        let inside = |class: &Category, word: &Category| {
            taxonomy
                .find(class)
                .iter()
                .any(|&class| taxonomy.find(word).iter().any(|&word| taxonomy.holds(class, word)))
        };
        if one != other {
            let nested = inside(one, other) || inside(other, one);
            return match (one.is_class(), other.is_class()) {
                (false, false) if a.premises() == [other.clone()] && b.premises() == [one.clone()] => {
                    Some(Self::Asymmetry)
                }
                _ if fewer != more => None,
                (false, false) => Some(Self::Similarity),
                (true, true) => nested.then_some(Self::Specificity),
                _ => nested.then_some(Self::InclusionFallacy),
            };
        }
        let by_conclusion = |general, specific| Some(if one.is_class() { general } else { specific });
        let class = if one.is_class() { one } else { taxonomy.class_of(one)? };
        let all_inside = |premises: &BTreeSet<Category>| premises.iter().all(|premise| inside(class, premise));
        let added = more.difference(&fewer).count();
        match (added, more.len() - fewer.len(), all_inside(&more)) {
            _ if !all_inside(&fewer) || !more.iter().all(|premise| taxonomy.knows(premise)) => None,
            (1, 1, true) => by_conclusion(Self::MonotonicityGeneral, Self::MonotonicitySpecific),
            (1, 1, false) => by_conclusion(Self::NonmonotonicityGeneral, Self::NonmonotonicitySpecific),
            (1, 0, true) if more.len() == 1 => by_conclusion(Self::Typicality, Self::Similarity),
            (1, 0, true) => by_conclusion(Self::DiversityGeneral, Self::DiversitySpecific),
            _ => None,
        }
    }
}
