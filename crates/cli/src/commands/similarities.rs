//! `sesamoid similarities`: a language model's ratings of similarity, as a table that `--similarity` reads.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::bail;
use figures::spreadsheet_safe;
use induction::{Category, Norms, Prompt, PromptName, Question, RepeatedRating, Taxonomy};
use workbench::ids::TableId;

use crate::asking::{Model, answers_each};
use crate::flags::{LANGUAGE_MODELS, RepeatsFlag, report_unused_without_a_service};
use crate::session::Session;
use crate::source::open_taxonomy;
use crate::{Usage, output, unused};

/// About twenty times what all the Leuven domains take.
const MAX_QUESTIONS: usize = 250_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Hugging Face id or folder, or a service's model with --service or --base-url
    #[arg(long, value_name = "M")]
    model: String,
    /// The things to rate: leuven, osherson, or a file of items and classes
    #[arg(long, value_name = "T", default_value = Norms::Leuven.name())]
    taxonomy: String,
    /// Rate the pairs within this class; may be repeated [default: within each Leuven domain, or all of a file's pairs]
    #[arg(long, value_name = "CLASS")]
    within: Vec<Category>,
    /// Send a service's requests without asking first
    #[arg(long, short)]
    yes: bool,
    #[command(flatten, next_help_heading = LANGUAGE_MODELS)]
    repeats: RepeatsFlag,
    #[command(flatten)]
    flags: relay::ModelFlags,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (mut session, repeats) = (Session::default(), args.repeats.at(&args.flags)?);
    report_unused_without_a_service(&args.flags);
    unused::report(&["rule"], "a rating has no Yes or No");
    let id = open_taxonomy(&mut session, &args.taxonomy, None)?;
    let taxonomy = session.get(|workbench| Ok(workbench.taxonomy(&id)?.clone()))?;
    let groups = groups(&taxonomy, &args.within, matches!(id, TableId::Norms(_)))?;
    let each = 2 * answers_each(repeats);
    let most: usize = groups.iter().map(|items| items.len() * items.len().saturating_sub(1) / 2 * each).sum();
    if !(1..=MAX_QUESTIONS).contains(&most) {
        bail!(Usage(format!(
            "that makes {most} questions, and there must be from 1 to {MAX_QUESTIONS}; choose classes with --within"
        )));
    }

    let pairs = pairs_in(&groups);
    let questions: Vec<Question> = pairs.iter().flat_map(|(one, other)| Question::of_similarity(one, other)).collect();
    let model = Model::open(args.flags.spec(&args.model))?;
    model.announce(&questions, repeats, args.yes)?;
    let ratings: Vec<_> = model.answer_each(&questions, repeats)?.chunks(each).map(RepeatedRating::of).collect();
    model.name_respondent(&Prompt::named(PromptName::Rating))?;
    output::print(&table(&pairs, &ratings)?)?;

    let unrated = ratings.iter().filter(|rating| rating.count() == 0).count();
    if unrated > 0 {
        say!("{unrated} of the {} pairs have no rating; the note column says why.", pairs.len());
    }
    Ok(if unrated > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The sets of items within which every pair is rated.
fn groups<'a>(taxonomy: &'a Taxonomy, within: &[Category], is_norms: bool) -> anyhow::Result<Vec<Vec<&'a Category>>> {
    if within.is_empty() && !is_norms {
        return Ok(vec![taxonomy.items().collect()]);
    }
    if within.is_empty() {
        let domains: BTreeSet<&Category> = taxonomy.items().filter_map(|item| taxonomy.class_of(item)).collect();
        return Ok(domains.into_iter().map(|domain| taxonomy.members_of(domain)).collect());
    }
    let members = |given: &Category| match taxonomy.classes().find(|class| class.name() == given.name()) {
        Some(class) => Ok(taxonomy.members_of(class)),
        None => {
            let names: Vec<&str> = taxonomy.classes().map(Category::name).take(30).collect();
            bail!(Usage(format!("the taxonomy has no class \"{given}\"; it has {}", names.join(", "))))
        }
    };
    within.iter().map(members).collect()
}

/// Each pair once, though two classes may share items.
fn pairs_in<'a>(groups: &[Vec<&'a Category>]) -> Vec<(&'a Category, &'a Category)> {
    let (mut pairs, mut seen) = (Vec::new(), BTreeSet::new());
    for items in groups {
        for (at, &one) in items.iter().enumerate() {
            let new =
                items[at + 1..].iter().filter(|&&other| one != other && seen.insert((one.min(other), one.max(other))));
            pairs.extend(new.map(|&other| (one, other)));
        }
    }
    pairs
}

fn table(pairs: &[(&Category, &Category)], ratings: &[RepeatedRating]) -> anyhow::Result<String> {
    let number = |value: Option<f64>| value.map(|value| format!("{value:.6}")).unwrap_or_default();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["item_1", "item_2", "similarity", "sd", "ratings", "note"])?;
    for ((one, other), rating) in pairs.iter().zip(ratings) {
        let numbers = [number(rating.score.strength()), number(rating.sd()), rating.count().to_string()];
        let cells = [one.name().to_owned(), other.name().to_owned()].into_iter().chain(numbers);
        writer.write_record(
            cells.chain([rating.note().unwrap_or_default()]).map(|cell| spreadsheet_safe(&cell).into_owned()),
        )?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
