//! `cargo xtask features`: derives `public/data/features.json` from the tables beside this file, WordNet and the
//! everyday words.

mod agreement;
mod kind_words;
mod pooling;
mod written;

use std::path::PathBuf;

use anyhow::Context;
use induction::Category;
use induction::everyday::Everyday;
use induction::features::{FeatureTable, Features, Thing};
use induction::stored::{About, Stored};

use self::written::{Things, Written};
use crate::everyday::wordnet::WordNet;
use crate::files;

const LISTS: &str = "crates/xtask/src/features";
/// A word means the same in any two classes that lie under the same one of these.
const REALMS: [&[&str]; 3] = [&["animal"], &["plant", "fungus", "food"], &["object"]];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder with WordNet 3.0's data.noun, such as /usr/share/wordnet from Debian's wordnet-base
    #[arg(value_name = "WORDNET_DIR")]
    wordnet: PathBuf,
    /// Write nothing, and fail if features.json is out of date
    #[arg(long)]
    check: bool,
    /// The project's folder
    #[arg(long, default_value = ".", value_name = "DIR")]
    project: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (lists, data) = (args.project.join(LISTS), args.project.join("public/data"));
    anyhow::ensure!(lists.is_dir(), "{} is not the project's folder; pass --project", args.project.display());
    let things = Things::read(&String::from_utf8(files::read(&lists.join("things.txt"))?)?)?;
    let mut tables = Vec::new();
    for path in files::under(&lists.join("tables"), "txt")? {
        let text = String::from_utf8(files::read(&path)?)?;
        tables.push(Written::read(&text, &things).with_context(|| path.display().to_string())?);
    }
    let everyday = Everyday::from_json(&files::read(&data.join("everyday.json"))?)?;
    let rows = things.names.iter().zip(&things.classes).map(|(name, class)| thing(&everyday, name, class));
    let table = FeatureTable::new(rows.collect::<anyhow::Result<_>>()?, pooling::pooled(&tables))
        .map_err(anyhow::Error::msg)?;
    let features = Features {
        about: about(tables.len(), &table),
        agreement: agreement::with_leuven(&table),
        kind_words: kind_words::listed(&tables, &WordNet::read(&args.wordnet)?)?,
        table,
    };
    files::write_or_check(&data.join("features.json"), &features.to_json(), args.check)
}

/// A thing, with the classes in which `everyday` has another sense of its name.
fn thing(everyday: &Everyday, name: &Category, class: &Category) -> anyhow::Result<Thing> {
    let realm = |class| realm_of(everyday, class);
    let senses = everyday.words().filter(|listed| !listed.is_class && listed.word == name);
    let (same, others): (Vec<_>, Vec<_>) =
        senses.filter_map(|sense| sense.class).partition(|own| realm(own) == realm(class));
    anyhow::ensure!(!same.is_empty(), "everyday has no {name} among {}", class.plural());
    Ok(Thing { name: name.clone(), not_among: others.into_iter().cloned().collect() })
}

fn realm_of(everyday: &Everyday, class: &Category) -> Option<usize> {
    let own = REALMS.iter().position(|realm| realm.contains(&class.name()));
    let listed = everyday.words().find(|listed| listed.is_class && listed.word.name() == class.name())?;
    own.or_else(|| realm_of(everyday, listed.class?))
}

fn about(table_count: usize, table: &FeatureTable) -> About {
    About {
        what: format!(
            "{} features of {} things, and the words that tell a property's kind.",
            table.features().len(),
            table.things().len()
        ),
        whose:
            "The features and most of the words are model-labelled. The other words come from WordNet 3.0, copyright \
                2006 by Princeton University."
                .to_owned(),
        how: format!(
            "A language model wrote {table_count} tables, each from the list of things alone. Features that say the same \
             are joined: their degrees are averaged, and their weights are added."
        ),
    }
}
