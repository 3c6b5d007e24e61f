//! Reads one lower-case sentence or list: whom it names, whether each has the property, and what the property is.

use crate::ArgumentError;
use crate::argument::framing::{is_auxiliary, is_denial, is_verb};
use crate::limits::cut;
use crate::text::lexicon;

/// Verbs that end a subject of either number. Others do so only after a plural, since "fruit fly" is a name.
const SURE_VERBS: &str = "have has use uses require requires secrete secretes are is can contain contains need \
    produce possess eat carry do does like love get live lay make catch lack lacks never likes loves eats needs gets \
    lives lays makes produces carries";
const LEAD_INS: [&str; 5] = ["therefore", "so", "thus", "hence", "then"];
const CONTRASTS: [&str; 8] = ["but", "yet", "whereas", "while", "whilst", "although", "though", "however"];
const MINUS_SIGNS: [char; 7] = ['-', '−', '–', '—', '¬', '~', '!'];
/// What stands for a property that has been named, or that needs no name.
const PRONOUNS: &str = "it,them,this,that,one,so,the property,this property,that property,a property,some property";

/// The names of one sentence, each with whether it lacks the property.
#[derive(Default)]
pub(crate) struct Said {
    pub names: Vec<(String, bool)>,
    /// What each clause says of its subjects, without any denial.
    pub predicates: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Joint {
    And,
    Comma,
    But,
}

/// The words between two joints.
struct Piece<'a> {
    joint: Joint,
    /// Whether it starts with a "not", which `words` leaves out.
    is_denied: bool,
    words: Vec<&'a str>,
    /// Where its subject ends, if it says something of it. "Tigers too" does so with no more words.
    verb: Option<usize>,
}

pub(crate) fn is_plural(word: &str) -> bool {
    lexicon::singular(word) != word
}

pub(crate) fn is_separator(word: &str) -> bool {
    matches!(word, "," | "and" | "&")
}

/// Whether a word is left in a name or a property that would change who has the property.
pub(crate) fn hides_a_denial(text: &str) -> bool {
    let is_signed = |word: &str| {
        let rest = word.strip_prefix(MINUS_SIGNS);
        rest.is_some_and(|rest| !rest.starts_with(char::is_numeric)) || word.ends_with(['-', '−'])
    };
    text.split(' ').any(|word| is_denial(word.trim_matches(['(', ')'])) || is_signed(word))
}

/// Whether a property runs on into what may be another premise, as "have fur like tigers" does. "Eat zebras and
/// horses" does not.
fn hides_a_premise(predicate: &[&str]) -> bool {
    let predicate: Vec<&str> = predicate.iter().map(|word| word.trim_matches(['(', ')'])).collect();
    let is_species = |word: &&str| is_plural(word) && lexicon::class_of(&lexicon::singular(word)).is_some();
    let first = predicate.iter().position(is_species).filter(|&at| at > 1);
    first.is_some_and(|at| {
        [",", "and", "or", "as", "like", "plus", "to", "without", "because"].contains(&predicate[at - 1])
    })
}

/// Whether the text reads as sentences, and not as a list of names.
pub(crate) fn has_verb(text: &str) -> bool {
    pieces(&spelt_out(&text.replace(',', " , ").replace(". ", " , "))).iter().any(|piece| piece.verb.is_some())
}

/// The words, with every way to deny written as "not" and every contrast as "but".
fn spelt_out(sentence: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for typed in sentence.split_whitespace() {
        let word = typed.strip_prefix('(').filter(|rest| ["but", "not", "unlike", "except"].contains(rest));
        let word = word.unwrap_or(typed);
        let previous = words.last().copied().unwrap_or(",");
        let contracted = word.strip_suffix("n't").or_else(|| word.strip_suffix("n’t"));
        match (word, contracted, word.strip_prefix(MINUS_SIGNS)) {
            ("cannot" | "cant", ..) | (_, Some("ca"), _) => words.extend(["can", "not"]),
            ("dont" | "doesnt", ..) => words.extend(["do", "not"]),
            (_, Some("wo"), _) => words.extend(["will", "not"]),
            (_, Some(verb), _) => words.extend([verb, "not"]),
            (.., Some("")) if is_separator(previous) || previous == "but" => words.push("not"),
            (.., Some(name)) if name.starts_with(char::is_alphabetic) => words.extend(["and", "not", name]),
            ("unlike" | "except" | "excluding", ..) => words.extend(["but", "not"]),
            ("than" | "of" | "from", ..) if ["rather", "instead", "apart"].contains(&previous) => {
                words.pop();
                words.extend(["but", "not"]);
            }
            ("for", ..) if words.ends_with(&["but", "not"]) => {}
            ("neither" | "nor", ..) => words.extend(["and", "not"]),
            ("do" | "does", ..) if previous == "as" => {
                words.pop();
                words.extend([",", "as", word]);
            }
            ("also", ..) => {}
            _ if CONTRASTS.contains(&word) => words.push("but"),
            _ => words.push(word),
        }
    }
    words
}

fn pieces<'a>(words: &[&'a str]) -> Vec<Piece<'a>> {
    let (mut pieces, mut joint, mut start) = (Vec::<Piece>::new(), Joint::And, 0);
    for at in 0..=words.len() {
        let word = words.get(at).copied().unwrap_or("and");
        let follows_a_verb = || is_verb(words[at - 1]) || ["has", "is", "does"].contains(&words[at - 1]);
        let starts_a_denial = word == "not" && at > start && !follows_a_verb();
        if !(starts_a_denial || is_separator(word) || word == "but") {
            continue;
        }
        if at > start {
            let is_after_an_aside = pieces.last().is_some_and(|last| last.is_denied && last.verb.is_none());
            pieces.push(Piece::new(joint, &words[start..at], is_after_an_aside));
            joint = Joint::And;
        }
        match word {
            "but" => joint = Joint::But,
            "," if joint < Joint::Comma => joint = Joint::Comma,
            _ => {}
        }
        start = if starts_a_denial { at } else { at + 1 };
    }
    pieces
}

impl<'a> Piece<'a> {
    /// After an aside, as in "lions, unlike zebras, have fur", a piece may start with its verb.
    fn new(joint: Joint, words: &[&'a str], is_after_an_aside: bool) -> Self {
        let is_denied = words.len() > 1 && matches!(words[0], "not" | "no");
        let mut words = &words[usize::from(is_denied)..];
        let is_headless = is_after_an_aside && joint == Joint::Comma && words.len() > 1 && is_verb(words[0]);
        let length = words.len();
        words = match words {
            ["as" | "so", "do" | "does" | "can" | "are" | "have", rest @ ..] if !rest.is_empty() => rest,
            ["can" | "are" | "have", rest @ ..] if is_denied && rest.len() == 1 && is_plural(rest[0]) => rest,
            ["do" | "does", rest @ ..] if !rest.is_empty() && !is_headless && !is_denial(rest[0]) => rest,
            _ => words,
        };
        words = match words {
            [rest @ .., "too" | "either"] | [rest @ .., "as", "well"] if !rest.is_empty() => rest,
            _ => words,
        };
        let is_echo = words.len() < length;
        let verb = if is_headless { Some(0) } else { (1..words.len()).find(|&at| ends_the_subject(words, at)) };
        Self { joint, is_denied, words: words.to_vec(), verb: verb.or(is_echo.then_some(words.len())) }
    }

    fn subject(&self) -> &[&'a str] {
        &self.words[..self.verb.unwrap_or(self.words.len())]
    }

    /// Whether the predicate is denied, and its words without the denial. It has none if it only points to another.
    fn predicate(&self) -> (bool, Vec<&'a str>) {
        let (is_denied, mut words) = match &self.words[self.subject().len()..] {
            ["do" | "does", "not" | "never", rest @ ..] | ["never", rest @ ..] => (true, rest.to_vec()),
            [verb, "not" | "no" | "never", rest @ ..] => (true, [&[*verb], rest].concat()),
            ["lack" | "lacks", rest @ ..] => (true, [&["have"], rest].concat()),
            ["do" | "does", rest @ ..] if rest.first().is_none_or(|next| is_verb(next)) => (false, rest.to_vec()),
            words => (false, words.to_vec()),
        };
        words.retain(|word| !(is_denied && *word == "any"));
        if let [verb, object @ ..] = &words[..] {
            let is_bare = object.is_empty() && (is_auxiliary(verb) || ["have", "has", "is"].contains(verb));
            let is_pronoun = || PRONOUNS.split(',').any(|pronoun| pronoun == object.join(" "));
            if is_bare || (["have", "has", "do"].contains(verb) && is_pronoun()) {
                words.clear();
            }
        }
        (is_denied, words)
    }
}

/// "Oil can" and "can opener" are names, but "lions can" and "zebras do" are clauses.
fn ends_the_subject(words: &[&str], at: usize) -> bool {
    let (word, is_last) = (words[at], at + 1 == words.len());
    let is_sure = SURE_VERBS.split(' ').any(|verb| verb == word);
    (is_sure && (!is_last || ["do", "does", "have", "has", "are", "is"].contains(&word)))
        || (is_verb(word) && is_plural(words[at - 1]))
        || words.get(at + 1).is_some_and(|next| *next == "not" && is_auxiliary(word))
}

/// How many of the pieces after a predicate go on with it, as "claws" does in "have fur and claws, zebras don't".
/// The others are subjects of what follows. `None` if that cannot be told.
fn continuing(after: &[Piece]) -> Option<usize> {
    let next_verb = after.iter().position(|piece| piece.verb.is_some());
    let reach = next_verb.map_or(after, |at| &after[..=at]);
    if let Some(contrast) = reach.iter().position(|piece| piece.joint == Joint::But || piece.is_denied) {
        return Some(contrast);
    }
    let Some(at) = next_verb.filter(|&at| at > 0) else { return Some(next_verb.unwrap_or(after.len())) };
    if !after[at].predicate().1.is_empty() {
        // The property is said again, so it ends alike both times.
        let pairs = after[..at].iter().zip(&after[at + 1..]);
        return Some(pairs.take_while(|(first, second)| first.words == second.words).count());
    }
    let mut commas = (0..=at).filter(|&place| after[place].joint == Joint::Comma);
    commas.next().filter(|_| commas.next().is_none())
}

/// Which subjects are denied. "But not" reaches over those that follow, up to a comma if a verb is still to come.
fn denials(subjects: &[Piece]) -> Option<Vec<bool>> {
    let has_verb = subjects.last().is_some_and(|last| last.verb.is_some());
    let (mut denials, mut is_reaching, mut has_ended) = (Vec::new(), false, false);
    for piece in subjects {
        match piece.joint {
            Joint::But => (is_reaching, has_ended) = (piece.is_denied, false),
            Joint::Comma if has_ended => return None,
            Joint::Comma if is_reaching && has_verb => (is_reaching, has_ended) = (false, true),
            _ => {}
        }
        denials.push(piece.is_denied || is_reaching);
    }
    Some(denials)
}

/// Every word goes into a name or a predicate, or says who has the property; or else the sentence is refused.
pub(crate) fn read(sentence: &str) -> Result<Said, ArgumentError> {
    let unclear = || ArgumentError::Unclear(cut(sentence.trim(), 60));
    let spaced = sentence.replace(',', " , ");
    let words = spelt_out(&spaced);
    let pieces = pieces(&words[usize::from(words.len() > 1 && LEAD_INS.contains(&words[0]))..]);
    let (mut said, mut rest) = (Said::default(), &pieces[..]);
    while !rest.is_empty() {
        let end = rest.iter().position(|piece| piece.verb.is_some()).unwrap_or(rest.len() - 1);
        let (subjects, after) = rest.split_at(end + 1);
        let (is_predicate_denied, mut predicate) = subjects[end].predicate();
        // In "lions but zebras don't", the denial does not reach back past the contrast.
        let contrast = subjects.iter().rposition(|piece| piece.joint == Joint::But && !piece.is_denied);
        for (at, (piece, is_denied)) in subjects.iter().zip(denials(subjects).ok_or_else(unclear)?).enumerate() {
            let is_said_to_lack = is_predicate_denied && at >= contrast.unwrap_or(0);
            // Neither "lions but zebras" nor "not (zebras, cows)" says where the denial is, or where it ends.
            let is_bare_contrast = piece.joint == Joint::But && !is_denied && subjects[end].verb.is_none();
            let opens_a_list =
                is_denied && piece.words[0].starts_with(['(', '[']) && !piece.words.concat().ends_with([')', ']']);
            if (is_denied && is_said_to_lack) || is_bare_contrast || opens_a_list {
                return Err(unclear());
            }
            let lacks = is_denied || is_said_to_lack;
            said.names.extend(piece.subject().split(|word| lacks && *word == "or").map(|name| (name.join(" "), lacks)));
        }
        let count = if predicate.is_empty() { 0 } else { continuing(after).ok_or_else(unclear)? };
        for piece in &after[..count] {
            predicate.push(if piece.joint == Joint::Comma { "," } else { "and" });
            predicate.extend(&piece.words);
        }
        let runs_on = hides_a_premise(&predicate);
        let predicate = predicate.join(" ");
        if runs_on || hides_a_denial(&predicate) {
            return Err(unclear());
        }
        said.predicates.extend(Some(predicate.replace(" ,", ",")).filter(|predicate| !predicate.is_empty()));
        rest = &after[count..];
    }
    Ok(said)
}
