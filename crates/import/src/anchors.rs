//! What a header says of its scale: the ends, and the words that go with them.

use induction::limits::cut;
use studies::Scale;

use crate::headers::says;
use crate::numbers::strength_of;

/// A number with the words after it, as in "7 = very likely" or "7 (very likely)".
struct Anchor<'a> {
    number: f64,
    words: &'a str,
    has_equals_sign: bool,
}

impl Anchor<'_> {
    fn is_weak(&self) -> bool {
        strength_of(self.words).is_some_and(|strength| strength < 0)
    }
}

/// In a lower-case text.
fn anchors(text: &str) -> Vec<Anchor<'_>> {
    const MOST_WORDS: usize = 6;
    let mut anchors = Vec::new();
    let (mut start, is_break) = (0, |c: char| c.is_whitespace() || "([,;>".contains(c));
    for part in text.split_inclusive(is_break) {
        let rest = &text[start..];
        start += part.len();
        let length = part.find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c)).unwrap_or(part.len());
        let digits = part[..length].trim_end_matches(['.', '-']);
        let Ok(number) = digits.parse() else { continue };
        let after = rest[digits.len()..].trim_start();
        let words = after.split(|c: char| c.is_ascii_digit() || ",;)]<".contains(c)).next().unwrap_or_default();
        let has_equals_sign = after.starts_with('=');
        if has_equals_sign || words.split_whitespace().count() <= MOST_WORDS {
            anchors.push(Anchor { number, words, has_equals_sign });
        }
    }
    anchors
}

/// The lowest and the highest anchor. Without equals signs, their words must show them to be opposite ends.
fn ends(text: &str) -> Option<[Anchor<'_>; 2]> {
    let mut anchors = anchors(text);
    let have_signs = anchors.iter().filter(|anchor| anchor.has_equals_sign).count() > 1;
    let names_a_side = |words: &str| says(words, "a first b second");
    anchors.retain(|it| {
        if have_signs { it.has_equals_sign } else { strength_of(it.words).is_some() || names_a_side(it.words) }
    });
    anchors.sort_by(|one, other| one.number.total_cmp(&other.number));
    let [high, low] = [anchors.pop()?, anchors.into_iter().next()?];
    let are_opposite = low.is_weak() != high.is_weak() || names_the_second(low.words) != names_the_second(high.words);
    (have_signs || are_opposite).then_some([low, high])
}

/// The scale in a header such as "Rating (1–7)", "(1 = weak, 7 = strong)" or "from 1 (weak) to 7 (strong)".
pub(crate) fn stated_scale(header: &str) -> Option<Scale> {
    let header = cut(header, 2_000).to_lowercase().replace('−', "-");
    let ends = ends(&header);
    let anchored = ends.as_ref().and_then(|[low, high]| Scale::new(low.number, high.number).ok());
    let bracketed = header.split(['(', ')', '[', ']']).skip(1).step_by(2).find_map(|bracketed| bracketed.parse().ok());
    let scale: Scale = bracketed.or_else(|| scale_in_words(&header)).or(anchored)?;
    let is_weak_at = |end| {
        let is_there = |anchor: &Anchor| anchor.number == scale.rating_at(end) && anchor.is_weak();
        anchors(&header).iter().filter(|anchor| anchor.has_equals_sign).chain(ends.iter().flatten()).any(is_there)
    };
    Some(if is_weak_at(1.0) && !is_weak_at(0.0) { scale.reversed() } else { scale })
}

/// The scale of a choice, as in "(1 = surely A, 7 = surely B)". It runs from B to A, which is meant to be stronger.
pub(crate) fn stated_preference(header: &str) -> Option<Scale> {
    let header = cut(header, 2_000).to_lowercase().replace('−', "-");
    let [low, high] = ends(&header)?;
    match (names_the_second(low.words), names_the_second(high.words)) {
        (true, false) => Scale::new(low.number, high.number).ok(),
        (false, true) => Scale::new(high.number, low.number).ok(),
        _ => None,
    }
}

/// Whether a header puts words to the ends of its scale, and so says which way that runs.
pub(crate) fn is_anchored(header: &str) -> bool {
    ends(&cut(header, 2_000).to_lowercase()).is_some()
}

pub(crate) fn names_the_second(answer: &str) -> bool {
    says(answer, "b second") && !says(answer, "than")
}

fn scale_in_words(text: &str) -> Option<Scale> {
    let (_, rest) = text.split_once("scale from ").or_else(|| text.split_once("scale of "))?;
    let end = rest.find(|c: char| !c.is_ascii_digit() && !" to-–".contains(c)).unwrap_or(rest.len());
    rest[..end].trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}
