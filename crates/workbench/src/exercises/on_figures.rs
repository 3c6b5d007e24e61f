//! The exercises that are read off a figure.

use figures::{Target, View, ViewName};
use induction::digits::rounded;
use induction::{Model, Parameters, capitalise, list_in_words};
use studies::{RankedSet, Study, bundled};

use super::couple::unworkable;
use super::keys::{higher, reading, which_of};
use crate::homework::{AnswerKey, Exercise};
use crate::ids::{ReasonerId, StudyId};
use crate::{Stop, Workbench};

fn link(label: &str, view: View) -> (String, Target) {
    (label.to_owned(), Target::View(view))
}

pub(super) fn gpt3_phenomena() -> Exercise {
    let violins = bundled::published().figure1.iter();
    let options: Vec<_> = violins.map(|violin| (violin.phenomenon.title().to_owned(), violin.median <= 0.5)).collect();
    let failed: Vec<String> = options.iter().filter(|option| option.1).map(|option| option.0.to_lowercase()).collect();
    Exercise {
        setting:
            "Each shape in Figure 1 shows GPT-3's preferences over many pairs, and its bar is their median. Right \
                  of 0.5, GPT-3 prefers the argument that should be the stronger."
                .to_owned(),
        links: vec![link("Open Figure 1", View::of(ViewName::Figure1, ReasonerId::Gpt3))],
        questions: vec![("For which phenomena is GPT-3 no better than a coin?".to_owned(), AnswerKey::AllOf(options))],
        hint: format!(
            "Look for bars on the dashed line or left of it, and ignore the dots. There are {}.",
            failed.len()
        ),
        explanation: format!(
            "GPT-3's median is no higher than 0.5 for {}. Diversity cannot be had from similarity alone: it needs \
             coverage. The asymmetry shape says little, since the authors' pairs were not put in order, and people \
             showed no asymmetry either.",
            list_in_words(&failed)
        ),
    }
}

pub(super) fn gpt3_rankings(workbench: &Workbench) -> Result<Exercise, Stop> {
    let gpt3 = workbench.classic_subject(&ReasonerId::Gpt3, &Parameters::default())?;
    let fit = |set| gpt3.rankings.on(set).pearson().map(|fit| fit.r).ok_or_else(|| unworkable("GPT-3 has no fit"));
    let (specific, general) = (fit(RankedSet::Specific)?, fit(RankedSet::General)?);
    Ok(Exercise {
        setting:
            "People ranked two sets of arguments by strength. Figure 2A sets GPT-3's answers against theirs, with \
                  a dot for each argument."
                .to_owned(),
        links: vec![link("Open Figure 2A", View::of(ViewName::Figure2a, ReasonerId::Gpt3))],
        questions: vec![
            higher(
                "On which set does GPT-3 follow people?",
                ["Arguments about horses", "Arguments about all mammals"],
                [specific, general],
            ),
            reading("What is the correlation, r, on the other set?", specific.min(general), 2),
        ],
        hint: "Where GPT-3 follows people, the dots rise from left to right. Mind the sign of r.".to_owned(),
        explanation: format!(
            "GPT-3 reaches r = {} on horses, where it is enough to ask how like a horse the premises are. A conclusion \
             about all mammals needs coverage, and there it gets r = {}.",
            rounded(specific, 2),
            rounded(general, 2)
        ),
    })
}

/// Each cover story's name, and people's result under it.
fn people_by_story(study: &Study) -> Result<([String; 2], [f64; 2]), Stop> {
    let (Some(effect), [first, second]) = (&study.effect, &study.conditions[..]) else {
        return Err(unworkable(format!("{} has no two stories", study.title)));
    };
    let result = |story| {
        let value = effect.peoples_shifts(story).overall.and_then(|shift| shift.on(effect.index));
        value.ok_or_else(|| unworkable(format!("{} has no results", study.title)))
    };
    Ok(([first, second].map(|story| format!("The {} story", story.name)), [result(first)?, result(second)?]))
}

pub(super) fn cover_stories(workbench: &Workbench) -> Result<Exercise, Stop> {
    let (premise_study, diversity_study) = (StudyId::sampling(), StudyId::Bundled("hayes-2019".to_owned()));
    let study = workbench.study(&premise_study)?;
    let (stories, changes) = people_by_story(&study)?;
    let (diversity_stories, preferences) = people_by_story(&*workbench.study(&diversity_study)?)?;
    let gap = |model| workbench.story_gap(&study, model)?.ok_or_else(|| unworkable("a model has no strength"));
    let gaps = [gap(Model::Scm)?, gap(Model::Bayes)?];
    let open = |label, study| link(label, View { study: Some(study), ..View::new(ViewName::Study) });
    Ok(Exercise {
        setting: "In two studies, some people were told that the examples had been picked to help them, and others \
                  that they were drawn at random. The arguments were the same."
            .to_owned(),
        links: vec![open("Open the 2016 study", premise_study), open("Open the 2019 study", diversity_study)],
        explanation: format!(
            "{}, one more example changed people's ratings by {}; under {}, by {}. Their preference for diverse \
             examples was {} and {} under the two stories of 2019. The SCM's gap between the stories is {}, since it \
             has no place for them, and Bayes's is {} through θ. Each study has only three items.",
            capitalise(&format!("under {}", stories[0].to_lowercase())),
            rounded(changes[0], 3),
            stories[1].to_lowercase(),
            rounded(changes[1], 3),
            rounded(preferences[0], 3),
            rounded(preferences[1], 3),
            rounded(gaps[0], 3),
            rounded(gaps[1], 3)
        ),
        questions: vec![
            higher(
                "In 2016, under which story did one more example weaken the argument?",
                stories,
                changes.map(|one| -one),
            ),
            higher("In 2019, under which story did diversity count for more?", diversity_stories, preferences),
            which_of(
                "Which model is moved by the story in 2016?",
                ["the SCM", "Bayes"],
                gaps.map(|gap| gap.abs() > 1e-9),
            ),
        ],
        hint: "Read the row for people in each figure: a solid dot is the first story and a hollow one the second. A \
               model that ignores the story has no gap."
            .to_owned(),
    })
}
