//! Finds the scale that the answers are on.

use std::collections::BTreeMap;

use induction::limits::cut;
use induction::list_in_words;
use studies::Scale;

use super::{Measure, Value, Values};
use crate::answers::Layout;
use crate::codebook::Entry;
use crate::findings::{Certainty, Doubt, Log, Waits};
use crate::headers::quoted;
use crate::items::as_similarity;
use crate::numbers::{extremes, similarity_scale, stated_scale, usual_scales};
use crate::screening::values::{
    MAX_CODES, Reach, Run, doubt_codes, doubt_keys, doubt_midpoint, is_code, shifted_scale, shifted_steps,
};
use crate::table::Table;
use crate::{ImportError, authors};

impl Values<'_> {
    /// The scale that the user or the file gives. A column that has its own is brought onto it.
    fn known_scale(&mut self, given: Option<Scale>) -> Result<Option<(Scale, Certainty)>, ImportError> {
        let Table { said, texts, columns, .. } = self.table;
        let ordered = Scale::new(1.0, said.order.len() as f64).ok().filter(|_| said.order.len() > 1);
        let mut own: BTreeMap<usize, Scale> =
            self.columns().filter_map(|column| Some((column, *said.scales.get(&column)?))).collect();
        let mut known =
            given.map(|scale| (scale, Certainty::Confirmed)).or(ordered.map(|scale| (scale, Certainty::Stated)));
        if known.is_none() {
            let stated: Vec<_> = self
                .columns()
                .filter(|at| !own.contains_key(at))
                .filter_map(|at| Some((at, stated_scale(&texts[at])?)))
                .collect();
            for &(column, scale) in &stated {
                let first = stated[0].1;
                if (scale.rating_at(0.5), scale.rating_at(0.0).min(scale.rating_at(1.0)))
                    != (first.rating_at(0.5), first.rating_at(0.0).min(first.rating_at(1.0)))
                {
                    let cause = format!(
                        "some questions have a scale from {first}, and some from {scale}; keep those of one scale"
                    );
                    return Err(self.table.header().error(cause));
                }
                own.extend((scale != first).then_some((column, scale)));
            }
            let as_many_steps =
                |scale: &Scale| Scale::new(1.0, 1.0 + (scale.rating_at(1.0) - scale.rating_at(0.0)).abs()).ok();
            let titles = self.table.grid.rows_from(0).take(self.table.header_at).flat_map(|row| row.cells());
            let in_title = titles
                .filter(|title| title.contains('=') && crate::headers::says(title, "likely strong weak similar"))
                .find_map(stated_scale);
            let stated = stated.first().map(|&(_, scale)| scale).or(in_title).or(authors::preference_scale(columns));
            known = stated.or_else(|| as_many_steps(own.values().next()?)).map(|scale| (scale, Certainty::Stated));
        }
        for value in &mut self.distinct {
            if let (Some(own), Some((scale, _))) = (own.get(&value.first.column), known) {
                value.number = value.number.map(|number| (scale.rating_at(own.normalise(number)) * 1e9).round() / 1e9);
            }
        }
        Ok(known)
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
        let known = self.known_scale(given)?;
        let mut run = Run::default();
        self.distinct.iter().for_each(|value| value.number.into_iter().for_each(|number| run.add(number, value.count)));
        let is_similarity = matches!(self.measure, Measure::Similarity);
        let guess = |numbers: &mut dyn Iterator<Item = f64>| {
            let (lowest, highest) = extremes(numbers)?;
            let usual = if is_similarity {
                similarity_scale([highest].into_iter(), None)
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
        Ok((scale, known.map_or(Certainty::Guessed, |(_, certainty)| certainty)))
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
