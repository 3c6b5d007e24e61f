//! `cargo xtask everyday`: derives `public/data/everyday.json` from the two lists beside this file, WordNet, an embedding
//! model and the Leuven ratings. With `--answers` it records a language model on common animals instead.

mod across;
mod answers;
mod cues;
mod estimator;
mod file;
mod lists;
mod members;
mod real_words;
mod within;
pub mod wordnet;

use std::path::{Path, PathBuf};

use induction::everyday::Everyday;
use induction::stored::{About, Stored};
use workbench::Answerer;

use self::cues::Described;
use self::file::File;
use self::lists::Lists;
use self::wordnet::WordNet;
use crate::files;
use crate::model::Model;

const EMBEDDING_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const LISTS: &str = "crates/xtask/src/everyday";
const FILE: &str = "public/data/everyday.json";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder with WordNet 3.0's data.noun, such as /usr/share/wordnet from Debian's wordnet-base
    #[arg(value_name = "WORDNET_DIR", required_unless_present = "answers")]
    wordnet: Option<PathBuf>,
    /// Record GPT-2 on some 15,000 arguments about the commonest animals, in public/data/answers
    #[arg(long, conflicts_with_all = ["wordnet", "check"])]
    answers: bool,
    /// With --answers, record SmolLM2-1.7B-Instruct on the rated mammals and birds instead
    #[arg(long, requires = "answers", conflicts_with_all = ["wordnet", "check"])]
    stand_in: bool,
    /// Write nothing, and fail if everyday.json is out of date
    #[arg(long)]
    check: bool,
    /// The project's folder
    #[arg(long, default_value = ".", value_name = "DIR")]
    project: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (lists, path) = (args.project.join(LISTS), args.project.join(FILE));
    anyhow::ensure!(lists.is_dir(), "{} is not the project's folder; pass --project", args.project.display());
    let whose = if args.stand_in { Answerer::StandIn } else { Answerer::Gpt2 };
    let Some(wordnet) = &args.wordnet else { return answers::record(whose, &path) };
    let everyday = derive(&lists, wordnet)?;
    if args.check {
        file::check(&path, &everyday.to_json())?;
    } else {
        files::write(&path, everyday.to_json())?;
    }
    eprintln!("{} {}", if args.check { "Up to date:" } else { "Wrote" }, path.display());
    Ok(())
}

fn derive(lists: &Path, wordnet: &Path) -> anyhow::Result<Everyday> {
    let wordnet = WordNet::read(wordnet)?;
    let lists = Lists::read(lists, &wordnet)?;
    let (described, revision) = Described::all(&lists, &Model::open(EMBEDDING_MODEL)?)?;
    let within = within::similarities(&lists, &described, &wordnet)?;
    let across = across::calibrated(&lists, &described)?;
    let mut file = File::new(about(revision.as_deref()), &lists, within, across);
    file.span_classes(&lists)?;
    // Which real words could be taken for slips depends on the finished vocabulary.
    file.real_words = real_words::listed(&wordnet, &file.opened()?)?;
    file.opened()
}

fn about(revision: Option<&str>) -> About {
    About {
        what: "everyday: the Leuven ratings where they exist, and estimates on their scale for any other two of some \
               thousands of common nouns."
            .to_owned(),
        whose: format!(
            "De Deyne, Verheyen, Ameel, Vanpaemel, Dry, Voorspoels and Storms (2008), and their participants. WordNet \
             3.0, copyright 2006 by Princeton University. The Sentence Transformers project's {EMBEDDING_MODEL}, \
             revision {}. The choice of words, their classes and their traits are model-labelled.",
            revision.unwrap_or("unknown")
        ),
        how: "A word's name, definition, place in WordNet and traits find the rated members of its class that it is \
              like, and it borrows their ratings. In a class with no ratings the text alone decides. Across classes, \
              cosines of feature counts and of embeddings are calibrated to the ratings."
            .to_owned(),
    }
}
