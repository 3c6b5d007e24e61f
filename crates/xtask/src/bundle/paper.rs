//! The tables behind the 2022 paper.

use std::path::Path;

use anyhow::Context;
use induction::names::squash;
use induction::stats::Correlation;
use induction::{Argument, Origin, Pair, Phenomenon, Responses, Taxonomy};
use studies::RankedSet;
use studies::bundled::{AuthorsModels, OshersonExperiments, PublishedFit};
use studies::stimuli::{ClassicPair, RankedArgument};

use super::{described, expect_content, sheet};
use crate::files;

const DE_DEYNE: &str =
    "De Deyne, Verheyen, Ameel, Vanpaemel, Dry, Voorspoels and Storms (2008), and their participants.";
const OSHERSON: &str = "Osherson, Smith, Wilkie, López and Shafir (1990), and their participants.";

pub fn leuven(repository: &Path) -> anyhow::Result<String> {
    let table = expect_content!(&repository.join("data/de_deyne_pairwise"), Similarities);
    let what = "leuven: similarities among 418 items, within each of 15 domains. The classes are folk ones: whales are fish, frogs are reptiles and spiders are insects.";
    Ok(described(
        table.renamed("leuven"),
        [what, DE_DEYNE, "The mean of each pair's ratings from 1 to 20, over 20. Any other value counts as missing."],
    ))
}

pub fn leuven_features(repository: &Path) -> anyhow::Result<String> {
    let table = expect_content!(&repository.join("data/kempTypeIIAnimalExemplarFeatureMatrix.csv"), Similarities);
    let how = "The cosine of each two animals' 764 feature counts, to eight decimals.";
    Ok(described(
        table.renamed("leuven-features").within_classes(8),
        ["leuven-features: similarities among the 129 Leuven animals, across classes.", DE_DEYNE, how],
    ))
}

pub fn osherson(follow_up: &Path) -> anyhow::Result<String> {
    let table = expect_content!(&follow_up.join("setup/raw/osherson/osherson_similarities.csv"), Similarities);
    let table = table.with_taxonomy(Taxonomy::osherson())?.renamed("osherson");
    Ok(described(table, ["osherson: similarities among ten mammals.", OSHERSON, "As printed in their paper."]))
}

pub fn experiments(repository: &Path) -> anyhow::Result<OshersonExperiments> {
    let argument = |row: &sheet::Record| -> anyhow::Result<Argument> {
        Ok(Argument::parse(
            &[row.text("p1_cat")?, row.text("p2_cat")?, row.text("p3_cat")?].join("+"),
            row.text("c_cat")?,
        )?)
    };
    let mut table1 = Vec::new();
    for [stronger, weaker] in sheet::read(&repository.join("data/osherson_phenomena.csv"))?.as_chunks().0 {
        let name = squash(stronger.text("phenomenon_name")?).replace("premise", "").replace("conclusion", "");
        let phenomenon: Phenomenon = name.parse().or(format!("{name}{}", stronger.text("phenomenon_type")?).parse())?;
        table1.push(ClassicPair {
            pair: Pair::new(phenomenon, argument(stronger)?, argument(weaker)?),
            property: stronger.text("property")?.trim_end_matches('.').replace("seratonin", "serotonin"),
            votes: stronger.text("human_votes")?.parse()?,
        });
    }
    table1.sort_by_key(ClassicPair::phenomenon);
    let mut ranked = Vec::new();
    for set in RankedSet::ALL {
        let observations = expect_content!(&repository.join(format!("data/{set}arguments.txt")), Observations);
        for (stimulus, strength) in observations.means() {
            ranked.push(RankedArgument { argument: stimulus.argument().clone(), strength });
        }
    }
    Ok(OshersonExperiments { table1, ranked })
}

pub fn experiments_table(experiments: OshersonExperiments) -> String {
    let what = "Table 1's eleven pairs with their properties and votes out of 80, and the mean strengths of 36 specific and 45 general arguments.";
    described(experiments, [what, OSHERSON, "As printed in their paper, with the spelling of serotonin corrected."])
}

pub fn authors_models(repository: &Path, experiments: &OshersonExperiments) -> anyhow::Result<String> {
    let mut gpt3: Vec<RankedArgument> = Vec::new();
    for file in ["figure_1_osherson_data", "figure_2a_specific_data", "figure_2a_general_data"] {
        let run = expect_content!(&repository.join(format!("figure_data/{file}.csv")), Run);
        let responses = run.responses(Origin::Recorded);
        for argument in run.answers.iter().map(|record| &record.shown.first) {
            let strength =
                responses.strength(argument).with_context(|| format!("{file} has no answer to {argument}"))?;
            gpt3.push(RankedArgument { argument: argument.clone(), strength });
        }
    }
    let fit = |responses: &Responses, set| {
        let ranked = experiments.ranked.iter().filter(|ranked| RankedSet::of(&ranked.argument) == set);
        let points: Option<Vec<_>> =
            ranked.map(|ranked| Some((responses.strength(&ranked.argument)?, ranked.strength))).collect();
        Some(Correlation::pearson(&points?)?.r)
    };
    let variants = files::datasets(&repository.join("figure_data/figure_3_data.csv"))?;
    let mut figure3 = Vec::new();
    for (theirs, ours) in [
        ("gpt", "openai-gpt"),
        ("gpt2", "gpt2"),
        ("gpt2-medium", "gpt2-medium"),
        ("gpt2-large", "gpt2-large"),
        ("gpt2-xl", "gpt2-xl"),
    ] {
        let responses = variants
            .iter()
            .find(|dataset| dataset.name.ends_with(&format!("({theirs})")))
            .and_then(|dataset| dataset.responses());
        let fits = responses
            .and_then(|responses| fit(&responses, RankedSet::Specific).zip(fit(&responses, RankedSet::General)));
        let (specific, general) =
            fits.with_context(|| format!("figure_3_data.csv lacks some of {theirs}'s answers"))?;
        figure3.push(PublishedFit { model: ours.to_owned(), specific, general });
    }
    let what =
        "GPT-3's strengths for Table 1 and the 81 ranked arguments, and Figure 3's ten correlations as published.";
    let how = "Each strength is P(Yes) / (P(Yes) + P(No)) from the authors' recorded replies of text-davinci-001. Each correlation is Pearson's, between their stored values and people's strengths.";
    Ok(described(AuthorsModels { gpt3, figure3 }, [what, "Han, Ransom, Perfors and Kemp (2022).", how]))
}
