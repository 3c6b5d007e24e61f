//! Finds the scale that the answers are on.

use std::collections::BTreeMap;

use induction::limits::cut;
use induction::list_in_words;
use studies::Scale;

use super::{Measure, Value, Values};
use crate::anchors::{is_anchored, stated_preference, stated_scale};
use crate::answers::Layout;
use crate::codebook::{Entry, Role};
use crate::findings::{Certainty, Doubt, Log, Waits};
use crate::headers::{quoted, says};
use crate::items::as_similarity;
use crate::numbers::{extremes, similarity_scale, usual_scales};
use crate::screening::values::{
    MAX_CODES, Reach, Run, doubt_codes, doubt_keys, doubt_midpoint, is_code, shifted_scale, shifted_steps,
};
use crate::table::Table;
use crate::{ImportError, authors};

impl Values<'_> {
    fn scale_in_header(&self, column: usize) -> Option<Scale> {
        let text = &self.table.texts[column];
        match (self.measure, self.layout) {
            (Measure::Preference, Layout::Survey) => stated_preference(text),
            _ => stated_scale(text),
        }
    }

    /// The scale that the user or the file gives. A column that has its own is brought onto it.
    fn known_scale(&mut self, given: Option<Scale>, log: &mut Log) -> Result<Option<(Scale, Certainty)>, ImportError> {
        let Table { said, columns, .. } = self.table;
        let ordered = Scale::new(1.0, self.order.len() as f64).ok().filter(|_| self.order.len() > 1);
        let mut own: BTreeMap<usize, Scale> =
            self.columns().filter_map(|column| Some((column, *said.scales.get(&column)?))).collect();
        let open: Vec<usize> = self.columns().filter(|at| !own.contains_key(at)).collect();
        let stated: Vec<(usize, Scale)> = open.iter().filter_map(|&at| Some((at, self.scale_in_header(at)?))).collect();
        let mut known =
            given.map(|scale| (scale, Certainty::Confirmed)).or(ordered.map(|scale| (scale, Certainty::Stated)));
        if let Some(given) = given.filter(|_| self.order.is_empty()) {
            // The user may overrule all the headers. A question that runs against the rest is another matter.
            let says_which_way = |at: usize, scale: Scale| !scale.is_rising() || is_anchored(&self.table.texts[at]);
            let is_opposed = |&(at, scale): &(usize, Scale)| scale.reversed() == given && says_which_way(at, scale);
            let opposed: Vec<_> = stated.iter().copied().filter(is_opposed).collect();
            if (1..open.len()).contains(&opposed.len()) {
                let names = quoted(opposed.iter().map(|&(at, _)| self.table.names[at].as_str()));
                log.note(format!("Under {names}, the scale runs from {}, as the header says.", given.reversed()));
                own.extend(opposed);
            }
        } else if known.is_none() {
            let common = self.common_scale(&stated, &own)?;
            own.extend(stated.iter().copied().filter(|&(_, scale)| Some(scale) != common));
            if let Some(falling) = common.filter(|scale| !scale.is_rising() && stated.len() < open.len()) {
                log.doubt(self.doubt_reversal(falling, &stated, &open));
            }
            let as_many_steps =
                |scale: &Scale| Scale::new(1.0, 1.0 + (scale.rating_at(1.0) - scale.rating_at(0.0)).abs()).ok();
            let titles = self.table.grid.rows_from(0).take(self.table.header_at).flat_map(|row| row.cells());
            let in_title = titles
                .filter(|title| {
                    (title.contains('=') || is_anchored(title)) && says(title, "likely strong weak similar")
                })
                .find_map(stated_scale);
            let stated = common.or(in_title).or(self.scale_in_stimuli()?).or(authors::preference_scale(columns));
            known = stated.or_else(|| as_many_steps(own.values().next()?)).map(|scale| (scale, Certainty::Stated));
        }
        for value in &mut self.distinct {
            if let (Some(own), Some((scale, _))) = (own.get(&value.first.column), known) {
                value.number = value.number.map(|number| (scale.rating_at(own.normalise(number)) * 1e9).round() / 1e9);
            }
        }
        Ok(known)
    }

    /// An experiment may show its scale under each argument. Its buttons may count from 0, so only a reversal is taken.
    fn scale_in_stimuli(&self) -> Result<Option<Scale>, ImportError> {
        let Table { grid, columns, .. } = self.table;
        let Some(cells) = columns.with(Role::Argument).next().map(|at| grid.column(at)) else { return Ok(None) };
        let texts = (0..cells.distinct() as u32).map(|number| cells.text(number));
        let shown: Vec<Scale> =
            texts.filter(|text| text.contains(|c: char| c.is_ascii_digit())).filter_map(stated_scale).collect();
        let Some(&falling) = shown.iter().find(|scale| !scale.is_rising()) else { return Ok(None) };
        match shown.iter().find(|&&other| other != falling) {
            Some(other) => Err(self.table.header().error(format!(
                "some arguments show a scale from {falling}, and some from {other}; recode the answers onto one, and give that scale"
            ))),
            None => Ok(Some(falling)),
        }
    }

    /// The scale that the headers state. It falls only if no column is known to rise.
    fn common_scale(
        &self,
        stated: &[(usize, Scale)],
        own: &BTreeMap<usize, Scale>,
    ) -> Result<Option<Scale>, ImportError> {
        let Some(&(_, first)) = stated.first() else { return Ok(None) };
        let scales = stated.iter().map(|(_, scale)| scale);
        if let Some(other) = scales.clone().find(|scale| ![first, first.reversed()].contains(scale)) {
            let cause =
                format!("some questions have a scale from {first}, and some from {other}; keep those of one scale");
            return Err(self.table.header().error(cause));
        }
        let rising = scales.chain(own.values()).find(|scale| scale.is_rising() && scale.reversed() == first);
        Ok(Some(rising.copied().unwrap_or(first)))
    }

    /// A form may give its scale only once, or reverse one question on purpose.
    fn doubt_reversal(&self, falling: Scale, stated: &[(usize, Scale)], open: &[usize]) -> Doubt {
        let names = &self.table.names;
        let silent = open.iter().filter(|at| self.scale_in_header(**at).is_none());
        let entries = |scale: Scale| silent.clone().map(move |&at| Entry::ScaleOf(names[at].clone(), scale));
        let question = format!(
            "Under {}, the lowest number is the strongest answer. Is it so where the header does not say?",
            quoted(stated.iter().map(|&(at, _)| names[at].as_str()))
        );
        Doubt::new(Waits::Everything, question)
            .choice(format!("No, those run from {}", falling.reversed()), entries(falling.reversed()))
            .choice(format!("Yes, all run from {falling}"), entries(falling))
    }

    /// The scale, and a doubt unless the answers fill one run of values on it.
    pub(super) fn scale(
        &mut self,
        given: Option<Scale>,
        log: &mut Log,
    ) -> Result<(Option<Scale>, Certainty), ImportError> {
        match self.measure {
            Measure::Pick(_) => return Ok((Scale::new(0.0, 1.0).ok(), Certainty::Confirmed)),
            Measure::Distance => return Ok((None, Certainty::Stated)),
            _ => {}
        }
        let known = self.known_scale(given, log)?;
        let mut run = Run::default();
        self.distinct.iter().for_each(|value| value.number.into_iter().for_each(|number| run.add(number, value.count)));
        let is_similarity = matches!(self.measure, Measure::Similarity);
        let guess = |numbers: &mut dyn Iterator<Item = f64>| {
            let (lowest, highest) = extremes(numbers)?;
            let usual = if is_similarity {
                similarity_scale([highest].into_iter(), None)
            } else if -0.1 < lowest && lowest < 0.0 && highest <= 0.0 {
                // These are log-probabilities, which a wide scale would round to a tie.
                Scale::new(format!("-1e{}", lowest.abs().log10().ceil()).parse().ok()?, 0.0).ok()
            } else {
                usual_scales(lowest, highest).next()
            };
            usual.or(Scale::new(lowest, highest).ok()).or(Scale::new(0.0, highest).ok())
        };
        let mut strays: Vec<f64> = match known {
            Some((scale, _)) if is_similarity => {
                self.numbers().filter(|&number| as_similarity(number, Some(scale)).is_err()).collect()
            }
            Some((scale, _)) => {
                self.numbers().filter(|&number| !(0.0..=1.0).contains(&scale.normalise(number))).collect()
            }
            None if self.are_ranks() => run.strays().into_iter().filter(|stray| !(1.0..20.0).contains(stray)).collect(),
            None => run.strays(),
        };
        strays.sort_by(f64::total_cmp);
        strays.dedup();
        let is_stray = |number: &f64| strays.binary_search_by(|stray| stray.total_cmp(number)).is_ok();
        let scale =
            known.map(|(scale, _)| scale).or_else(|| guess(&mut self.numbers().filter(|number| !is_stray(number))));
        let could_be_shifted =
            run.is_whole() && (known.is_none() || !strays.is_empty()) && self.layout == Layout::Survey;
        if let Some(doubt) =
            self.doubt_shifts(known.map(|(scale, _)| scale), guess(&mut self.numbers())).filter(|_| could_be_shifted)
        {
            log.doubt(doubt);
        } else if let Some(first) = self.distinct.iter().find(|value| value.number.as_ref().is_some_and(is_stray)) {
            let as_written = |value: &Value| self.table.grid.numbers.answer(value.text).ok().flatten();
            let mut codes: Vec<f64> = self
                .distinct
                .iter()
                .filter(|value| value.number.as_ref().is_some_and(is_stray))
                .filter_map(as_written)
                .collect();
            codes.sort_by(f64::total_cmp);
            codes.dedup();
            let (place, number) = (self.place_of(first), as_written(first).unwrap_or_default());
            let fact = match known {
                Some((scale, _)) => format!("In {place}, the answer {number} is off the scale from {scale}"),
                None => format!("In {place}, the answer {number} stands apart from the others"),
            };
            let wider = guess(&mut self.numbers());
            let doubt = doubt_codes(&fact, &codes, wider.filter(|_| strays.len() > MAX_CODES || known.is_none()));
            log.doubt(
                wider
                    .into_iter()
                    .fold(doubt, |doubt, scale| doubt.typed("Other ends, the weakest first", Entry::Scale(scale))),
            );
        } else if let (None, Some((lowest, highest))) = (known, extremes(self.numbers())) {
            let keys = doubt_keys(lowest, highest).filter(|_| run.is_whole());
            let midpoint = doubt_midpoint(lowest, highest).filter(|_| matches!(self.measure, Measure::Preference));
            keys.or(midpoint).into_iter().for_each(|doubt| log.doubt(doubt));
        }
        if let Some(doubt) = scale.filter(|_| !log.is_in_doubt()).and_then(|scale| self.doubt_marked_reversals(scale)) {
            log.doubt(doubt);
        }
        Ok((scale, known.map_or(Certainty::Guessed, |(_, certainty)| certainty)))
    }

    /// An author's "(R)" may mark answers that are still to be turned round, or that have been.
    fn doubt_marked_reversals(&self, scale: Scale) -> Option<Doubt> {
        let Table { said, texts, names, .. } = self.table;
        let is_marked = |&at: &usize| {
            let mark = texts[at].rsplit_once(['(', '[']).map_or("", |(_, mark)| mark);
            says(mark, "r rev reverse reversed") && !said.scales.contains_key(&at) && !is_anchored(&texts[at])
        };
        let is_rated =
            matches!(self.measure, Measure::Rating) && self.layout == Layout::Survey && self.order.is_empty();
        let marked: Vec<&str> = self.columns().filter(|at| is_rated && is_marked(at)).map(|at| &*names[at]).collect();
        let entries =
            |own| marked.iter().map(move |&name| Entry::ScaleOf(name.to_owned(), own)).chain([Entry::Scale(scale)]);
        let question = format!(
            "The mark on {} says that the scale is reversed. Are the answers still so?",
            quoted(marked.iter().copied())
        );
        let doubt = Doubt::new(Waits::Everything, question).choice("Yes, turn them round", entries(scale.reversed()));
        (!marked.is_empty()).then(|| doubt.choice("No, they have been recoded", entries(scale)))
    }

    /// A survey tool may export the numbers that it gave a question's options, which need not start at 1.
    fn doubt_shifts(&self, stated: Option<Scale>, wide: Option<Scale>) -> Option<Doubt> {
        let mut reaches: BTreeMap<usize, Reach> = BTreeMap::new();
        for (value, number) in
            self.distinct.iter().filter_map(|value| Some((value, value.number.filter(|&number| !is_code(number))?)))
        {
            reaches.entry(value.first.column).or_insert(Reach::NONE).add(number, value.count);
        }
        let (columns, reaches): (Vec<usize>, Vec<Reach>) = reaches.into_iter().unzip();
        let steps = shifted_steps(&reaches, stated)?;
        let shifted: Vec<_> = columns.iter().zip(&reaches).filter(|(_, reach)| reach.lowest > steps).collect();
        let own = shifted.iter().filter_map(|&(&column, reach)| Some((column, shifted_scale(reach, steps)?)));
        let mut ranges: Vec<String> = own.clone().map(|(_, scale)| scale.to_string()).take(4).collect();
        ranges.dedup();
        let names = quoted(shifted.iter().map(|&(&column, _)| self.table.names[column].as_str()));
        let question =
            format!("The answers to {names} are all above {steps}. Are those questions' options numbered differently?");
        let entries = own.map(|(column, scale)| Entry::ScaleOf(self.table.names[column].clone(), scale));
        let label = format!("Yes, their {} means 1 to {steps}", cut(&list_in_words(&ranges), 60));
        let doubt = Doubt::new(Waits::Everything, question)
            .choice(label, entries.chain(Scale::new(1.0, steps).ok().map(Entry::Scale)));
        Some(doubt.choice(format!("No, there is one scale, {}", wide?), wide.map(Entry::Scale)))
    }
}
