//! Splits a whole argument, typed in one go, into its premises and its conclusion.

use crate::argument::framing::{is_auxiliary, is_denial, is_verb};
use crate::limits::cut;
use crate::text::clauses::is_plural;
use crate::text::phrases::{ArgumentReader, as_typed};
use crate::{Argument, ArgumentError, Category, Property};

const MAX_SENTENCE_BYTES: usize = 4_000;
const ARROWS: [&str; 10] = ["-->", "->", "==>", "=>", "—>", "–>", "→", "⇒", "∴", ">"];
/// What may stand before a conclusion, from the surest sign to the weakest.
const MARKS: [&[&str]; 4] = [
    &["therefore", "so", "thus", "hence", "ergo", "then", "implies", "means"],
    &["about"],
    &["do", "does", "can", "will", "would", "are", "is", "might", "must"],
    &["to", "."],
];
const REASONS: [&str; 3] = ["if", "since", "because"];
const BEFORE_PREMISES: [&str; 9] = ["if", "since", "because", "given", "that", "from", "suppose", "both", ","];
const AFTER_PREMISES: [&str; 9] = [",", ".", "do", "does", "and", "what", "how", "which", "that"];
const BEFORE_CONCLUSION: [&str; 18] = [
    ",",
    ".",
    "therefore",
    "so",
    "then",
    "what",
    "how",
    "about",
    "that",
    "do",
    "does",
    "will",
    "would",
    "are",
    "is",
    "must",
    "maybe",
    "probably",
];
const AFTER_CONCLUSION: [&str; 13] =
    [",", ".", "too", "also", "as", "well", "do", "does", "must", "will", "are", "is", "probably"];

impl Argument {
    /// Reads premises, conclusion and any property from one piece of text.
    ///
    /// ```
    /// # use crate::Argument;
    /// let typed = Argument::from_sentence("Lions and giraffes have sesamoid bones. Do rabbits?")?;
    /// assert_eq!(typed.in_words(), "lions and giraffes → rabbits (have sesamoid bones)");
    /// assert_eq!(Argument::from_sentence("lions, not zebras -> rabbits")?.to_string(), "lion + not zebra → rabbit");
    /// # Ok::<(), crate::ArgumentError>(())
    /// ```
    pub fn from_sentence(text: &str) -> Result<Self, ArgumentError> {
        if text.len() > MAX_SENTENCE_BYTES {
            return Err(ArgumentError::SeveralClauses(cut(text, 40)));
        }
        let mut spaced = format!("{} ", text.to_lowercase());
        for arrow in ARROWS {
            spaced = spaced.replace(arrow, " therefore ");
        }
        let spaced = spaced
            .replace("st. ", "st.\u{1}")
            .replace(". ", " . ")
            .replace("! ", " . ")
            .replace('?', " . ")
            .replace([',', ';', ':'], " , ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let opens_with_a_reason = words.first().is_some_and(|word| REASONS.contains(word));
        let words = with_premises_first(trimmed(words, &BEFORE_PREMISES, &AFTER_CONCLUSION[..2]));
        let last_comma = || words.iter().rposition(|word| *word == ",").filter(|_| opens_with_a_reason);
        let Some(mark) = mark_in(&words).or_else(last_comma) else {
            return Err(if words.is_empty() { ArgumentError::NoPremises } else { ArgumentError::NoTherefore });
        };
        let mut premises = trimmed(words[..mark].to_vec(), &[], &AFTER_PREMISES);
        let mut conclusion = trimmed(as_statement(&words[mark..], &premises), &BEFORE_CONCLUSION, &AFTER_CONCLUSION);
        conclusion.retain(|word| !["also", "probably", "must"].contains(word));
        let shared = take_shared_property(&mut premises, &mut conclusion);
        let shared = shared.map(|words| Property::from_predicate(&words)).transpose()?;
        let joined = |words: &[&str]| words.join(" ").replace(" . ", "\n").replace('\u{1}', " ");
        let argument = ArgumentReader::default().read_about(shared, [&*joined(&premises)], &joined(&conclusion))?;
        let property = argument.property().map(|lower| Property::from_predicate(as_typed(lower.predicate(), text)));
        argument.with_property(property.transpose()?).map(without_article).checked()
    }
}

fn without_article(word: &Category) -> Category {
    let bare = ["a ", "an ", "the ", "my ", "our "].iter().find_map(|article| word.name().strip_prefix(article));
    bare.and_then(|name| name.parse().ok()).unwrap_or_else(|| word.clone())
}

/// "Do cats have it if dogs do?" gives its conclusion first.
fn with_premises_first(words: Vec<&str>) -> Vec<&str> {
    let is_marked = words.iter().any(|word| MARKS[0].contains(word) || *word == ".");
    match words.iter().position(|word| REASONS.contains(word)).filter(|_| !is_marked) {
        Some(at) => [&words[at + 1..], &["therefore"], &words[..at]].concat(),
        None => words,
    }
}

fn trimmed<'a>(mut words: Vec<&'a str>, before: &[&str], after: &[&str]) -> Vec<&'a str> {
    while words.last().is_some_and(|word| after.contains(word)) {
        words.pop();
    }
    let start = words.iter().take_while(|word| before.contains(word)).count();
    words.split_off(start)
}

/// Where the word that introduces the conclusion stands.
fn mark_in(words: &[&str]) -> Option<usize> {
    let [sure, about, question, weak] = MARKS;
    let starts_a_clause = |at: usize| matches!(words[at - 1], "," | ".");
    let last = |is_mark: &dyn Fn(usize) -> bool| (1..words.len()).rfind(|&at| is_mark(at));
    last(&|at| sure.contains(&words[at]))
        .or_else(|| last(&|at| about.contains(&words[at])))
        .or_else(|| last(&|at| question.contains(&words[at]) && starts_a_clause(at)))
        .or_else(|| last(&|at| weak.contains(&words[at])))
        .or_else(|| {
            last(&|at| ["do", "does"].contains(&words[at]) && words.get(at + 1).is_some_and(|next| !is_denial(next)))
        })
        // "If dogs have it, cats have it too."
        .or_else(|| last(&|at| words[at] == "," && words.last() == Some(&"too")))
}

/// The words after the mark, with "can rabbits swim" as "rabbits can swim" where the premises use that verb too.
fn as_statement<'a>(from_the_mark: &[&'a str], premises: &[&str]) -> Vec<&'a str> {
    let is_in_premises = |verb: &str| premises.windows(2).any(|two| two[1] == verb && is_plural(two[0]));
    let opening = from_the_mark.iter().take(3).position(|word| is_auxiliary(word) && is_in_premises(word));
    let subject_end = from_the_mark.iter().position(|word| is_plural(word) && *word != "means");
    let mut words = from_the_mark.to_vec();
    match opening.zip(subject_end).filter(|(verb, end)| verb < end) {
        Some((verb, end)) => {
            words[verb..=end].rotate_left(1);
            words.split_off(verb.min(1))
        }
        None => words.split_off(1),
    }
}

/// "Dogs yap, so foxes yap" ends both sides alike after a plural. "Polar bears, so brown bears" does not.
fn take_shared_property(premises: &mut Vec<&str>, conclusion: &mut Vec<&str>) -> Option<String> {
    let is_subject = |word: &str| word.parse::<Category>().is_ok_and(|category| category.plural() == word);
    for start in 1..conclusion.len() {
        let property = &conclusion[start..];
        if let Some([.., subject]) = premises.strip_suffix(property)
            && is_subject(subject)
            && is_subject(conclusion[start - 1])
            && !property.iter().any(|word| is_denial(word))
        {
            // A known verb is read with the rest of its sentence.
            let are_plural = is_plural(subject) && is_plural(conclusion[start - 1]);
            if (is_verb(property[0]) && are_plural) || ["have", "lack"].contains(&property[0]) {
                return None;
            }
            premises.truncate(premises.len() - property.len());
            return Some(conclusion.split_off(start).join(" "));
        }
    }
    None
}
