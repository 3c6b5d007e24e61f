//! The exercises that are done in the playground.

use induction::digits::{rounded, significant};
use induction::models::{ScmWorking, Working};
use induction::{Argument, Category, CognitiveModel, Model, Norms, Parameter, Phenomenon, Scorer, capitalise};

use super::couple::{Couple, unworkable};
use super::keys::{higher, one_of, position, reading, which_of};
use crate::homework::Exercise;
use crate::ids::{LanguageId, TableId};
use crate::{Stop, Workbench};

/// The category that coverage averages over, in each argument.
fn covering(couple: &Couple) -> Result<[Category; 2], Stop> {
    let of = |argument: &Argument| match Scorer::new(&couple.table)
        .explain(CognitiveModel::default(), argument)
        .map_err(unworkable)?
        .working
    {
        Working::Scm(ScmWorking::Terms { coverage, .. }) => Ok(coverage.category),
        _ => Err(unworkable("it has no coverage")),
    };
    Ok([of(&couple.arguments[0])?, of(&couple.arguments[1])?])
}

pub(super) fn typicality(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::Leuven, ["robins -> all birds", "penguins -> all birds"])?;
    let ([robin, penguin], links) = (couple.printed(Model::Scm)?, couple.links());
    let preferred = couple.preferred("Which argument does the SCM find stronger?", Model::Scm)?;
    let [without_coverage, _] = couple.at(&Parameter::ALPHA, 1.0)?.strengths(Model::Scm)?;
    Ok(Exercise {
        setting: "You learn that one kind of bird has a property. Is a robin or a penguin better evidence that all \
                  birds have it? The Similarity-Coverage Model (SCM) gives each argument a strength from 0 to 1."
            .to_owned(),
        links,
        questions: vec![
            preferred,
            reading(
                "The slider α weighs similarity against coverage. Move it to 1. What is the strength of A now?",
                without_coverage,
                3,
            ),
        ],
        hint: "α is the slider above the arguments. Compare the similarity and the coverage \
               under argument A."
            .to_owned(),
        explanation: format!(
            "Robins give {robin} and penguins {penguin}: a typical bird is like more of the others. α does nothing \
             here. The conclusion is the covering category, so similarity and coverage are the same number."
        ),
    })
}

pub(super) fn diversity(workbench: &Workbench) -> Result<Exercise, Stop> {
    use Phenomenon::{DiversityGeneral, DiversitySpecific, MonotonicityGeneral, Typicality};
    let couple = workbench.couple(Norms::Leuven, ["lions, hamsters -> all mammals", "lions, tigers -> all mammals"])?;
    let shown = Phenomenon::illustrated_by(&couple.arguments[0], &couple.arguments[1], couple.table.taxonomy());
    let options = [Typicality, MonotonicityGeneral, DiversityGeneral, DiversitySpecific];
    let [far, near] = couple.printed(Model::Scm)?;
    Ok(Exercise {
        setting: "Lions and hamsters, or lions and tigers: which says more about all mammals? Compare the two maps, \
                  where a darker animal is better covered."
            .to_owned(),
        links: couple.links(),
        questions: vec![
            one_of("Which phenomenon does this pair test?", options.map(|one| (one.title(), Some(one) == shown))),
            reading("What is the coverage of A?", couple.strengths(Model::Scm)?[0], 3),
        ],
        hint: "Only one premise differs. A conclusion about a whole class is called general, and one about a single \
               species specific."
            .to_owned(),
        explanation: format!(
            "A has {far} against {near}. Tigers cover much the same animals as lions do, while hamsters bring in the \
             small mammals."
        ),
    })
}

pub(super) fn children(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::Leuven, ["tigers, hamsters -> sheep", "tigers, lions -> sheep"])?;
    let couple = couple.at(&Parameter::ALPHA, 1.0)?;
    let ([far, near], turn) = (couple.printed(Model::Scm)?, couple.turning_point(Model::Scm, &Parameter::ALPHA)?);
    Ok(Exercise {
        setting: "Young children seem to ignore coverage. With α = 1, so does the SCM.".to_owned(),
        links: couple.links(),
        questions: vec![
            couple.preferred("Which argument would such a child choose?", Model::Scm)?,
            position("Lower α. At about which value does the other argument take the lead?", turn),
        ],
        hint: "Both strengths are shown above the α slider. Move it slowly to the left until they are equal."
            .to_owned(),
        explanation: format!(
            "With similarity alone, A has {far} and B {near}: all that counts is the one premise that is most like \
             sheep. Lowering α brings coverage in, and below {} the diverse pair wins.",
            rounded(turn, 2)
        ),
    })
}

pub(super) fn weakening(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::LeuvenFeatures, ["flies -> bees", "flies, monkeys -> bees"])?;
    let ([before, after], [narrow, wide]) = (couple.printed(Model::Scm)?, covering(&couple)?);
    let options = ["insect", "mammal", "animal"].map(|class| (format!("All {class}s"), class == wide.name()));
    Ok(Exercise {
        setting: "Flies have a property, so bees may too. Then you learn that monkeys have it as well. How can one \
                  more true premise weaken an argument?"
            .to_owned(),
        links: couple.links(),
        questions: vec![
            one_of("Which category must the premises of B cover?", options),
            reading("What is the strength of B?", couple.strengths(Model::Scm)?[1], 3),
        ],
        hint: "The covering category is the smallest one that holds every premise and the conclusion.".to_owned(),
        explanation: format!(
            "The category widens from {} to {}, which two premises cover poorly. Similarity stays as it was, and \
             strength falls from {before} to {after}.",
            narrow.plural(),
            wide.plural()
        ),
    })
}

pub(super) fn adding_up(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::Osherson, ["horses, mice -> all mammals", "horses, cows -> all mammals"])?;
    let ([far, near], [summed_far, summed_near]) = (couple.printed(Model::Scm)?, couple.printed(Model::SumSim)?);
    Ok(Exercise {
        setting: "For each animal, the SCM counts only the premise that is most like it. SumSim adds up all the \
                  premises. Does that matter?"
            .to_owned(),
        links: couple.links(),
        questions: vec![
            couple.preferred("Which argument does the SCM prefer?", Model::Scm)?,
            couple.preferred("Which does SumSim prefer?", Model::SumSim)?,
        ],
        hint: "SumSim is under “Other cognitive models”, below each argument's map.".to_owned(),
        explanation: format!(
            "The SCM gives A {far} and B {near}. SumSim counts near twins twice, and gives A {summed_far} and B \
             {summed_near}. People prefer diverse premises, which is why the SCM takes only the nearest."
        ),
    })
}

pub(super) fn unrated_word(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(TableId::Everyday, ["mice -> possums", "elephants -> possums"])?;
    let estimates = workbench.everyday()?.estimates(&couple.arguments[0], &[])?;
    let possum = estimates.first().ok_or_else(|| unworkable("possums are not estimated"))?;
    let far = ["cow", "giraffe", "lion", "zebra"].iter().filter_map(|name| name.parse::<Category>().ok());
    let mut options: Vec<(String, bool)> = Vec::new();
    for animal in possum.near.iter().take(1).cloned().chain(far.filter(|far| !possum.near.contains(far))) {
        options.push((capitalise(&animal.plural()), possum.near.contains(&animal)));
    }
    options.sort();
    let [mouse, elephant] = couple.printed(Model::Scm)?;
    let (links, [strength, _]) = (couple.links(), couple.strengths(Model::Scm)?);
    let by_similarity = couple.at(&Parameter::ALPHA, 1.0)?;
    let [mouse_alike, elephant_alike] = by_similarity.printed(Model::Scm)?;
    let [mouse_covers, elephant_covers] = by_similarity.at(&Parameter::ALPHA, 0.0)?.printed(Model::Scm)?;
    Ok(Exercise {
        setting: "The SCM runs on people's ratings of how alike two animals are, and nobody rated possums. The site \
                  places such a word near rated ones, and borrows their ratings."
            .to_owned(),
        links,
        questions: vec![
            one_of("Which of these were possums placed near?", options),
            reading("What strength does the SCM estimate for A?", strength, 3),
        ],
        hint: "Look for “Nobody rated” under the SCM's sum. If you have placed possums yourself, open the link again."
            .to_owned(),
        explanation: format!(
            "Possums are placed {}. That sets their similarity: {mouse_alike} to mice, and {elephant_alike} to elephants. \
             The other half of a strength is coverage of the mammals, {mouse_covers} against {elephant_covers}, so mice \
             give {mouse} and elephants {elephant}. Try “Place possums yourself”, and see which half moves.",
            possum.place()
        ),
    })
}

pub(super) fn negative_premise(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::Leuven, ["lions but not cats -> tigers", "lions but not bats -> tigers"])?;
    let [alone, _] = workbench.couple(Norms::Leuven, ["lions -> tigers"; 2])?.strengths(Model::Bayes)?;
    let (strengths, [cat, bat]) = (couple.strengths(Model::Bayes)?, couple.printed(Model::Bayes)?);
    Ok(Exercise {
        setting: "Lions have a property. Do tigers? Now you learn of an animal that lacks it. The SCM has no account \
                  of that, so the Bayesian model answers."
            .to_owned(),
        links: couple.links(),
        questions: vec![
            higher("Which is worse news for the conclusion?", ["Cats lack it", "Bats lack it"], strengths.map(|one| -one)),
            reading("What is Bayes's strength for A?", strengths[0], 3),
        ],
        hint: "The worse news leaves the lower strength. In Bayes's tree, see how near each animal is to lions and tigers."
            .to_owned(),
        explanation: format!(
            "Lions alone give {}. That falls to {cat} if cats lack the property, and to {bat} if bats do. A near \
             relative that lacks it shows that the property stops close to lions; a distant one says little.",
            significant(alone)
        ),
    })
}

pub(super) fn real_property(workbench: &Workbench) -> Result<Exercise, Stop> {
    let mut couple = workbench.couple(TableId::Everyday, ["mice -> possums"; 2])?;
    couple.arguments[1] = couple.arguments[1].clone().with_property("have sesamoid bones".parse().ok());
    let gpt2 = LanguageId::Model("openai-community/gpt2".to_owned());
    let recorded = |argument: &Argument| {
        let strength = workbench.recorded_answer(&gpt2, argument)?.and_then(|answered| answered.score.strength());
        strength.ok_or_else(|| unworkable("GPT-2's answer is not recorded"))
    };
    let (blank, real) = (recorded(&couple.arguments[0])?, recorded(&couple.arguments[1])?);
    let [scm_blank, scm_real] = couple.strengths(Model::Scm)?;
    couple.shown.model = Some(gpt2);
    Ok(Exercise {
        setting: "Experiments use a blank property, such as “property P”, so that knowledge of the property cannot \
                  help. Argument B is the same as A, but about sesamoid bones."
            .to_owned(),
        links: couple.links(),
        questions: vec![
            which_of(
                "Whose strength changes with the property?",
                ["the SCM's", "GPT-2's"],
                [scm_blank != scm_real, blank != real],
            ),
            reading("What is GPT-2's strength for B?", real, 3),
        ],
        hint: "Compare each model's number under A with its number under B, to all three decimals.".to_owned(),
        explanation: format!(
            "The SCM sees only the categories, and gives {} to both. GPT-2 reads every word, and moves from {} to {}. \
             That shows that wording matters to it, and not that it knows about bones. People do use the property: \
             they carry anatomy over to relatives, and behaviour to animals that live alike.",
            significant(scm_real),
            significant(blank),
            significant(real)
        ),
    })
}

pub(super) fn kinds_of_property(workbench: &Workbench) -> Result<Exercise, Stop> {
    let about = |property| {
        Ok::<_, Stop>(workbench.couple(TableId::Everyday, ["mice -> bats", "sparrows -> bats"])?.about(property))
    };
    let (liver, night) = (about("have a liver with two chambers")?, about("prefer to feed at night")?);
    let changes_its_mind = |model| {
        let ([a, b], [c, d]) = (liver.strengths(model)?, night.strengths(model)?);
        Ok::<_, Stop>((a > b) != (c > d))
    };
    let ([mouse_liver, sparrow_liver], [mouse_night, sparrow_night]) =
        (liver.printed(Model::Features)?, night.printed(Model::Features)?);
    let link = |label: &str, couple: &Couple| {
        couple.links().into_iter().map(|(_, target)| (label.to_owned(), target)).collect::<Vec<_>>()
    };
    let premises = ["Mice", "Sparrows"];
    Ok(Exercise {
        setting:
            "Which tells you more about bats: a fact about mice, or one about sparrows? The Features model reads the \
                  property, and asks which known feature it behaves like."
                .to_owned(),
        links: [link("Open it for a liver", &liver), link("Open it for night feeding", &night)].concat(),
        questions: vec![
            higher("For a liver, which premise does Features prefer?", premises, liver.strengths(Model::Features)?),
            higher("And for feeding at night?", premises, night.strengths(Model::Features)?),
            which_of(
                "Whose preference reverses?",
                ["the SCM's", "Features'"],
                [changes_its_mind(Model::Scm)?, changes_its_mind(Model::Features)?],
            ),
        ],
        hint: "Each model's verdict is above the two arguments. The bars under Features show what carries its answer."
            .to_owned(),
        explanation: format!(
            "A liver is anatomy, which goes with kinship, so mice lead by {mouse_liver} to {sparrow_liver}. Feeding is \
             behaviour, which goes with way of life, so sparrows lead by {sparrow_night} to {mouse_night}. People reverse in \
             the same way. The SCM has one similarity for each pair of animals, so it cannot."
        ),
    })
}

pub(super) fn teaching_examples(workbench: &Workbench) -> Result<Exercise, Stop> {
    let couple = workbench.couple(Norms::Leuven, ["tigers -> hamsters", "tigers, lions -> hamsters"])?;
    let [random_one, random_two] = couple.printed(Model::Bayes)?;
    let couple = couple.at(&Parameter::THETA, 1.0)?;
    let ([one, two], turn) = (couple.printed(Model::Bayes)?, couple.turning_point(Model::Bayes, &Parameter::THETA)?);
    Ok(Exercise {
        setting: "In the Bayesian model, θ says how the premises were chosen: 0 is at random, and 1 is by a teacher \
                  who picks animals that have the property. The link starts at θ = 1."
            .to_owned(),
        links: couple.links(),
        questions: vec![
            couple.preferred("With a teacher, which argument does Bayes find stronger?", Model::Bayes)?,
            position("Lower θ. At about which value does the other argument take the lead?", turn),
        ],
        hint: "The θ slider is above Bayes's tree, and moves both arguments. Watch Bayes's verdict at the top."
            .to_owned(),
        explanation: format!(
            "With a teacher, adding lions takes the strength from {one} to {two}: if hamsters had the property, why \
             show only big cats? Drawn at random, lions are just more evidence, and take it from {random_one} to \
             {random_two}. The two cross at θ = {}.",
            rounded(turn, 2)
        ),
    })
}
