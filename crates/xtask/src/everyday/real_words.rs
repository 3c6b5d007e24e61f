//! The English words that are not in the vocabulary but are spelt nearly like one that is: "beard", "love".

use std::collections::BTreeSet;

use induction::Category;
use induction::everyday::Everyday;

use super::wordnet::WordNet;

/// WordNet has only nouns, verbs, adjectives and adverbs.
const FUNCTION_WORDS: &str = "the and for nor than that this these those they them their she her hers him his its you \
    your our ours who whom whose which what when where how whether while with without from into onto upon among since \
    until unless because although would could should shall ought cannot does any anything anyone everyone everything \
    something itself myself toward towards beside via per we us my of to if";

/// In order, with a digit before each word for the letters that it shares with the one before.
pub fn listed(wordnet: &WordNet, everyday: &Everyday) -> anyhow::Result<String> {
    let mut at_risk: BTreeSet<String> = BTreeSet::new();
    for spelling in english(wordnet, everyday)? {
        let Ok(word) = spelling.parse::<Category>() else { continue };
        let is_plain = word.name().bytes().all(|byte| byte.is_ascii_lowercase() || matches!(byte, b' ' | b'-'));
        if is_plain && !everyday.suggestions(&word).is_empty() {
            at_risk.insert(word.name().to_owned());
        }
    }
    let (mut list, mut previous) = (String::new(), "");
    for word in &at_risk {
        let shared = word.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count().min(9);
        list += &format!("{shared}{}", &word[shared..]);
        previous = word;
    }
    Ok(list)
}

fn english(wordnet: &WordNet, everyday: &Everyday) -> anyhow::Result<BTreeSet<String>> {
    let mut words: BTreeSet<String> = FUNCTION_WORDS.split_whitespace().map(str::to_owned).collect();
    for part in ["noun", "verb", "adj", "adv"] {
        for line in wordnet.lines(&format!("index.{part}"))? {
            let word = line.split(' ').next().unwrap_or_default().replace('_', " ");
            if part == "verb" {
                let stem = word.strip_suffix('e').unwrap_or(&word);
                words.extend([format!("{stem}ed"), format!("{stem}ing")]);
            }
            words.insert(word);
        }
        for line in wordnet.lines(&format!("{part}.exc"))? {
            let Some((form, base)) = line.split_once(' ') else { continue };
            // To suggest "octopus" for "octopi" is no change of word.
            if part != "noun" || !base.parse().is_ok_and(|base| everyday.knows(&base)) {
                words.insert(form.replace('_', " "));
            }
        }
    }
    Ok(words)
}
