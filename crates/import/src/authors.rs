//! The layouts that only the authors' own files have.

use induction::names::squash;
use induction::text::lexicon;
use induction::text::lexicon::Entry;
use induction::{ANIMAL_CLASSES, Argument, Category, Metric, OSHERSON_MAMMALS, Representation, Similarities, Taxonomy};
use rustc_hash::FxHashMap;
use studies::dataset::Content;
use studies::{Item, Observations, Observed, Scale, Task};

use super::items::{Items, PairMeans};
use super::{Columns, Grid, ImportError, Imported, Row};
use crate::codebook::{Role, Shape};

/// Words that the authors' files cut short or misspell, after the lexicon has made them singular.
const SLIPS: [(&str, &str); 14] = [
    ("gee", "goose"),
    ("mic", "mouse"),
    ("wolve", "wolf"),
    ("foxe", "fox"),
    ("flie", "fly"),
    ("ostriche", "ostrich"),
    ("hippopotamuse", "hippopotamus"),
    ("rhinocerose", "rhinoceros"),
    ("flee", "flea"),
    ("tong", "tongs"),
    ("canon", "cannon"),
    ("mandarine", "mandarin"),
    ("golfing", "golf"),
    ("water cress", "watercress"),
];

/// The word that the authors meant, if `word` is one of their slips.
pub fn authors_name(word: &Category) -> Option<Category> {
    SLIPS.iter().find(|(slip, _)| *slip == word.name()).map(|(_, meant)| Category::known(meant))
}

/// Columns that only the authors' tables have. Their slips are corrected in no one else's.
pub(crate) fn is_authors_table(columns: &Columns) -> bool {
    columns.headed(&["rawapiresponse", "isosherson", "arg1premise1"]).is_some()
}

/// In the follow-up's first experiment, 0 favours the first argument and 5 the second.
pub(crate) fn preference_scale(columns: &Columns) -> Option<Scale> {
    Scale::new(5.0, 0.0)
        .ok()
        .filter(|_| columns.headed(&["isosherson"]).is_some() && columns.has(Role::StrongerPremises))
}

/// In its second, ratings become percentile ranks within each participant's block.
pub(crate) fn ranks_within_blocks(columns: &Columns) -> bool {
    columns.headed(&["lightcut"]).is_some() && columns.has(Role::Participant) && columns.has(Role::Block)
}

pub(crate) fn shape_of(grid: &Grid) -> Option<Shape> {
    let says = |caption: &str| {
        grid.rows_from(0).take(2).any(|row| row.cells().take(2).any(|cell| cell.len() < 40 && squash(cell) == caption))
    };
    if says("featureexemplarenglish") {
        Some(Shape::LeuvenFeatures)
    } else if says("exemplarenglish") {
        Some(Shape::LeuvenRatings)
    } else {
        grid.rows_from(0).all(|row| numbered_argument(&row).is_some()).then_some(Shape::OshersonNumbers)
    }
}

/// The files are Latin-1, so a letter outside ASCII arrives undecoded. No two labels differ only in one.
fn dutch_key(label: &str) -> String {
    label.chars().filter(char::is_ascii_alphanumeric).take(60).collect::<String>().to_lowercase()
}

/// Means over raters of the ratings from 1 to 20, over 20. Each grid is one rater in one domain.
pub fn leuven_ratings(name: &str, raters: &[&Grid]) -> Result<Imported, ImportError> {
    let all: Vec<&Entry> = lexicon::entries().iter().filter(|entry| !entry.dutch.is_empty()).collect();
    let keys: Vec<String> = all.iter().map(|entry| dutch_key(entry.dutch)).collect();
    let (mut means, mut is_rated, mut unusable) = (PairMeans::default(), vec![false; all.len()], 0);
    for grid in raters {
        let rows: Vec<Row> = grid.rows_from(2).collect();
        let first = rows.first().ok_or(ImportError::Empty)?;
        // Which label column is Dutch varies, and a domain's items always come in the same order.
        let lists = |start: usize, column| {
            rows.iter().enumerate().all(|(at, row)| keys.get(start + at) == Some(&dutch_key(row.cell(column))))
        };
        let start = (0..all.len()).find(|&start| lists(start, 0) || lists(start, 1));
        let start = start.ok_or_else(|| first.error("the Dutch labels are not those of a Leuven domain"))?;
        is_rated[start..start + rows.len()].fill(true);
        for (a, row) in rows.iter().enumerate() {
            for b in a + 1..rows.len() {
                match grid.numbers.read(row.cell(b + 2)).map_err(|cause| row.error(cause))? {
                    Some(rating) if (1.0..=20.0).contains(&rating) => drop(means.add(start + a, start + b, rating)),
                    _ => unusable += 1,
                }
            }
        }
    }
    let rated: Vec<usize> = (0..all.len()).filter(|&item| is_rated[item]).collect();
    let mut rows = Taxonomy::leuven().memberships();
    let class_rows = rows.split_off(all.len());
    let mut rows: Vec<_> = rated.iter().map(|&item| rows[item].clone()).collect();
    rows.extend(class_rows.into_iter().filter(|class| rated.iter().any(|&item| all[item].class == class.name.name())));
    let table = Similarities::from_fn(name, Taxonomy::new(rows)?, |a, b| Some(means.mean(rated[a], rated[b])? / 20.0));
    let notes = vec![format!(
        "Means of {} raters' files, over 20. {unusable} cells are not ratings from 1 to 20, and count as missing.",
        raters.len()
    )];
    Ok(Imported::one(name, Content::Similarities(table), notes))
}

/// Cosines of the feature counts. The columns are joined by position, since some labels are misspelt.
pub(crate) fn leuven_features(name: &str, grid: &Grid) -> Result<Imported, ImportError> {
    const LEADING_COLUMNS: usize = 3;
    let leuven = Taxonomy::leuven();
    let animals: Vec<&Category> =
        ANIMAL_CLASSES.iter().flat_map(|class| leuven.members_of(&Category::known(class))).collect();
    if grid.row(0).width() != LEADING_COLUMNS + animals.len() {
        return Err(grid
            .row(0)
            .error(format!("the Leuven feature table has {} animals after three leading columns", animals.len())));
    }
    let mut vectors: FxHashMap<&Category, Vec<f32>> = FxHashMap::default();
    for row in grid.rows_from(2) {
        for (at, animal) in animals.iter().enumerate() {
            let count = grid.numbers.read(row.cell(LEADING_COLUMNS + at)).map_err(|cause| row.error(cause))?;
            vectors
                .entry(animal)
                .or_default()
                .push(count.ok_or_else(|| row.error(format!("\"{animal}\" has no count")))? as f32);
        }
    }
    let table = Similarities::from_vectors(name, leuven.for_items(animals)?, Metric::Cosine, |item| {
        vectors.get(item).map(Vec::as_slice)
    });
    Ok(Imported::one(
        name,
        Content::Similarities(table),
        vec![format!("Cosines of {} feature counts.", grid.len().saturating_sub(2))],
    ))
}

fn numbered_argument(row: &Row) -> Option<([Category; 3], f64)> {
    let fields: Vec<&str> = row.cells().flat_map(str::split_whitespace).take(5).collect();
    let [a, b, c, strength] = fields[..] else { return None };
    let mammal = |number: &str| {
        OSHERSON_MAMMALS.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied().map(Category::known)
    };
    Some((
        [mammal(a)?, mammal(b)?, mammal(c)?],
        strength.parse().ok().filter(|strength| (0.0..=1.0).contains(strength))?,
    ))
}

/// Three numbered mammals and a strength. In the specific set the third is always the horse, and is the conclusion.
pub(crate) fn osherson_numbers(name: &str, grid: &Grid) -> Result<Imported, ImportError> {
    let read = |row: Row| {
        numbered_argument(&row).ok_or_else(|| row.error("expected three numbers from 1 to 10 and a strength"))
    };
    let rows: Vec<([Category; 3], f64)> = grid.rows_from(0).map(read).collect::<Result<_, _>>()?;
    let is_specific = rows.iter().all(|(mammals, _)| mammals[2].name() == "horse");
    let trial = |([a, b, c], strength): ([Category; 3], f64)| {
        let argument = if is_specific {
            Argument::new(vec![a, b], c)
        } else {
            Argument::new(vec![a, b, c], Category::known("mammal"))
        };
        Some(Observed::once(Item::single(&argument.ok()?), Some(strength)))
    };
    let trials: Vec<_> = rows.into_iter().filter_map(trial).collect();
    Ok(Imported::one(
        name,
        Content::Observations(Observations::new(Task::Rating, trials)),
        vec!["The numbers are Osherson's ten mammals.".to_owned()],
    ))
}

/// The authors' embeddings for Figures 2B and 2C, known by having the 12,288 dimensions of GPT-3's.
pub(crate) fn gpt3_representation(name: &str, items: &Items, vectors: &[Vec<f32>], metric: Metric) -> Option<Imported> {
    const GPT3_DIMENSIONS: usize = 12_288;
    if vectors.first()?.len() != GPT3_DIMENSIONS {
        return None;
    }
    let names = items.names.iter().map(|word| authors_name(word).unwrap_or_else(|| word.clone()));
    let by_name: FxHashMap<Category, &[f32]> = names.zip(vectors.iter().map(Vec::as_slice)).collect();
    let by_key: FxHashMap<String, &[f32]> =
        by_name.iter().map(|(word, vector)| (lexicon::lookup_key(word.name()), *vector)).collect();
    let vector_of =
        |word: &Category| by_name.get(word).or_else(|| by_key.get(&lexicon::lookup_key(word.name()))).copied();
    let absent = Representation::words().iter().filter(|word| vector_of(word).is_none()).count();
    let representation =
        Representation::from_vectors("text-davinci-001", None, "the authors' embeddings".to_owned(), metric, vector_of);
    let notes = vec![format!(
        "Taken as GPT-3's embeddings, since each has {GPT3_DIMENSIONS} numbers. {absent} of the Leuven and Osherson words have none, and stay missing."
    )];
    Some(Imported::one(name, Content::Representation(Box::new(representation)), notes))
}
