//! Numbers and truth values as spreadsheets, R and pandas write them.

use induction::limits::cut;
use studies::Scale;

use crate::headers::says;

const MISSING: [&str; 14] =
    ["", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "#null!", "none", "-", "–", "—", "."];

/// How one file writes its numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Numbers {
    pub decimal_comma: bool,
}

/// True for "0,93" but not for "1,234", which could be a thousand.
pub(crate) fn has_decimal_comma(cell: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    cell.len() < 40
        && cell.bytes().any(|byte| byte == b',')
        && cell.trim_start_matches('-').split_once(',').is_some_and(|(whole, fraction)| {
            digits(whole) && digits(fraction) && (fraction.len() != 3 || whole == "0" || whole.len() > 3)
        })
}

pub(crate) fn is_missing(cell: &str) -> bool {
    cell.len() <= 6 && MISSING.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// An item's distance from itself, as floating point leaves it.
pub(crate) fn is_about_zero(value: f64) -> bool {
    value.abs() < 1e-6
}

/// Whether a mark for no answer could as well name a person or a group.
pub(crate) fn could_be_a_name(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("none") || (!cell.starts_with('-') && Numbers::default().is_number(cell))
}

/// The same for two cells that differ in capitals, spaces, leading zeros, a full stop, or how they write one number.
pub(crate) fn spelling(cell: &str) -> String {
    if let Some(number) = cell.parse::<f64>().ok().filter(|number| number.is_finite() && cell.len() < 15) {
        return number.to_string();
    }
    let mut spelt = String::new();
    for c in cell
        .strip_suffix('.')
        .filter(|rest| !rest.is_empty())
        .unwrap_or(cell)
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_lowercase)
    {
        let before_zero = spelt.strip_suffix('0');
        if c.is_ascii_digit()
            && before_zero.is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_digit() || c == '.'))
        {
            spelt.pop();
        }
        spelt.push(c);
    }
    spelt
}

/// A number such as 0.4375, as `parse` gives it but sooner. Both sides of the division are exact.
#[inline]
fn short_decimal(cell: &str) -> Option<f64> {
    let [whole @ b'0'..=b'9', b'.', decimals @ ..] = cell.as_bytes() else { return None };
    let (mut digits, mut unit) = (i64::from(whole - b'0'), 1_i64);
    for digit in decimals.iter().take(14).take_while(|byte| byte.is_ascii_digit()) {
        (digits, unit) = (10 * digits + i64::from(digit - b'0'), 10 * unit);
    }
    (unit.ilog10() as usize == decimals.len()).then(|| digits as f64 / unit as f64)
}

impl Numbers {
    /// `None` for an empty cell, or one marked as missing.
    #[inline]
    pub fn read(self, cell: &str) -> Result<Option<f64>, String> {
        short_decimal(cell).map_or_else(|| self.read_any(cell), |number| Ok(Some(number)))
    }

    fn read_any(self, cell: &str) -> Result<Option<f64>, String> {
        if let Some(plain) = cell.parse().ok().filter(|number: &f64| number.is_finite()) {
            return Ok(Some(plain));
        }
        if is_missing(cell) {
            return Ok(None);
        }
        let shown = cut(cell, 40);
        let (digits, unit) = shown.strip_suffix('%').map_or((&*shown, 1.0), |digits| (digits.trim(), 100.0));
        match digits.replace('−', "-").replace(',', ".").parse::<f64>() {
            Ok(_) if digits.contains(',') && !self.decimal_comma && !has_decimal_comma(digits) => Err(format!(
                "the comma in \"{shown}\" could mark decimals or thousands; write the number with a point, or with no mark"
            )),
            Ok(number) if number.is_finite() => Ok(Some(number / unit)),
            _ if cell.contains(char::REPLACEMENT_CHARACTER) => {
                Err(induction::ArgumentError::Undecodable(shown).to_string())
            }
            _ => Err(format!("\"{shown}\" is not a number")),
        }
    }

    /// As `read`, for a rating as survey tools write it: `5 - very likely`, `Very likely (5)` or `{"Q0":5}`.
    pub fn answer(self, cell: &str) -> Result<Option<f64>, String> {
        self.read(cell).or_else(|cause| match number_in(cell) {
            Some(number) => self.read(number).map_err(|_| cause),
            None => Err(cause),
        })
    }

    pub fn is_text(self, cell: &str) -> bool {
        !is_missing(cell) && !self.is_number(cell)
    }

    pub fn is_number(self, cell: &str) -> bool {
        matches!(Self { decimal_comma: true }.read(cell), Ok(Some(_)))
    }
}

/// The part of an answer that should be its number.
fn number_in(answer: &str) -> Option<&str> {
    if let Some(field) = answer.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return Some(field.split_once(':')?.1.trim().trim_matches('"'));
    }
    let is_label = |text: &str| text.contains(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit());
    let bracketed = answer.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    if let Some((_, number)) = bracketed.filter(|(label, _)| is_label(label)) {
        return Some(number.trim());
    }
    let (number, label) = answer.split_once([' ', '\u{a0}', '\n', '=', ':', '(', ')', '–'])?;
    is_label(label).then(|| number.trim_end_matches(['.', '-']))
}

/// Such as the code −99.
pub(crate) fn is_bare_number(cell: &str) -> bool {
    !cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && Numbers::default().is_number(cell)
}

/// A bare number, or a mark such as `NA`.
pub(crate) fn is_no_name(cell: &str) -> bool {
    is_missing(cell) || is_bare_number(cell)
}

pub(crate) fn read_flag(cell: &str) -> Result<bool, String> {
    match cut(cell, 40).to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" | "1.0" | "x" => Ok(true),
        "false" | "f" | "no" | "n" | "0" | "0.0" => Ok(false),
        other if is_missing(other) => Ok(false),
        other => Err(format!("\"{other}\" is neither true nor false")),
    }
}

pub(crate) fn extremes(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
}

/// Where a worded answer usually stands on a scale: from −4 for "extremely unlikely" to 4, with "neither" at 0.
pub(crate) fn strength_of(answer: &str) -> Option<i32> {
    const WEAK: &str = "unlikely improbable impossible not no weak weakest least unconvincing unsure disagree different dissimilar unlike";
    const STRONG: &str =
        "likely probable probably certain sure yes strong strongest most convincing confident agree similar alike";
    let degrees = [
        (4, "extremely completely totally definitely all"),
        (3, "very strongly highly"),
        (1, "somewhat slightly little bit"),
    ];
    let degree = degrees.into_iter().find(|(_, words)| says(answer, words)).map_or(2, |(degree, _)| degree);
    let sides = [(0, "neither neutral undecided equally"), (-degree, WEAK), (degree, STRONG)];
    sides.into_iter().find(|(_, words)| says(answer, words)).map(|(strength, _)| strength)
}

/// An option that a form offers beside its scale, and often numbers after the last step.
pub(crate) fn is_refusal(answer: &str) -> bool {
    const REFUSALS: [&str; 8] =
        ["dontknow", "donotknow", "noidea", "noanswer", "noopinion", "notapplicable", "prefernot", "cantsay"];
    let letters = induction::names::squash(&cut(answer, 100));
    REFUSALS.iter().any(|refusal| letters.contains(refusal))
}

/// The usual rating scales that hold the values, the narrowest first.
pub(crate) fn usual_scales(lowest: f64, highest: f64) -> impl Iterator<Item = Scale> {
    const USUAL: [(i8, i8); 12] =
        [(0, 1), (1, 5), (0, 5), (1, 7), (0, 6), (0, 7), (-3, 3), (1, 9), (1, 10), (0, 10), (0, 20), (0, 100)];
    let usual = USUAL.into_iter().map(|(low, high)| (f64::from(low), f64::from(high)));
    usual
        .filter(move |&(low, high)| low <= lowest && highest <= high)
        .filter_map(|(low, high)| Scale::new(low, high).ok())
}

/// Similarities are divided by the top of their scale, as the Leuven ratings are.
pub(crate) fn similarity_scale(values: impl Iterator<Item = f64>, self_similarity: Option<f64>) -> Option<Scale> {
    let (_, highest) = extremes(values)?;
    // A cosine of 32-bit vectors can pass 1 by rounding.
    let usual = [1.0, 5.0, 7.0, 9.0, 10.0, 20.0, 100.0].into_iter().find(|&top| highest <= top + 1e-6);
    Scale::new(0.0, self_similarity.filter(|&top| top >= highest).or(usual).unwrap_or(highest)).ok()
}

/// The scale by which similarities that were rated on `stated` are divided by its top, whichever way it runs.
pub(crate) fn from_zero(stated: Scale) -> Scale {
    let [weakest, strongest] = [0.0, 1.0].map(|end| stated.rating_at(end));
    let zero = if weakest < strongest { weakest.min(0.0) } else { weakest + strongest.max(0.0) };
    Scale::new(zero, strongest).unwrap_or(stated)
}
