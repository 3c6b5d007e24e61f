//! The grammar that turns a property, which is kept as it follows a plural, into a clause about any subject.

use crate::text::lexicon;

/// Where the things go in a property that does not follow them: "chocolate is poisonous to ___".
pub const GAP: &str = "___";

/// Verbs that a question and a denial repeat, where others need "do".
const AUXILIARIES: [&str; 7] = ["can", "are", "will", "must", "may", "could", "should"];
/// Verbs that a stored property may start with. "They" marks any other. Studies' numbers rest on this list.
const VERBS: &str = "have do absorb attack avoid bark bask bite breathe breed build burrow carry catch chew climb \
    communicate conduct contain depend detect dig digest dive dream drink eat emit excrete feed feel float fly get \
    give glow go graze grow hear hibernate hide hunt jump keep lay learn like live lose love make mate melt migrate \
    move need possess prefer produce purr reproduce require roar run rust secrete see shed sing sink sleep smell \
    sneeze snore spread sting store suffer survive sweat swim synthesise synthesize take taste tolerate use walk";
const IRREGULAR: [(&str, &str); 4] = [("are", "is"), ("have", "has"), ("do", "does"), ("were", "was")];
const MODALS: &str = "can could will would shall should may might must ought cannot";
const IRREGULAR_PASTS: &str = "had did ate flew swam ran grew laid made got went came gave took saw won lost began \
    became built caught sold bought kept slept fed bit dug hid sang sank stung fought found held left met paid said sat \
    stood taught thought threw wore wrote broke chose drank drove fell felt froze heard knew led rose sent spent stole";
const ADVERBS: &str = "often always never sometimes seldom also still just all both only even rather almost once";
const VERBS_IN_LY: &str = "fly rely apply supply multiply reply imply comply bully rally tally";
const PREPOSITIONS: &str = "of in to for from with on at by that which when and or";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(crate) fn is_auxiliary(word: &str) -> bool {
    AUXILIARIES.contains(&word)
}

pub(crate) fn is_verb(word: &str) -> bool {
    is_auxiliary(word) || VERBS.split(' ').any(|verb| verb == word)
}

pub(crate) fn is_adverb(word: &str) -> bool {
    is_among(word, ADVERBS) || (word.ends_with("ly") && !is_among(word, VERBS_IN_LY))
}

pub(crate) fn is_past(word: &str) -> bool {
    is_among(word, IRREGULAR_PASTS) || (word.ends_with("ed") && !word.ends_with("eed") && word.len() > 4)
}

/// Whether "do" can turn a predicate that starts with this word into a question.
pub(crate) fn is_simple(verb: &str) -> bool {
    is_auxiliary(verb)
        || !(is_past(verb) || is_among(verb, MODALS) || verb.contains('\'') || is_among(verb, "were never"))
}

/// The form that follows "they". `base` is the verb's, if it ends in -s.
pub(crate) fn plural_verb(verb: &str, base: Option<&str>) -> String {
    let irregular = IRREGULAR.iter().find(|(_, singular)| *singular == verb).map(|(plural, _)| *plural);
    irregular.or(base).unwrap_or(verb).to_owned()
}

/// "Don't", "can't".
pub(crate) fn contraction(auxiliary: &str) -> String {
    match auxiliary {
        "can" => "can't".to_owned(),
        "will" => "won't".to_owned(),
        _ => format!("{auxiliary}n't"),
    }
}

pub(crate) fn singular_verb(verb: &str) -> String {
    let (stem, denial) = verb.strip_suffix("n't").map_or((verb, ""), |stem| (stem, "n't"));
    if let Some((_, singular)) = IRREGULAR.iter().find(|(plural, _)| *plural == stem) {
        return format!("{singular}{denial}");
    }
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if !denial.is_empty() || is_among(verb, MODALS) || is_past(verb) {
        verb.to_owned()
    } else if let Some(stem) = verb.strip_suffix('y').filter(after_consonant) {
        format!("{stem}ies")
    } else if ["s", "x", "z", "ch", "sh", "go"].iter().any(|ending| verb.ends_with(ending)) {
        format!("{verb}es")
    } else {
        format!("{verb}s")
    }
}

/// Where the noun stands in "are good sources of iron".
fn noun_after_verb(words: &[String]) -> usize {
    words.iter().position(|word| is_among(word, PREPOSITIONS)).unwrap_or(words.len()) - 1
}

/// "Bark and bite their owners" as it follows a singular: "barks and bites its owners".
pub(crate) fn of_one(predicate: &str) -> String {
    let mut words: Vec<String> = predicate.split(' ').map(str::to_owned).collect();
    let Some(first) = words.iter().position(|word| !is_adverb(word)) else { return predicate.to_owned() };
    // After "can" or "don't", later verbs agree with nothing.
    let governs = is_among(&words[first], MODALS) || words[first].contains('\'') || words[first] == "do";
    let is_had = words[first] == "have";
    for at in first..words.len() {
        let is_joined = at > first && !governs && is_among(&words[at - 1], "and or but");
        let takes_object = words.get(at + 1).is_some_and(|next| is_among(next, "a an the their"));
        let is_bare_verb = at == first + 2 && !is_had && words[first] != "are" && at + 1 == words.len();
        let is_known_verb = is_verb(&words[at]) && !(is_had && at + 1 == words.len());
        if at == first || (is_joined && (is_known_verb || takes_object || is_bare_verb)) {
            words[at] = singular_verb(&words[at]);
        } else if let Some(own) =
            [("their", "its"), ("themselves", "itself")].iter().find(|(plural, _)| *plural == words[at])
        {
            words[at] = own.1.to_owned();
        }
    }
    if words[0] == "is" && words.len() > 1 && !is_among(&words[1], PREPOSITIONS) && !is_among(&words[1], "a an the not")
    {
        let noun = noun_after_verb(&words);
        let singular = lexicon::singular(&words[noun]);
        if singular != words[noun] && !words[noun].ends_with("ous") && noun <= 3 && !words[1].ends_with("ing") {
            words[noun] = singular;
            let article = if words[1].starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
            words.insert(1, article.to_owned());
        }
    }
    words.join(" ")
}

/// What was said of one thing, with its verbs already plural, as it is said of several: "are a mammal", "are mammals".
pub(crate) fn of_several(predicate: &str) -> String {
    let mut words: Vec<String> = predicate.split(' ').map(str::to_owned).collect();
    for word in &mut words {
        if let Some(own) = [("its", "their"), ("itself", "themselves")].iter().find(|(singular, _)| singular == word) {
            *word = own.1.to_owned();
        }
    }
    let kept = words.join(" ");
    if words[0] == "are" && words.len() > 2 && is_among(&words[1], "a an") && !is_among(&words[2], PREPOSITIONS) {
        words.remove(1);
        let noun = noun_after_verb(&words);
        words[noun] = lexicon::plural(&words[noun]);
        // It is kept only if it gives the author's words back.
        if of_one(&words.join(" ")) == of_one(&kept) {
            return words.join(" ");
        }
    }
    kept
}

/// `text` with its first letter in lower case, unless its first word has other capitals.
pub(crate) fn decapitalise(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !letters.clone().take_while(|c| *c != ' ').any(char::is_uppercase) => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => text.to_owned(),
    }
}

/// `text` with its first letter in upper case.
pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
