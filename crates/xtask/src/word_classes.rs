//! Derives `public/data/word-classes.json`, which the sentence reader uses, from WordNet and the everyday words.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Context;
use induction::everyday::Everyday;
use induction::stored::{About, Stored};
use induction::text::lexicon;
use induction::text::word_classes::{Tag, WordList};

use crate::files;

const FILE: &str = "public/data/word-classes.json";
const EVERYDAY: &str = "public/data/everyday.json";

/// The shares of a word's uses above which it is sometimes, and mostly, a verb.
const SOMETIMES: f64 = 0.15;
const MOSTLY: f64 = 0.45;
/// A noun that is plural less often than this, in WordNet's definitions and examples, is not counted.
const COUNTED: f64 = 0.2;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder with WordNet 3.0's data.noun, such as /usr/share/wordnet from Debian's wordnet-base
    #[arg(value_name = "WORDNET_DIR")]
    wordnet: PathBuf,
    /// Write nothing, and fail if word-classes.json is out of date
    #[arg(long)]
    check: bool,
    /// The project's folder
    #[arg(long, default_value = ".", value_name = "DIR")]
    project: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

/// One word as one part of speech.
#[derive(Default)]
struct Usage {
    /// The lexicographers' file of each sense, commonest first. Senses that need a capital are left out.
    files: Vec<u8>,
    /// How often it was met in the texts that WordNet's makers tagged.
    tagged: usize,
}

struct Dictionary {
    usages: HashMap<(String, Part), Usage>,
    /// How often each spelling occurs in definitions and examples.
    spellings: HashMap<String, usize>,
}

fn lines(folder: &Path, file: &str) -> anyhow::Result<Vec<String>> {
    let text = String::from_utf8(files::read(&folder.join(file))?)?;
    // The licence that heads a file is indented.
    Ok(text.lines().filter(|line| !line.starts_with(' ')).map(str::to_owned).collect())
}

impl Dictionary {
    fn read(folder: &Path) -> anyhow::Result<Self> {
        let mut dictionary = Self { usages: HashMap::new(), spellings: HashMap::new() };
        for (part, name) in
            [(Part::Noun, "noun"), (Part::Verb, "verb"), (Part::Adjective, "adj"), (Part::Adverb, "adv")]
        {
            let (data, index) = (lines(folder, &format!("data.{name}"))?, lines(folder, &format!("index.{name}"))?);
            dictionary.add(part, &data, &index).with_context(|| format!("data.{name} is not laid out as WordNet's"))?;
        }
        for line in lines(folder, "cntlist.rev")? {
            dictionary.add_count(&line).context("cntlist.rev is not laid out as WordNet's")?;
        }
        Ok(dictionary)
    }

    fn add(&mut self, part: Part, data: &[String], index: &[String]) -> Option<()> {
        let mut senses: HashMap<&str, (u8, Vec<&str>)> = HashMap::new();
        for line in data {
            let (head, gloss) = line.split_once('|')?;
            let fields: Vec<&str> = head.split(' ').collect();
            let count = usize::from_str_radix(fields.get(3)?, 16).ok()?;
            let words = fields[4..].iter().step_by(2).take(count).filter_map(|word| word.split('(').next());
            senses.insert(fields[0], (fields[1].parse().ok()?, words.collect()));
            for spelling in gloss.split(|c: char| !c.is_alphabetic()) {
                *self.spellings.entry(spelling.to_owned()).or_default() += 1;
            }
        }
        for line in index {
            let fields: Vec<&str> = line.split_whitespace().collect();
            let first = fields.len().checked_sub(fields.get(2)?.parse().ok()?)?;
            let mut usage = Usage::default();
            for offset in &fields[first..] {
                let (file, words) = senses.get(offset)?;
                usage.files.extend(words.contains(&fields[0]).then_some(file));
            }
            if !usage.files.is_empty() {
                self.usages.insert((fields[0].replace('_', " "), part), usage);
            }
        }
        Some(())
    }

    /// Reads `dog%1:05:00:: 1 42`: a sense of the noun was met 42 times.
    fn add_count(&mut self, line: &str) -> Option<()> {
        let (word, rest) = line.split_once('%')?;
        let part = match rest.chars().next()? {
            '1' => Part::Noun,
            '2' => Part::Verb,
            '4' => Part::Adverb,
            _ => Part::Adjective,
        };
        let count: usize = rest.rsplit(' ').next()?.parse().ok()?;
        if let Some(usage) = self.usages.get_mut(&(word.replace('_', " "), part)) {
            usage.tagged += count;
        }
        Some(())
    }

    fn usage(&self, word: &str, part: Part) -> Option<&Usage> {
        self.usages.get(&(word.to_owned(), part))
    }

    fn weight(&self, word: &str, part: Part) -> f64 {
        self.usage(word, part).map_or(0.0, |usage| (usage.tagged + usage.files.len()) as f64)
    }

    fn frequency(&self, spelling: &str) -> usize {
        self.spellings.get(spelling).copied().unwrap_or(0)
    }

    fn is_counted(&self, noun: &str) -> bool {
        let head = noun.rsplit(' ').next().unwrap_or(noun);
        let (singular, plural) = (self.frequency(head), self.frequency(&lexicon::plural(head)));
        lexicon::plural(head) != head && plural as f64 > COUNTED * (singular + plural) as f64
    }

    /// Whether a student might type it. The page loads the file, so the rest are left out.
    fn is_wanted(&self, word: &str, part: Part, usage: &Usage) -> bool {
        if !word.chars().all(|c| c.is_ascii_lowercase() || c == ' ') || word.len() < 2 {
            return false;
        }
        let sort = sort_of(usage.files[0]);
        if word.contains(' ') {
            return part == Part::Noun && word.contains(" and ") && sort == Some(Tag::Food);
        }
        let is_concrete = part == Part::Noun && matches!(sort, Some(Tag::Animal | Tag::Food));
        let stem = word.trim_end_matches('e');
        let forms = [format!("{word}s"), format!("{stem}ed"), format!("{stem}ing")];
        let inflected = forms.iter().filter(|_| part == Part::Verb).map(|form| self.frequency(form)).sum::<usize>();
        usage.tagged > 1 || self.frequency(word) + inflected > 5 || (is_concrete && word.len() <= 10)
    }
}

/// What sort of thing one of WordNet's lexicographers' files holds.
fn sort_of(file: u8) -> Option<Tag> {
    match file {
        5 => Some(Tag::Animal),
        6 => Some(Tag::Artefact),
        8 => Some(Tag::Body),
        13 | 20 => Some(Tag::Food),
        18 => Some(Tag::Person),
        27 => Some(Tag::Substance),
        _ => None,
    }
}

/// Acts, attributes, knowledge, feelings, foods, phenomena, processes, states and substances.
fn may_be_mass(file: u8) -> bool {
    matches!(file, 4 | 7 | 9 | 12 | 13 | 19 | 22 | 26 | 27)
}

/// Each everyday name, with all the classes above any of its senses.
fn everyday_classes(everyday: &Everyday) -> BTreeMap<&str, BTreeSet<&str>> {
    let classes = everyday.words().filter(|listing| listing.is_class);
    let parents: HashMap<&str, &str> = classes.filter_map(|it| Some((it.word.name(), it.class?.name()))).collect();
    let mut above: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for listing in everyday.words() {
        let lowest = if listing.is_class { Some(listing.word) } else { listing.class };
        for name in listing.other_names.iter().chain([listing.word]) {
            let lineage = std::iter::successors(lowest.map(|class| class.name()), |class| parents.get(class).copied());
            above.entry(name.name()).or_default().extend(lineage);
        }
    }
    above
}

fn noun_tags(word: &str, dictionary: &Dictionary, classes: &BTreeSet<&str>) -> BTreeSet<Tag> {
    let first_file = dictionary.usage(word, Part::Noun).map(|usage| usage.files[0]);
    let is_among = |names: &[&str]| names.iter().any(|name| classes.contains(name));
    let mut tags = BTreeSet::from([Tag::Noun]);
    for (names, tag) in [
        (&["animal"][..], Tag::Animal),
        (&["food", "plant"], Tag::Food),
        (&["object"], Tag::Artefact),
        (&["material"], Tag::Substance),
        (&["profession", "relative"], Tag::Person),
        (&["body part"], Tag::Body),
        (&["sport", "game"], Tag::Sport),
    ] {
        tags.extend(is_among(names).then_some(tag));
    }
    if classes.is_empty() {
        tags.extend(first_file.and_then(sort_of));
    }
    let is_thing = is_among(&["animal", "object", "fruit", "vegetable", "nut", "profession"]);
    let seems_mass = first_file.is_some_and(may_be_mass) && !dictionary.is_counted(word) && !is_thing;
    let has_no_plural = lexicon::plural(word) == word && !tags.contains(&Tag::Animal);
    let is_worn = word.ends_with('s') && tags.contains(&Tag::Artefact);
    let is_played = is_among(&["sport", "game", "school subject"]) && !tags.contains(&Tag::Animal);
    if seems_mass || (has_no_plural && !is_worn) || is_played {
        tags.insert(Tag::Mass);
    }
    tags
}

fn tags(word: &str, dictionary: &Dictionary, classes: &BTreeSet<&str>) -> BTreeSet<Tag> {
    let [noun, verb, adjective, adverb] =
        [Part::Noun, Part::Verb, Part::Adjective, Part::Adverb].map(|part| dictionary.weight(word, part));
    let mut tags = BTreeSet::new();
    if noun > 0.0 || !classes.is_empty() {
        tags = noun_tags(word, dictionary, classes);
    }
    let all = noun + verb + adjective + adverb;
    if verb > 0.0 {
        tags.insert(match verb / all {
            MOSTLY.. => Tag::Verb,
            SOMETIMES.. => Tag::SometimesVerb,
            _ => Tag::RarelyVerb,
        });
    }
    tags.extend((adjective > SOMETIMES * all).then_some(Tag::Adjective));
    tags.extend((adverb > MOSTLY * all).then_some(Tag::Adverb));
    tags
}

fn derive(folder: &Path, everyday: &Everyday) -> anyhow::Result<WordList> {
    let (dictionary, classes) = (Dictionary::read(folder)?, everyday_classes(everyday));
    let mut words: BTreeSet<&str> = classes.keys().copied().collect();
    for ((word, part), usage) in &dictionary.usages {
        words.extend(dictionary.is_wanted(word, *part, usage).then_some(word.as_str()));
    }
    let mut groups: BTreeMap<BTreeSet<Tag>, Vec<&str>> = BTreeMap::new();
    for &word in &words {
        let tags = tags(word, &dictionary, classes.get(word).unwrap_or(&BTreeSet::new()));
        groups.entry(tags).or_default().push(word);
    }
    let mut irregular = Vec::new();
    for line in lines(folder, "verb.exc")? {
        let mut forms = line.split(' ');
        if let (Some(form), Some(base)) = (forms.next(), forms.next())
            && words.contains(base)
            && form != base
            && !form.ends_with("ing")
        {
            irregular.push(format!("{form}:{base}"));
        }
    }
    Ok(WordList {
        about: About {
            what: "The word classes of common English words, and the irregular forms of verbs.".to_owned(),
            whose: "WordNet 3.0, copyright 2006 by Princeton University.".to_owned(),
            how: "A word's classes follow its senses and its counts in WordNet's tagged texts. A noun's sort follows \
                  its everyday class, or else its first sense. A mass noun is one of the sorts that can be, and is \
                  seldom plural in WordNet's definitions."
                .to_owned(),
        },
        groups: groups.into_iter().map(|(tags, words)| (tags.into_iter().collect(), words.join(","))).collect(),
        irregular: irregular.join(","),
    })
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let everyday = Everyday::from_json(&files::read(&args.project.join(EVERYDAY))?)?;
    files::write_or_check(&args.project.join(FILE), &derive(&args.wordnet, &everyday)?.to_json(), args.check)
}
