//! Fills a prompt's template with an author's words, and keeps its grammar right.

use crate::argument::agreement::{self, capitalise, decapitalise, is_auxiliary, is_past, is_simple, singular_verb};
use crate::argument::lines::{THEREFORE, subject};
use crate::argument::wording::{Number, Sort};
use crate::{Argument, Category, Line, Property, list_in_words};

/// A template's words around the property, and the placeholders that take their place.
const INFLECTIONS: [(&str, &str); 7] = [
    ("some animals have been discovered to have {property}", "{animals_discovered}"),
    ("some things have been discovered to have {property}", "{things_discovered}"),
    ("to have {property}", "to {infinitive}"),
    ("do {conclusion} have {property}", "{question}"),
    ("remises} have {property}", "remises_said}"),
    ("onclusion} have {property}", "onclusion_said}"),
    ("have {property}", "{predicate}"),
];

pub struct Filling<'a> {
    /// What is said of the premises of an argument that has no property of its own.
    pub default_property: &'a Property,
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
            let said = Said { argument, property: argument.property().unwrap_or(self.default_property) };
            let preface = self.preface(&said);
            if (lower.contains("premises}") || lower.contains("{list}")) && preface != told {
                text += &preface;
                told = preface;
            }
            let inflected = INFLECTIONS.iter().fold(line.to_owned(), |line, (plain, new)| line.replace(plain, new));
            // One pass, so that a user's text which looks like a placeholder stays text.
            for (literal, placeholder) in pieces(&inflected) {
                text += literal;
                let Some(name) = placeholder else { continue };
                let value = said.value(name);
                let has_own_case = value.split(' ').next().is_some_and(|first| first.contains(char::is_uppercase));
                text += &if name.starts_with(char::is_uppercase) && !has_own_case { capitalise(&value) } else { value };
            }
        }
        text
    }

    /// The lines for what the template has no place for.
    fn preface(&self, said: &Said) -> String {
        let mut preface = said.argument.context().map(|context| format!("{context}\n")).unwrap_or_default();
        if said.argument.property().is_some() && !self.names_property {
            preface += &format!("{}.\n", capitalise(&said.of("some things", Number::Plural)));
        }
        preface
    }
}

/// An argument with the property that it is asked about.
struct Said<'a> {
    argument: &'a Argument,
    property: &'a Property,
}

impl Said<'_> {
    fn of(&self, things: &str, number: Number) -> String {
        let (before, after) = self.property.around(number);
        format!("{before}{things}{after}")
    }

    /// The verb that a question or a denial repeats, and the words after it. `None` if that takes more grammar.
    fn auxiliary(&self) -> Option<(&str, &str)> {
        let predicate = self.property.predicate();
        let (verb, rest) = predicate.split_once(' ').unwrap_or((predicate, ""));
        match verb {
            _ if self.property.is_new_in_form() || !is_simple(verb) => None,
            _ if is_auxiliary(verb) && !rest.is_empty() => Some((verb, rest)),
            _ => Some(("do", predicate)),
        }
    }

    /// The lines as clauses, if the author has typed over any.
    fn typed_clauses(&self) -> Option<Vec<String>> {
        if self.argument.sentences().is_empty() {
            return None;
        }
        let names = self
            .argument
            .categories()
            .filter(|word| word.sort() == Sort::Name || word.plural().starts_with(char::is_uppercase));
        let names: Vec<String> = names.map(Category::plural).chain(["I ", "I'", "I’"].map(str::to_owned)).collect();
        let clause = |line: &Line| {
            let text = line.text();
            let bare = text.strip_prefix(THEREFORE).or_else(|| text.strip_prefix("Therefore ")).unwrap_or(&text);
            let bare = bare.trim_end_matches('.');
            if names.iter().any(|name| bare.starts_with(name)) { bare.to_owned() } else { decapitalise(bare) }
        };
        Some(self.argument.clone().with_property(Some(self.property.clone())).lines().iter().map(clause).collect())
    }

    fn premises(&self) -> String {
        let count = self.argument.premises().len();
        if let Some(clauses) = self.typed_clauses() {
            let denial = clauses[count..clauses.len() - 1].iter().map(|denial| format!(", but {denial}"));
            return list_in_words(&clauses[..count]) + &denial.collect::<String>();
        }
        let (things, number) = subject(self.argument.premises());
        let denial = match (self.argument.lacking_subject(), self.auxiliary()) {
            (None, _) => String::new(),
            (Some((lacking, _)), None) => format!(", but that is not true of {lacking}"),
            (Some((lacking, _)), Some(("can", _))) => format!(" but {lacking} cannot"),
            (Some((lacking, number)), Some((auxiliary, _))) => {
                format!(" but {lacking} {} not", agreeing(auxiliary, number))
            }
        };
        self.of(&things, number) + &denial
    }

    fn conclusion(&self) -> String {
        let (typed, word) = (self.typed_clauses().and_then(|mut clauses| clauses.pop()), self.argument.conclusion());
        typed.unwrap_or_else(|| self.of(&word.written(), word.number()))
    }

    fn question(&self) -> String {
        let (word, is_ours) = (self.argument.conclusion(), self.argument.sentences().is_empty());
        match (self.auxiliary().filter(|_| is_ours), word.number()) {
            (Some(("are", _)), Number::Singular) => {
                let singular = agreement::of_one(self.property.predicate());
                format!("is {} {}", word.written(), singular.trim_start_matches("is "))
            }
            (Some((auxiliary, rest)), number) => format!("{} {} {rest}", agreeing(auxiliary, number), word.written()),
            (None, _) => format!("is it true that {}", self.conclusion()),
        }
    }

    fn infinitive(&self) -> String {
        let predicate = self.property.predicate();
        match self.auxiliary() {
            Some(("can", rest)) => format!("be able to {rest}"),
            Some(("are", rest)) => format!("be {rest}"),
            Some((_, rest)) => rest.to_owned(),
            None if predicate.split(' ').next().is_some_and(is_past) => format!("have {predicate}"),
            None => format!("be such that {}", self.of("they", Number::Plural)),
        }
    }

    fn discovery(&self, some: &str) -> String {
        match self.auxiliary() {
            Some(_) => format!("{some} have been discovered to {}", self.infinitive()),
            None => format!("it has been discovered that {}", self.of(some, Number::Plural)),
        }
    }

    fn value(&self, placeholder: &str) -> String {
        let (argument, predicate) = (self.argument, self.property.predicate());
        let listed = || argument.premises().iter().map(Category::written).collect::<Vec<_>>().join(", ");
        let name = placeholder.to_lowercase();
        match (name.trim_start_matches("other_"), argument.lacking_subject()) {
            ("premises", Some((lacking, _))) => format!("{} but not {lacking}", subject(argument.premises()).0),
            ("premises", None) => subject(argument.premises()).0,
            ("premises_said", _) => self.premises(),
            ("list", Some((lacking, _))) => format!("not {lacking}, but {}", listed()),
            ("list", None) => listed(),
            ("conclusion", _) => argument.conclusion().written(),
            ("conclusion_said", _) => self.conclusion(),
            ("question", _) => self.question(),
            ("property", _) => predicate.strip_prefix("have ").unwrap_or(predicate).to_owned(),
            ("predicate", _) => predicate.to_owned(),
            ("infinitive", _) => self.infinitive(),
            ("animals_discovered", _) => self.discovery("some animals"),
            ("things_discovered", _) => self.discovery("some things"),
            _ => format!("{{{placeholder}}}"),
        }
    }
}

fn agreeing(verb: &str, number: Number) -> String {
    if number == Number::Singular { singular_verb(verb) } else { verb.to_owned() }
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
