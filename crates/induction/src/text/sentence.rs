//! Reads a whole argument that was typed in one go: which clause is the conclusion, and whether the reading is sure.

use serde::{Deserialize, Serialize};

use super::alignment::{Fit, Path, Step};
use super::clauses::Shape;
use super::cost::{self, Cost};
use super::naming::{Mention, Setting};
use super::roles::{Joint, Role};
use super::tokens::Text;
use super::word_classes::WordClasses;
use crate::limits::cut;
use crate::{Argument, ArgumentError};

const MAX_BYTES: usize = 4_000;
pub(super) const MAX_TOKENS: usize = 200;
pub(super) const MAX_CLAUSES: usize = 12_000;
const MOST_OFFERS: usize = 3;
/// Paths that are turned into arguments. The rest cost too much to matter.
pub(super) const MOST_WEIGHED: usize = 60;

/// What the reader made of a sentence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Heard {
    Sure(Argument),
    Unsure(Doubt),
}

/// Why a sentence was not simply read, and what its author can do about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// It quotes the author's words.
    pub cause: String,
    /// Guesses, best first, none of which may be used until the author picks it.
    pub offers: Vec<Argument>,
    /// The text in pieces, each with whether it can be tapped as a thing.
    pub words: Vec<(String, bool)>,
}

/// One way to read the text, or the reason why that way gives no argument.
struct Reading {
    cost: Cost,
    arguments: Vec<Argument>,
    fault: Option<ArgumentError>,
    is_doubtful: bool,
}

/// How surely a clause is marked as the conclusion.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    None,
    /// It is only the last sentence, or is hedged.
    Weak,
    Strong,
}

impl Text<'_> {
    fn has_joint(&self, step: &Step, joint: Joint) -> bool {
        step.joining().any(|at| self.joint(at) == Some(joint))
    }

    fn is_followed_by_question_mark(&self, step: &Step) -> bool {
        let after = (step.clause.tokens.end..).map_while(|at| self.role(at));
        let mut joints = after.take_while(|role| matches!(role, Role::Joint(_) | Role::Hedge));
        joints.any(|role| role == Role::Joint(Joint::Question))
    }

    /// "So do cats", "as do cats" and "nor do cats" go along with what was said, and ask nothing.
    fn agrees(&self, step: &Step) -> bool {
        let start = step.clause.tokens.start;
        let is_led_in = self.tokens[start].is("neither nor") || (start > 0 && self.tokens[start - 1].is("so as"));
        step.clause.shape == Shape::Inverted && is_led_in && !self.is_followed_by_question_mark(step)
    }

    fn is_question(&self, step: &Step) -> bool {
        let is_inverted = self.role(step.clause.tokens.start) == Some(Role::Auxiliary);
        is_inverted && !self.agrees(step)
    }

    fn mark(&self, steps: &[Step], at: usize) -> Mark {
        let (step, is_last) = (&steps[at], at + 1 == steps.len());
        let joining = &self.tokens[step.joining()];
        let is_added = self.has_joint(step, Joint::And) || self.has_joint(step, Joint::But);
        let therefores =
            joining.iter().filter(|token| token.joint() == Some(Joint::Therefore) || token.is("to")).count();
        let follows = match self.agrees(step) && joining.last().is_some_and(|last| last.is("so")) {
            true => therefores > 1 || (is_last && !is_added),
            false => therefores > 0,
        };
        let is_asked = self.is_question(step) || (is_last && self.is_followed_by_question_mark(step));
        let is_doubted = is_last
            && (self.has_joint(step, Joint::Doubt)
                || (step.clause.tokens.end..self.tokens.len()).any(|at| self.joint(at) == Some(Joint::Doubt)));
        if (follows && at > 0) || is_asked || is_doubted {
            return Mark::Strong;
        }
        let words = &self.tokens[step.joined_from..step.clause.tokens.end];
        let is_hedged = words.iter().any(|token| {
            token.is("must might should would will may")
                || (token.role == Role::Hedge && !token.is("too also both either all") && token.spelling != "as well")
        });
        let has_reason = steps[..at].iter().any(|earlier| self.has_joint(earlier, Joint::Because));
        let is_apart = self.has_joint(step, Joint::Stop)
            || words.last().is_some_and(|last| last.role == Role::Hedge) && !self.has_joint(step, Joint::Dash);
        if is_last && (is_hedged || (!is_added && (has_reason || is_apart))) { Mark::Weak } else { Mark::None }
    }

    /// Which step is the conclusion, and what it costs to think so.
    fn conclusion(&self, steps: &[Step]) -> (usize, Cost) {
        let marks: Vec<Mark> = (0..steps.len()).map(|at| self.mark(steps, at)).collect();
        let strong: Vec<usize> = (0..steps.len()).filter(|&at| marks[at] == Mark::Strong).collect();
        let last = steps.len() - 1;
        let gives_reason = |step: &Step| self.has_joint(step, Joint::Because) && !self.agrees(step);
        let comes_first = steps.get(1).is_some_and(gives_reason) && !gives_reason(&steps[0]);
        match strong[..] {
            // The question mark of "do cats, if dogs do?" belongs to the whole.
            [] | [0] if comes_first => (0, 0),
            [0, at] | [at]
                if comes_first
                    && at == last
                    && !self.is_question(&steps[at])
                    && !self.has_joint(&steps[at], Joint::Therefore) =>
            {
                (0, 0)
            }
            // Premises on both sides of the conclusion need a "because".
            [only] if 0 < only && only < last && !gives_reason(&steps[only + 1]) => (only, cost::DOUBTFUL),
            [only] => (only, 0),
            [] if marks[last] == Mark::Weak => (last, cost::SLIGHT),
            [] => (last, cost::DOUBTFUL),
            [.., at] => (at, cost::DOUBTFUL),
        }
    }

    /// A name by itself among whole clauses may as well be part of the property before it, and a question is no premise.
    pub fn charge_stray_names(&self, path: &mut Path, conclusion: Option<usize>) {
        let steps = path.steps.clone();
        for (at, step) in steps.iter().enumerate().skip(1).filter(|&(at, _)| Some(at) != conclusion) {
            let is_bare = step.clause.shape == Shape::Bare && !step.clause.things[0].is_denied;
            let is_new_sentence =
                [Joint::Stop, Joint::Because, Joint::Aside].iter().any(|&joint| self.has_joint(step, joint));
            let follows_names = steps[at - 1].clause.shape == Shape::Bare || Some(at - 1) == conclusion;
            let is_hedged = step.joining().chain([step.clause.tokens.end]).any(|at| self.role(at) == Some(Role::Hedge));
            let is_stray =
                is_bare && !is_hedged && !(is_new_sentence && (follows_names || self.has_joint(step, Joint::Aside)));
            if is_stray || (conclusion.is_none() && self.is_question(step)) {
                path.charge(cost::DOUBTFUL);
            }
        }
    }

    fn reading(&self, mut path: Path) -> Option<Reading> {
        if path.steps.len() < 2 {
            return None;
        }
        let (at, cost) = self.conclusion(&path.steps);
        let mut fault = (cost >= cost::DOUBTFUL).then_some(ArgumentError::NoTherefore);
        path.charge(cost);
        self.charge_stray_names(&mut path, Some(at));
        let concluding = path.steps[at];
        let mut mentions = self.mentions(&path.steps);
        let is_conclusion = |mention: &Mention| concluding.clause.tokens.contains(&mention.thing.name.start);
        let has_only_denials = mentions.iter().all(|mention| is_conclusion(mention) || mention.lacks);
        let has_denial = mentions.iter().any(|mention| !is_conclusion(mention) && mention.lacks);
        let concludes_denial = mentions.iter().any(|mention| is_conclusion(mention) && mention.lacks);
        let quoted = || cut(self.quote(concluding.clause.tokens.clone()), 60);
        // "Penguins don't fly, so ostriches don't" is about not flying. "Don't cats?" asks whether they do.
        let is_denial = has_only_denials || (concludes_denial && has_denial && !self.is_question(&concluding));
        let is_neutral = matches!(concluding.clause.shape, Shape::Bare | Shape::Prepositional);
        if concludes_denial && !is_denial && !self.is_question(&concluding) {
            return Some(self.refusal(&path, ArgumentError::Negated(quoted())));
        }
        if (is_denial && !concludes_denial && !is_neutral) || (concludes_denial && has_denial && !is_denial) {
            fault = fault.or(Some(ArgumentError::Ambiguous(quoted())));
        }
        mentions.iter_mut().for_each(|mention| mention.lacks ^= is_denial);
        let property = match self.property_of(&path.steps, Some(at), is_denial) {
            Ok(None) if is_denial => {
                let first = &path.steps[usize::from(at == 0)].clause;
                return Some(self.refusal(&path, ArgumentError::Negated(cut(self.quote(first.tokens.clone()), 60))));
            }
            Ok(property) => property,
            Err(error) => return Some(self.refusal(&path, error.into())),
        };
        let setting = Setting::of(property.as_ref());
        let categories = match self.categories(&mentions, setting) {
            Ok(categories) => categories,
            Err(error) => return Some(self.refusal(&path, error)),
        };
        let (mut having, mut lacking, mut conclusions) = (Vec::new(), Vec::new(), Vec::new());
        for (mention, category) in mentions.iter().zip(categories) {
            match mention.lacks {
                _ if is_conclusion(mention) => conclusions.push(category),
                // "Dogs bark and wolves are like dogs" does not say that wolves bark.
                _ if mention.fit == Fit::Other
                    && mentions.iter().any(|other| {
                        is_conclusion(other)
                            && self
                                .quote(other.thing.name.clone())
                                .eq_ignore_ascii_case(self.quote(mention.thing.name.clone()))
                    }) => {}
                true => lacking.push(category),
                false => having.push(category),
            }
        }
        if conclusions.len() > 1 {
            fault = Some(ArgumentError::SeveralConclusions(quoted()));
        }
        fault = self.disagreement(&path.steps).or(fault);
        let mut arguments = Vec::new();
        for conclusion in conclusions {
            match Argument::with_lacking(having.clone(), lacking.clone(), conclusion) {
                Ok(argument) => arguments.push(argument.with_property(property.clone())),
                Err(error) => return Some(self.refusal(&path, error)),
            }
        }
        Some(Reading { cost: path.cost, arguments, is_doubtful: path.is_doubtful || fault.is_some(), fault })
    }

    fn refusal(&self, path: &Path, fault: ArgumentError) -> Reading {
        Reading { cost: path.cost, arguments: Vec::new(), fault: Some(fault), is_doubtful: true }
    }

    /// What two clauses say, if they say different things.
    pub fn disagreement(&self, steps: &[Step]) -> Option<ArgumentError> {
        let said = |fit: Fit| {
            let clause = steps.iter().find(|step| step.fit == fit && step.clause.shape != Shape::Bare)?.clause;
            let words = if clause.shape == Shape::Statement { clause.after() } else { clause.tokens.clone() };
            Some((clause.tokens.start, cut(self.quote(words), 60)))
        };
        let mut both = [said(Fit::Other)?, said(Fit::Full).or_else(|| said(Fit::Echo))?];
        both.sort();
        let [(_, first), (_, second)] = both;
        Some(ArgumentError::DifferentProperties(first, second))
    }

    fn readings(&self, tapped: Option<&[usize]>) -> Result<Vec<Reading>, ArgumentError> {
        let too_long = || ArgumentError::TooLong(cut(self.typed.trim(), 40));
        if self.tokens.len() > MAX_TOKENS {
            return Err(too_long());
        }
        let clauses = self.clauses(tapped, MAX_CLAUSES).ok_or_else(too_long)?;
        let paths = self.paths(&clauses);
        // With one clause and no conclusion as its best reading, the text is no argument.
        let alone = paths.iter().find(|path| path.steps.len() == 1).map(|path| {
            let is_cut_short = self.tokens.last().is_some_and(|last| last.joint() == Some(Joint::Therefore));
            let fault = if is_cut_short { ArgumentError::NoConclusion } else { ArgumentError::NoTherefore };
            Reading { cost: path.cost + cost::UNUSUAL, ..self.refusal(path, fault) }
        });
        let mut readings: Vec<Reading> =
            paths.into_iter().take(MOST_WEIGHED).filter_map(|path| self.reading(path)).collect();
        readings.extend(alone);
        readings.sort_by_key(|reading| reading.cost);
        Ok(readings)
    }

    /// The argument, or else why not, with the best guesses.
    fn judge(&self) -> Result<Argument, (ArgumentError, Vec<Argument>)> {
        let readings = self.readings(None).map_err(|error| (error, Vec::new()))?;
        let unclear = ArgumentError::Unclear(cut(self.typed.trim(), 60));
        let Some(best) = readings.first() else {
            return Err((if self.tokens.is_empty() { ArgumentError::NoPremises } else { unclear }, Vec::new()));
        };
        let is_rival = |other: &&Reading| {
            other.cost < best.cost + cost::MARGIN && !other.is_doubtful && other.arguments != best.arguments
        };
        let rival = readings.iter().find(is_rival);
        match (&best.arguments[..], rival) {
            ([argument], None) if !best.is_doubtful => Ok(argument.clone()),
            (_, rival) => {
                let cause = match rival.filter(|_| !best.is_doubtful) {
                    Some(_) => ArgumentError::Ambiguous(cut(self.typed.trim(), 60)),
                    None => best.fault.clone().unwrap_or(unclear),
                };
                Err((cause, offers(&readings, cost::UNUSUAL)))
            }
        }
    }

    /// The tapped words in order, as premises and a conclusion, whatever the rest may say.
    fn tapped_alone(&self, tapped: &[usize]) -> Option<Argument> {
        let mut names: Vec<std::ops::Range<usize>> = Vec::new();
        for at in (0..self.tokens.len()).filter(|at| tapped.contains(at)) {
            match names.last_mut() {
                Some(name)
                    if name.end == at
                        && self.tokens[at - 1].word.stem != self.tokens[at].word.stem
                        && !self.tokens[at - 1].word.is_plural =>
                {
                    name.end += 1
                }
                _ => names.push(at..at + 1),
            }
        }
        let mentions: Vec<Mention> = names.into_iter().map(|name| self.mention_of(name)).collect();
        let mut categories = self.categories(&mentions, Setting::List).ok()?;
        let conclusion = categories.pop()?;
        let mut premises = Vec::new();
        for category in categories {
            if category != conclusion && !premises.contains(&category) {
                premises.push(category);
            }
        }
        Argument::new(premises, conclusion).ok()
    }
}

/// The distinct arguments of the readings that cost at most `reach` more than the best.
fn offers(readings: &[Reading], reach: Cost) -> Vec<Argument> {
    let mut offers = Vec::new();
    for reading in readings.iter().take_while(|reading| reading.cost <= readings[0].cost + reach) {
        for argument in &reading.arguments {
            if offers.len() < MOST_OFFERS && !offers.contains(argument) {
                offers.push(argument.clone());
            }
        }
    }
    offers
}

impl WordClasses {
    fn text<'a>(&'a self, typed: &'a str) -> Result<Text<'a>, ArgumentError> {
        if typed.len() > MAX_BYTES {
            return Err(ArgumentError::TooLong(cut(typed, 40)));
        }
        Ok(Text::new(typed, self))
    }

    /// The argument in a sentence, if there is no doubt of it.
    pub fn argument(&self, typed: &str) -> Result<Argument, ArgumentError> {
        self.text(typed)?.judge().map_err(|(cause, _)| cause)
    }

    /// Reads a sentence for someone who can be asked what they meant. `tapped` are places among [`Doubt::words`].
    pub fn hear(&self, typed: &str, tapped: &[usize]) -> Heard {
        let text = match self.text(typed) {
            Ok(text) => text,
            Err(cause) => {
                return Heard::Unsure(Doubt { cause: cause.to_string(), offers: Vec::new(), words: Vec::new() });
            }
        };
        let (cause, mut guesses) = match text.judge() {
            Ok(argument) => return Heard::Sure(argument),
            Err(doubt) => doubt,
        };
        if !tapped.is_empty() {
            let mut readings = text.readings(Some(tapped)).unwrap_or_default();
            let alone = text.tapped_alone(tapped);
            let names_all = |argument: &Argument| {
                alone.iter().flat_map(Argument::categories).all(|word| argument.categories().any(|named| named == word))
            };
            readings.retain(|reading| reading.arguments.iter().any(names_all));
            guesses = offers(&readings, cost::SOME);
            guesses.truncate(MOST_OFFERS - 1);
            guesses.extend(alone.filter(|alone| !guesses.contains(alone)));
        }
        let mut words = Vec::new();
        for (at, token) in text.tokens.iter().enumerate().take(MAX_TOKENS) {
            let is_second_half = at > 0 && text.tokens[at - 1].place == token.place;
            let shown = if is_second_half { "" } else { text.quote(at..at + 1) };
            words.push((shown.to_owned(), token.role == Role::Word && !is_second_half));
        }
        Heard::Unsure(Doubt { cause: cause.to_string(), offers: guesses, words })
    }
}

impl Argument {
    /// Reads premises, conclusion and any property from one piece of text.
    ///
    /// ```
    /// # use induction::Argument;
    /// let typed = Argument::from_sentence("Lions and giraffes have sesamoid bones. Do rabbits?")?;
    /// assert_eq!(typed.in_words(), "lions and giraffes → rabbits (have sesamoid bones)");
    /// assert_eq!(Argument::from_sentence("lions, not zebras -> rabbits")?.to_string(), "lion + not zebra → rabbit");
    /// # Ok::<(), induction::ArgumentError>(())
    /// ```
    pub fn from_sentence(text: &str) -> Result<Self, ArgumentError> {
        WordClasses::bundled().argument(text)
    }
}
