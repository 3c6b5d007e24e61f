//! Reads the authors' files of the 2024 follow-up into a study.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use induction::stats::Correlation;
use induction::stored::About;
use induction::{Argument, Category, Kind, Membership, Origin, Phenomenon, Reasoner, Stimulus, Taxonomy};
use studies::{Item, Measure, Observations, Observed, Part, Published, Study, Task, Trials};

use super::{expect_content, sheet};
use crate::files;

const DOMAINS: [&str; 3] = ["Mammals", "Birds", "Vehicles"];
/// Our name for a model, its name in the scorecard, and its column of ratings.
const MODELS: [(&str, &str, &str); 3] = [
    ("GPT-3.5 (text-davinci-003)", "text-davinci-003", "gpt3.5_text3_rating"),
    ("GPT-3.5 (chat)", "gpt-3.5-turbo-0613", "gpt3.5_chat_rating"),
    ("GPT-4", "gpt-4-0314", "gpt4_rating"),
];

pub fn study(data: &Path) -> anyhow::Result<Study> {
    let members: BTreeMap<String, Vec<Category>> =
        serde_json::from_slice(&files::read(&data.join("dedeyne/domain_categories.json"))?)?;
    let mut rows = Vec::new();
    for name in DOMAINS {
        let domain: Category = name.parse()?;
        let listed = members.get(name).with_context(|| format!("the domain {name} is missing"))?;
        rows.extend(listed.iter().map(|member| Membership::new(member.clone(), Some(domain.clone()))));
    }
    let taxonomy = Taxonomy::new(rows)?;
    let about = About {
        what: "The 2024 follow-up: people's mean preferences in 792 pairs and mean ranks of 1,161 arguments, their \
               reliabilities, and summaries of GPT-3.5 and GPT-4."
            .to_owned(),
        whose: "Han, Ransom, Perfors and Kemp (2024), and their participants.".to_owned(),
        how: "Means over the retained participants; in Experiment 2, of percentile ranks within each person's block. \
              Reliabilities are the mean Spearman correlation over 100 seeded splits of the participants. The models' \
              fits are Spearman correlations with those means, and their leads come from the authors' sign tests."
            .to_owned(),
    };
    let parts =
        [choices(&data.join("experiment_1"), &taxonomy)?, ratings(&data.join("experiment_2"), &taxonomy)?].concat();
    let people = Reasoner::new("People, 2024", Kind::People, Origin::Recorded);
    let mut study = Study::new("2024", "The 2024 follow-up", about, people, parts);
    (study.taxonomy, study.opens_on) = (Some(taxonomy), Some("mammals, specific, multi-premise".to_owned()));
    Ok(study)
}

/// The domain of the first premise, even where that is one of Table 1's animals.
fn domain_of(argument: &Argument, taxonomy: &Taxonomy) -> anyhow::Result<Category> {
    let first = &argument.premises()[0];
    let placed = taxonomy.with_guests([first], &[])?;
    placed.class_of(first).cloned().with_context(|| format!("{argument} is in none of the three domains"))
}

/// One part for each phenomenon in each domain.
fn choices(folder: &Path, taxonomy: &Taxonomy) -> anyhow::Result<Vec<Part>> {
    let mut items = expect_content!(&folder.join("clean_human_ratings.csv"), Observations).items;
    items.sort_by(|a, b| a.item.stimulus.arguments().cmp(b.item.stimulus.arguments()));
    let mut cells: BTreeMap<_, Vec<Observed>> = BTreeMap::new();
    for mut observed in items {
        // The recorded answers were given to the paper's wording.
        observed.item = observed.item.map(Argument::unworded);
        let pair = observed.item.stimulus.pair().context("the first experiment has an item that is no pair")?;
        cells.entry((pair.phenomenon, domain_of(&pair.stronger, taxonomy)?)).or_default().push(observed);
    }
    let mut scorecard = BTreeMap::new();
    for row in sheet::read(&folder.join("scorecard.csv"))? {
        scorecard
            .insert((row.text("phenomenon")?.parse::<Phenomenon>()?, row.text("domain")?.parse::<Category>()?), row);
    }
    let mut parts = Vec::new();
    for &phenomenon in Phenomenon::ALL {
        for domain in taxonomy.classes() {
            let Some(items) = cells.remove(&(Some(phenomenon), domain.clone())) else { continue };
            let mut part =
                Part::new(&format!("{phenomenon}, {}", domain.plural()), Observations::new(Task::Choice, items));
            (part.experiment, part.domain) = ("1".to_owned(), Some(domain.clone()));
            let row = scorecard
                .get(&(phenomenon, domain.clone()))
                .with_context(|| format!("the scorecard lacks {}", part.name))?;
            for (model, column, _) in MODELS {
                // Their statistic is half of the pairs won less the pairs lost.
                let lead = (2.0 * row.number(&format!("{column}_statistic"))?) as i32;
                let significant = row.number(&format!("{column}_pvalue"))? < 0.05;
                part.published.push(Published::new(model, Measure::Lead { lead, significant, missing: 0 }));
            }
            parts.push(part);
        }
    }
    Ok(parts)
}

/// A participant, and their percentile rank for an argument.
type Rank = (Option<u32>, f64);

/// One part for each domain, kind of conclusion, and number of premises.
fn ratings(folder: &Path, taxonomy: &Taxonomy) -> anyhow::Result<Vec<Part>> {
    let all = expect_content!(&folder.join("clean_human_ratings.csv"), Observations);
    let columns = all.trials.as_ref().context("the second experiment has no trials")?;
    let mut trials: BTreeMap<Argument, Vec<Rank>> = BTreeMap::new();
    for (at, &item) in columns.item_of_trial.iter().enumerate() {
        let rank = columns.rating_of_trial[at].map(|rank| (columns.participant_of_trial[at], rank));
        trials.entry(all.items[item as usize].item.stimulus.argument().unworded()).or_default().extend(rank);
    }
    let mut groups: BTreeMap<_, Vec<(&Argument, &[Rank])>> = BTreeMap::new();
    for (argument, ranks) in &trials {
        let domain = domain_of(argument, taxonomy)?;
        let place = taxonomy.classes().position(|known| *known == domain);
        let group = (place, domain, argument.conclusion().is_class(), argument.premises().len() > 1);
        groups.entry(group).or_default().push((argument, ranks));
    }
    let mut models = BTreeMap::new();
    for row in sheet::read(&folder.join("model_ratings.csv"))? {
        models.insert(Argument::parse(row.text("premises")?, row.text("conclusion")?)?.unworded(), row);
    }
    let mut parts = Vec::new();
    for ((_, domain, is_general, has_several), group) in groups {
        let (conclusion, premises) =
            (if is_general { "general" } else { "specific" }, if has_several { "multi" } else { "single" });
        let mut own = Trials { participants: columns.participants.clone(), ..Trials::default() };
        let mut items = Vec::new();
        for (at, (argument, ranks)) in group.iter().enumerate() {
            ranks.iter().for_each(|&(participant, rank)| own.push(at, participant, Some(rank)));
            // Summed in the file's order. Rounding then breaks a few ties, and the released rank correlations rest on that.
            items.push(Observed::once(
                Item::single(argument),
                induction::stats::mean(ranks.iter().map(|&(_, rank)| rank)),
            ));
        }
        let mut observations = Observations::new(Task::Rating, items);
        let with_trials = Observations { trials: Some(own.into()), ..observations.clone() };
        observations.given_split_half = with_trials.split_half_by(Correlation::spearman);
        let mut part = Part::new(&format!("{}, {conclusion}, {premises}-premise", domain.plural()), observations);
        (part.experiment, part.domain) = ("2".to_owned(), Some(domain));
        for (model, _, column) in MODELS {
            let point = |(stimulus, mean): (&Stimulus, f64)| {
                Some((models.get(stimulus.argument())?.number(column).ok()?, mean))
            };
            let fit = Correlation::spearman(&part.observations.means().filter_map(point).collect::<Vec<_>>());
            part.published.extend(fit.map(|fit| Published::new(model, Measure::Fit(fit))));
        }
        parts.push(part);
    }
    Ok(parts)
}
