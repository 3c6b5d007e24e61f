//! Words about the reasoning, and not about the things: "I think", "does that mean that", "we all know".

use super::lexicon;
use super::roles::{Joint, Role, is_among};
use super::token::Token;

/// Words about reasoning itself, by their stems. With a speaker or an "it" before them, they lead in to a clause.
const DOUBTING: &str = "think guess reckon bet assume suppose expect believe wonder figure conclude infer \
    imagine predict suspect say mean imply suggest follow prove show likely probable possible plausible chance odds \
    probability likelihood sure confident safe fair reasonable true strong good argument";
const KNOWING: &str = "know hear read learn learnt tell notice discover find see said";
/// What may stand around those.
const FRAMING: &str = "i we you it that this which what how there do does did is are am was be have can could \
    would should will must might the a to just also pretty really very then so me us now already all";
/// The words of [`FRAMING`] that can be the subject of a lead-in.
const FRAMERS: &str = "i we you it that this which what how";

/// Who may be quoted: "scientists found that".
const SOURCES: &str = "scientists researchers biologists experts studies research evidence";

fn is_listed(token: &Token, list: &str) -> bool {
    is_among(&token.word.stem, list) || token.is(list) || is_among(&lexicon::singular(&token.spelling), list)
}

/// In "is it safe for cats", unlike "is it safe to say", the adjective is part of what is said of the things.
fn is_part_of_the_property(tokens: &[Token]) -> bool {
    let leads_on = match &tokens[1..] {
        [to, verb, ..] if to.is("to") => verb.is("say assume conclude think infer guess bet suppose"),
        [next, ..] => next.joint().is_some() || next.is("that is argument"),
        [] => true,
    };
    tokens[0].is("safe good strong fair") && !leads_on
}

/// How many of the tokens make a lead-in, and what it does to the clause after it.
pub(super) fn lead_in(tokens: &[Token], starts_a_clause: bool) -> Option<(usize, Joint)> {
    let (first, second) = (&tokens[0], tokens.get(1));
    if first.is(SOURCES) {
        let that = tokens.iter().take(4).position(|token| token.is("that"))?;
        return Some((that + 1, Joint::Aside));
    }
    let is_question = first.role == Role::Auxiliary && second?.is(FRAMERS);
    let needs_no_subject = first.is("means implies suggests meaning chances odds assume");
    // "Dogs do that, I think" and "dogs have it, which means" keep their last words.
    let closes_a_clause = !starts_a_clause && first.is("do have can are") && !second?.is("you we i");
    if closes_a_clause || !(is_question || needs_no_subject || first.is(FRAMERS)) {
        return None;
    }
    let mut found = None;
    for (at, token) in tokens.iter().enumerate() {
        let has_subject = at > 0 || needs_no_subject;
        let is_doubt = has_subject && (is_listed(token, DOUBTING) || token.is("tell tells"));
        let is_link = token.is("that whether about of us me") || (token.is("it") && at > 0 && tokens[at - 1].is("is"));
        let is_new_subject = at == 1 && token.is("i we which") && !is_question;
        match found {
            _ if is_part_of_the_property(&tokens[at..]) => break,
            None if has_subject && is_listed(token, KNOWING) && !token.is("tell tells") => {
                found = Some((at + 1, Joint::Aside))
            }
            None | Some((_, Joint::Doubt)) if is_doubt => found = Some((at + 1, Joint::Doubt)),
            Some((_, joint)) if is_link => found = Some((at + 1, joint)),
            Some((count, joint)) if token.is("if") && count == at => return Some((at + 1, joint)),
            _ if token.is(FRAMING) && !is_new_subject => {}
            _ => break,
        }
    }
    found
}
