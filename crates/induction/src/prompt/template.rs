//! Fills a prompt's template, and keeps its grammar right for a negative premise or a property with its own verb.

use crate::argument::framing::is_auxiliary;
use crate::{Argument, Category};

/// A template's words around the property, and the placeholders that take their place.
const INFLECTIONS: [(&str, &str); 4] = [
    ("to have {property}", "to {infinitive}"),
    ("do {conclusion} have {property}", "{auxiliary} {conclusion} {after_auxiliary}"),
    ("remises} have {property}", "remises_having} {predicate}{but_others_do_not}"),
    ("have {property}", "{predicate}"),
];

pub struct Filling<'a> {
    /// What is said of the premises of an argument that has no property of its own.
    pub default_predicate: &'a str,
    /// Whether the whole template has a place for the property.
    pub names_property: bool,
}

impl Filling<'_> {
    /// A line that has `{other_premises}` is about `second`. A cover story goes before the line with its premises.
    pub fn fill(&self, template: &str, first: &Argument, second: &Argument) -> String {
        let (mut text, mut told) = (String::new(), String::new());
        for line in template.split_inclusive('\n') {
            let lower = line.to_lowercase();
            let argument = if lower.contains("{other_premises}") { second } else { first };
            let preface = self.preface(argument);
            if (lower.contains("premises}") || lower.contains("{list}")) && preface != told {
                text += &preface;
                told = preface;
            }
            let inflected = INFLECTIONS.iter().fold(line.to_owned(), |line, (plain, new)| line.replace(plain, new));
            // One pass, so that a user's text which looks like a placeholder stays text.
            for (literal, placeholder) in pieces(&inflected) {
                text += literal;
                let Some(name) = placeholder else { continue };
                let value = self.value(name, argument);
                text += &if name.starts_with(char::is_uppercase) { capitalise(&value) } else { value };
            }
        }
        text
    }

    /// The lines for what the template has no place for.
    fn preface(&self, argument: &Argument) -> String {
        let mut preface = argument.context().map(|context| format!("{context}\n")).unwrap_or_default();
        if let Some(property) = argument.property().filter(|_| !self.names_property) {
            preface += &format!("Some things {}.\n", property.predicate());
        }
        preface
    }

    fn value(&self, placeholder: &str, argument: &Argument) -> String {
        let predicate = argument.property().map_or(self.default_predicate, |property| property.predicate());
        let (auxiliary, after_auxiliary) = match predicate.split_once(' ') {
            Some((verb, rest)) if is_auxiliary(verb) => (verb, rest),
            _ => ("do", predicate),
        };
        let listed = || argument.premises().iter().map(Category::phrase).collect::<Vec<_>>().join(", ");
        let name = placeholder.to_lowercase();
        match (name.trim_start_matches("other_"), argument.lacking_phrase()) {
            ("premises", Some(lacking)) => format!("{} but not {lacking}", argument.premise_phrase()),
            ("premises" | "premises_having", _) => argument.premise_phrase(),
            ("list", Some(lacking)) => format!("not {lacking}, but {}", listed()),
            ("list", None) => listed(),
            ("but_others_do_not", Some(lacking)) if auxiliary == "can" => format!(" but {lacking} cannot"),
            ("but_others_do_not", Some(lacking)) => format!(" but {lacking} {auxiliary} not"),
            ("but_others_do_not", None) => String::new(),
            ("conclusion", _) => argument.conclusion().phrase(),
            ("property", _) => predicate.strip_prefix("have ").unwrap_or(predicate).to_owned(),
            ("predicate", _) => predicate.to_owned(),
            ("auxiliary", _) => auxiliary.to_owned(),
            ("infinitive", _) if auxiliary == "can" => format!("be able to {after_auxiliary}"),
            ("infinitive", _) if auxiliary == "are" => format!("be {after_auxiliary}"),
            ("infinitive" | "after_auxiliary", _) => after_auxiliary.to_owned(),
            _ => format!("{{{placeholder}}}"),
        }
    }
}

/// The template as literal text, each followed by at most one placeholder's name.
pub(crate) fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    template.split_inclusive('}').map(move |piece| {
        match piece.strip_suffix('}').and_then(|open| open.rsplit_once('{')) {
            Some((literal, name)) if is_name(name) => (literal, Some(name)),
            _ => (piece, None),
        }
    })
}

/// `text` with its first letter in upper case.
pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
