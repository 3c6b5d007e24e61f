//! A design as the lines of text that its link packs. A study's number is their checksum, so they must never change.
//!
//! Fields are parted by tabs. The first line has the title, the task, the property, the consent text and whether
//! similarities are rated. A condition is `#`, its name and its instructions, and each of its items follows as a label and
//! one or two arguments. An argument is its premises, conclusion, negative premises and property, parted by commas.
//!
//! Version 2 adds lines that start with a sign, so a design that needs none keeps its text and its number. After an item,
//! `~` gives one argument's place, its things' wordings and its typed sentences. `@` gives the people expected, and `<` a
//! thing and its class. A record separator stands for a line break inside a field.

use std::str::FromStr;

use induction::stored::{FormatError, Stored};
use induction::{Argument, Category, Context, Stimulus};
use studies::design::Design;
use studies::{Condition, Item};

use super::packing::{CHECKSUM, LinkError, pack_as, unpack};

/// More than the fullest study takes.
const MAX_LINES: usize = 1_000;
const LINE_BREAK: &str = "\u{1e}";

fn line(fields: &[String]) -> String {
    let on_one_line = |field: &String| field.split_whitespace().collect::<Vec<_>>().join(" ");
    fields.iter().map(on_one_line).collect::<Vec<_>>().join("\t").trim_end_matches('\t').to_owned()
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn argument_text(argument: &Argument) -> String {
    let list = |words: &[Category]| words.iter().map(Category::key).collect::<Vec<_>>().join("+");
    let mut text = format!("{},{}", list(argument.premises()), argument.conclusion().key());
    if !argument.lacking().is_empty() || argument.property().is_some() {
        text += &format!(",{},{}", list(argument.lacking()), or_empty(argument.property()));
    }
    text
}

fn lines_of(text: Option<&Context>) -> String {
    or_empty(text).replace('\n', LINE_BREAK)
}

/// The fields of an argument's `~` line, if it needs one.
fn wording_fields(place: usize, argument: &Argument) -> Option<Vec<String>> {
    let worded: Vec<String> =
        argument.categories().filter(|word| word.has_own_wording()).cloned().map(String::from).collect();
    let is_needed = !worded.is_empty() || !argument.sentences().is_empty();
    is_needed.then(|| [&["~".to_owned(), place.to_string(), worded.join("+")], argument.sentences()].concat())
}

fn read_wording(item: &mut Item, place: &str, worded: &str, sentences: &str) -> Option<()> {
    let argument = match (&mut item.stimulus, place) {
        (Stimulus::Single(argument), "0") => argument,
        (Stimulus::Pair(pair), "0") => &mut pair.stronger,
        (Stimulus::Pair(pair), "1") => &mut pair.weaker,
        _ => return None,
    };
    let worded: Vec<Category> =
        worded.split_terminator('+').map(|word| word.to_owned().try_into().ok()).collect::<Option<_>>()?;
    let reworded = argument.map(|word| worded.iter().find(|worded| *worded == word).unwrap_or(word).clone());
    *argument = reworded.with_sentences(sentences.split('\t').map(str::to_owned).collect()).ok()?;
    Some(())
}

/// The outer `None` is for text that cannot be read.
fn optional<T: FromStr>(field: &str) -> Option<Option<T>> {
    if field.is_empty() { Some(None) } else { field.parse().ok().map(Some) }
}

fn fields<const COUNT: usize>(text: &str, separator: char) -> [&str; COUNT] {
    let mut found = text.splitn(COUNT, separator);
    std::array::from_fn(|_| found.next().unwrap_or_default())
}

fn read_argument(text: &str) -> Option<Argument> {
    let [premises, conclusion, lacking, property] = fields(text, ',');
    let list = |text: &str| text.split_terminator('+').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    let argument = Argument::with_lacking(list(premises)?, list(lacking)?, conclusion.parse().ok()?).ok()?;
    Some(argument.with_property(optional(property)?))
}

fn read_design(text: &str) -> Option<Design> {
    let mut lines = text.split('\n');
    let [title, task, property, consent, similarities] = fields(lines.next()?, '\t');
    let mut conditions: Vec<Condition> = Vec::new();
    let (mut people, mut classes) = (None, Vec::new());
    for line in lines.by_ref().take(MAX_LINES) {
        match fields(line, '\t') {
            ["#", name, instructions, ""] => {
                conditions.push(Condition::new(name, optional(&instructions.replace(LINE_BREAK, "\n"))?, Vec::new()))
            }
            ["", label, argument, weaker] => {
                let weaker = if weaker.is_empty() { None } else { Some(read_argument(weaker)?) };
                let stimulus = Stimulus::of(read_argument(argument)?, weaker);
                conditions.last_mut()?.items.push(Item::new(stimulus, optional(label)?));
            }
            ["~", place, worded, sentences] => {
                read_wording(conditions.last_mut()?.items.last_mut()?, place, worded, sentences)?
            }
            ["@", count, "", ""] => people = Some(count.parse().ok()?),
            ["<", thing, class, ""] => classes.push((thing.parse().ok()?, class.parse().ok()?)),
            _ => return None,
        }
    }
    let design = Design {
        property: optional(property)?,
        consent: optional(&consent.replace(LINE_BREAK, "\n"))?,
        people,
        classes,
        rates_similarities: !similarities.is_empty(),
        ..Design::new(title, task.parse().ok()?, conditions)
    };
    lines.next().is_none().then_some(design)
}

fn text_of(design: &Design) -> String {
    let mut lines = vec![line(&[
        design.title.clone(),
        design.task.to_string(),
        or_empty(design.property.as_ref()),
        lines_of(design.consent.as_ref()),
        or_empty(design.rates_similarities.then_some(1)),
    ])];
    for condition in &design.conditions {
        lines.push(line(&["#".to_owned(), condition.name.clone(), lines_of(condition.instructions.as_ref())]));
        for item in &condition.items {
            let mut fields = vec![String::new(), or_empty(item.label.as_ref())];
            fields.extend(item.stimulus.arguments().map(argument_text));
            lines.push(line(&fields));
            let wordings = item.stimulus.arguments().enumerate().filter_map(|(place, one)| wording_fields(place, one));
            lines.extend(wordings.map(|fields| line(&fields)));
        }
    }
    lines.extend(design.people.map(|people| format!("@\t{people}")));
    lines.extend(design.classes.iter().map(|(thing, class)| format!("<\t{}\t{}", thing.key(), class.key())));
    lines.join("\n")
}

/// A design as links and result codes know it.
pub trait DesignLink: Sized {
    /// The value of `study` in its link.
    fn to_link(&self) -> String;

    /// Reads that value. The design may be unfinished.
    fn from_link(packed: &str) -> Result<Self, LinkError>;

    /// Reads a file, and refuses one that holds more than its link could.
    fn from_file(bytes: &[u8]) -> Result<Self, FormatError>;

    /// Its number in result codes, which any edit changes. It is never 0.
    fn id(&self) -> u32;
}

impl DesignLink for Design {
    fn to_link(&self) -> String {
        pack_as(self.version_needed(), &text_of(self))
    }

    fn from_link(packed: &str) -> Result<Self, LinkError> {
        read_design(&unpack(packed)?).ok_or(LinkError::Damaged)
    }

    fn from_file(bytes: &[u8]) -> Result<Self, FormatError> {
        let design = Self::from_json(bytes)?;
        let cause = match read_design(&text_of(&design)) {
            _ if design.arguments().any(|argument| argument.context().is_some()) => {
                "an item has a context; a condition's instructions are the context".to_owned()
            }
            Some(design) => return Ok(design),
            None => format!("it has over {MAX_LINES} conditions and items"),
        };
        Err(FormatError::Malformed { expected: Self::FORMAT, cause })
    }

    fn id(&self) -> u32 {
        CHECKSUM.checksum(text_of(self).as_bytes()).max(1)
    }
}
