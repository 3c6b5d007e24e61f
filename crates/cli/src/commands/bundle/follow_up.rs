//! The table behind the 2024 follow-up.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use induction::dataset::{RaterRating, split_half};
use induction::follow_up::{FollowUp, Group, GroupSummary, PublishedLead};
use induction::import::rated_trials;
use induction::stats::Correlation;
use induction::{Argument, Category};

use super::{described, expect_content, sheet};
use crate::input;

/// Our name for a model, its name in the scorecard, and its column of ratings.
const MODELS: [(&str, &str, &str); 3] = [
    ("GPT-3.5 (text-davinci-003)", "text-davinci-003", "gpt3.5_text3_rating"),
    ("GPT-3.5 (chat)", "gpt-3.5-turbo-0613", "gpt3.5_chat_rating"),
    ("GPT-4", "gpt-4-0314", "gpt4_rating"),
];

pub fn table(data: &Path) -> anyhow::Result<String> {
    let mut members: BTreeMap<String, Vec<Category>> =
        serde_json::from_slice(&input::read_file(&data.join("dedeyne/domain_categories.json"))?)?;
    let mut domain = |name: &str| {
        anyhow::Ok((name.parse()?, members.remove(name).with_context(|| format!("the domain {name} is missing"))?))
    };
    let ratings = data.join("experiment_2/clean_human_ratings.csv");
    let mut study = FollowUp {
        taxonomy: FollowUp::taxonomy_of(&[domain("Mammals")?, domain("Birds")?, domain("Vehicles")?])?,
        pairs: expect_content!(&data.join("experiment_1/clean_human_ratings.csv"), Pairs),
        arguments: expect_content!(&ratings, Judgements).rows,
        groups: Vec::new(),
        leads: leads(&data.join("experiment_1/scorecard.csv"))?,
    };
    study.pairs.sort_by(|a, b| (a.pair.phenomenon, a.pair.arguments()).cmp(&(b.pair.phenomenon, b.pair.arguments())));
    study.arguments.sort_by(|a, b| a.argument.cmp(&b.argument));
    study.groups = groups(&study, &ratings, &data.join("experiment_2/model_ratings.csv"))?;
    let what = "The 2024 follow-up: people's mean preferences in 792 pairs and mean ranks of 1,161 arguments, their reliabilities, and summaries of GPT-3.5 and GPT-4.";
    let how = "Means over the retained participants; in Experiment 2, of percentile ranks within each person's block. Reliabilities are the mean Spearman correlation over 100 seeded splits of the participants. The models' fits are Spearman correlations with those means, and their leads come from the authors' sign tests.";
    Ok(described(study, [what, "Han, Ransom, Perfors and Kemp (2024), and their participants.", how]))
}

fn leads(scorecard: &Path) -> anyhow::Result<Vec<PublishedLead>> {
    let mut leads = Vec::new();
    for (row, (model, column, _)) in sheet::read(scorecard)?.iter().flat_map(|row| MODELS.map(|model| (row, model))) {
        leads.push(PublishedLead {
            model: model.to_owned(),
            phenomenon: row.text("phenomenon")?.parse()?,
            domain: row.text("domain")?.parse()?,
            // Their statistic is half of the pairs won less the pairs lost.
            lead: (2.0 * row.number(&format!("{column}_statistic"))?) as i32,
            significant: row.number(&format!("{column}_pvalue"))? < 0.05,
        });
    }
    Ok(leads)
}

fn groups(study: &FollowUp, ratings: &Path, model_ratings: &Path) -> anyhow::Result<Vec<GroupSummary>> {
    let mut trials: BTreeMap<Group, BTreeMap<Argument, Vec<RaterRating>>> = BTreeMap::new();
    for (argument, participant, rank) in rated_trials(&input::read_grid(ratings)?)? {
        let group = study.group_of(&argument).with_context(|| format!("{argument} is in none of the three domains"))?;
        trials.entry(group).or_default().entry(argument).or_default().push((participant, rank));
    }
    let with_argument =
        |row: sheet::Record| anyhow::Ok((Argument::parse(row.text("premises")?, row.text("conclusion")?)?, row));
    let models: BTreeMap<Argument, sheet::Record> =
        sheet::read(model_ratings)?.into_iter().map(with_argument).collect::<Result<_, _>>()?;
    let people = study.people();
    let mut summaries = Vec::new();
    for (group, by_argument) in trials {
        let fit = |(model, _, column): (&str, &str, &str)| {
            let point =
                |argument: &Argument| Some((models.get(argument)?.number(column).ok()?, people.strength(argument)?));
            Some((model.to_owned(), Correlation::spearman(&by_argument.keys().filter_map(point).collect::<Vec<_>>())?))
        };
        let halves = split_half(&by_argument.values().map(Vec::as_slice).collect::<Vec<_>>(), Correlation::spearman);
        summaries.push(GroupSummary {
            split_half: halves.context("too few participants to split")?,
            fits: MODELS.into_iter().filter_map(fit).collect(),
            group,
        });
    }
    summaries.sort_by_key(|summary| study.taxonomy.classes().position(|domain| *domain == summary.group.domain));
    Ok(summaries)
}
