//! Lines clauses up. An argument says the same of different things, so its clauses must all fit one frame.

use std::ops::Range;

use super::clauses::{Clause, Frame, Key, Shape};
use super::cost::{self, Cost};
use super::roles::{Joint, Role};
use super::tokens::Text;

/// Frames that are tried, and the ways that are kept of reaching each token. They bound the time of a reading.
const MOST_FRAMES: usize = 120;
const MOST_PATHS: usize = 10;

/// How a clause fits a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    /// It says the frame's words.
    Full,
    /// It points to them: "so do cats", "cats have it".
    Echo,
    /// It says something else.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Step<'a> {
    pub clause: &'a Clause,
    pub fit: Fit,
    /// Where the joining words before it start.
    pub joined_from: usize,
}

impl Step<'_> {
    pub fn joining(&self) -> Range<usize> {
        self.joined_from..self.clause.tokens.start
    }
}

/// Clauses that account for every word of a text.
#[derive(Debug, Clone, Default)]
pub(super) struct Path<'a> {
    pub steps: Vec<Step<'a>>,
    pub cost: Cost,
    pub is_doubtful: bool,
}

impl Path<'_> {
    pub fn charge(&mut self, cost: Cost) {
        self.cost += cost;
        self.is_doubtful |= cost >= cost::DOUBTFUL;
    }
}

fn stands_for(short: &[Key], full: &[Key]) -> bool {
    match (short.split_first(), full.split_first()) {
        (None, None) => true,
        (Some((Key::Any, rest)), _) if rest.first() != Some(&Key::Any) => {
            (0..=full.len()).any(|taken| stands_for(rest, &full[taken..]))
        }
        (Some((key, rest)), Some((other, others))) => key == other && stands_for(rest, others),
        _ => false,
    }
}

fn fit(clause: &Clause, frame: &Frame) -> Option<Fit> {
    let own = &clause.frame;
    let is_about_objects = !frame.before.is_empty();
    let has_few_pronouns = own.before.iter().chain(&own.after).filter(|key| **key == Key::Any).count() <= 3;
    let echoes_after = has_few_pronouns && (own.after.is_empty() || stands_for(&own.after, &frame.after));
    let is_echo = match clause.shape {
        Shape::Bare => true,
        // "Cats do" needs a subject to echo.
        Shape::Statement | Shape::Inverted if is_about_objects => return None,
        Shape::Object | Shape::Prepositional if !is_about_objects => return None,
        Shape::Prepositional => return (frame.before.ends_with(&own.before) && echoes_after).then_some(Fit::Echo),
        _ if own == frame && !frame.is_blank() => return Some(Fit::Full),
        _ => echoes_after && stands_for(&own.before, &frame.before),
    };
    Some(if is_echo { Fit::Echo } else { Fit::Other })
}

impl Text<'_> {
    fn is_joining(&self, at: usize) -> bool {
        match self.role(at) {
            Some(Role::Joint(joint)) => joint != Joint::Except,
            Some(Role::Preposition) => self.tokens[at].is("to from"),
            role => role == Some(Role::Hedge),
        }
    }

    /// What it costs for `next` to follow `previous`, unless it cannot.
    fn boundary_cost(&self, previous: Option<&Clause>, next: &Step, frame: &Frame) -> Option<Cost> {
        let joining = &self.tokens[next.joining()];
        // "From dogs to cats".
        if joining.iter().any(|token| token.role == Role::Preposition) {
            let are_names = next.clause.shape == Shape::Bare && previous.is_none_or(|it| it.shape == Shape::Bare);
            return (are_names && frame.is_blank()).then_some(cost::SLIGHT);
        }
        let Some(previous) = previous else { return Some(0) };
        let is_in_a_list = |joint| matches!(joint, Joint::Comma | Joint::And | Joint::Or);
        let mut joints = joining.iter().filter_map(|token| token.joint());
        let has_joint = joints.clone().next().is_some();
        let is_hedged = joining.iter().any(|token| token.role == Role::Hedge && !token.is("both also even"));
        let opens_with_denial = next.clause.things[0].is_denied;
        // "Penguins can | not fly" cuts a verb from its denial.
        let is_cut = self.role(previous.tokens.end - 1) == Some(Role::Auxiliary)
            && self.role(next.clause.tokens.start) == Some(Role::Not);
        if is_cut && !has_joint {
            return None;
        }
        Some(match (previous.shape, next.clause.shape) {
            (Shape::Bare, _) if !has_joint && !opens_with_denial => 2 * cost::DOUBTFUL,
            (Shape::Bare, Shape::Inverted) => 0,
            // The names would be one list.
            (Shape::Bare, Shape::Bare | Shape::Statement) if !is_hedged && joints.all(is_in_a_list) => {
                let is_asked = self.joint(next.clause.tokens.end) == Some(Joint::Question)
                    || self.joint(0) == Some(Joint::Because);
                let has_comma = joining.iter().any(|token| token.joint() == Some(Joint::Comma));
                return (is_asked && has_comma && !opens_with_denial).then_some(cost::SOME);
            }
            _ if joining.iter().any(|token| token.joint() == Some(Joint::Or)) => cost::DOUBTFUL,
            _ if has_joint || opens_with_denial => 0,
            // "Zebras do not | have wings" asks nothing of wings.
            (_, Shape::Inverted) if self.tokens[next.clause.tokens.start].is("have has had") => cost::DOUBTFUL,
            (_, Shape::Inverted) => cost::SLIGHT,
            (_, Shape::Object) if self.role(next.clause.tokens.start) == Some(Role::Auxiliary) => cost::SLIGHT,
            (_, Shape::Bare | Shape::Prepositional) => 2 * cost::DOUBTFUL,
            // "Dogs have | fur cats do" cuts a verb from its object.
            _ if previous.frame.is_blank() && self.tokens[previous.tokens.end - 1].is("have has are is") => {
                cost::DOUBTFUL
            }
            _ if is_hedged => cost::SLIGHT,
            _ => cost::MARGIN,
        })
    }

    fn step_cost(&self, step: &Step, frame: &Frame) -> Cost {
        let clause = step.clause;
        let mut cost = clause.cost;
        if step.fit == Fit::Other {
            cost += cost::DOUBTFUL + clause.unless_repeated;
        }
        // In "sheep can swim, can deer swim", the last word is no part of a name.
        for thing in
            clause.things.iter().filter(|thing| thing.name.len() > 1 && thing.cost > 0 && step.fit != Fit::Full)
        {
            let last = &self.tokens[thing.name.end - 1].word.stem;
            let is_in_frame =
                frame.after.iter().any(|key| matches!(key, Key::Word(at) if self.tokens[*at].word.stem == *last));
            cost += if is_in_frame { cost::UNUSUAL } else { 0 };
        }
        cost
    }

    fn paths_in<'a>(&self, frame: &Frame, starting_at: &[Vec<&'a Clause>]) -> Vec<Path<'a>> {
        let count = self.tokens.len();
        let mut reaching: Vec<Vec<Path>> = vec![Vec::new(); count + 1];
        reaching[0].push(Path::default());
        let mut whole = Vec::new();
        for at in 0..=count {
            let mut paths = std::mem::take(&mut reaching[at]);
            if paths.is_empty() {
                continue;
            }
            paths.sort_by_key(|path| path.cost);
            paths.truncate(MOST_PATHS);
            let last_start = at + (at..count).take_while(|&at| self.is_joining(at)).count();
            for &clause in starting_at[at..=last_start].iter().flatten() {
                let Some(mut fit) = fit(clause, frame) else { continue };
                // "Cotton shrinks in the wash, so wool shrinks too."
                let is_cut_short = clause.frame.before == frame.before && frame.after.starts_with(&clause.frame.after);
                if fit == Fit::Other && is_cut_short && self.tokens[clause.tokens.end - 1].is("too") {
                    fit = Fit::Echo;
                }
                let step = Step { clause, fit, joined_from: at };
                let own_cost = self.step_cost(&step, frame);
                for path in &paths {
                    let previous = path.steps.last().map(|step| step.clause);
                    let Some(boundary) = self.boundary_cost(previous, &step, frame) else { continue };
                    let ahead = &mut reaching[clause.tokens.end];
                    let cost = path.cost + own_cost + boundary;
                    if ahead.iter().filter(|other| other.cost <= cost).nth(MOST_PATHS).is_none() {
                        let is_doubtful =
                            path.is_doubtful || clause.is_doubtful || fit == Fit::Other || boundary >= cost::DOUBTFUL;
                        ahead.push(Path { steps: [&path.steps[..], &[step]].concat(), cost, is_doubtful });
                    }
                }
            }
            if last_start == count && at > 0 && (at..count).all(|at| self.role(at) != Some(Role::Preposition)) {
                // A last "and" or "but" leads to something that was not read.
                let dangles = (at..count)
                    .any(|at| matches!(self.joint(at), Some(Joint::And | Joint::Or | Joint::But | Joint::Because)));
                whole.extend(paths.into_iter().map(|path| Path { is_doubtful: path.is_doubtful || dangles, ..path }));
            }
        }
        whole
    }

    /// Adds what can be known only of a whole path. It is `None` if no clause says its frame.
    fn weighed<'a>(&self, mut path: Path<'a>, frame: &Frame) -> Option<Path<'a>> {
        let full: Vec<&Clause> =
            path.steps.iter().filter(|step| step.fit == Fit::Full).map(|step| step.clause).collect();
        let has_verbal_echo = path.steps.iter().any(|step| step.fit == Fit::Echo && step.clause.shape != Shape::Bare);
        match full[..] {
            // "Ice melts, so snow will" has no thing called "ice melts".
            [] if frame.is_blank() && has_verbal_echo && path.steps[0].clause.shape == Shape::Bare => {
                path.charge(cost::SOME)
            }
            [] if frame.is_blank() => {}
            [] => return None,
            [only] => {
                path.charge(only.unless_repeated);
                let is_after_singular =
                    !self.tokens[only.gap.end - 1].word.is_plural && only.things[0].determiner.is_empty();
                // "Dog treats" is more likely a name, unless something asks whether cats do.
                let may_be_name = only.shape == Shape::Statement && only.after().len() == 1 && is_after_singular;
                let is_object = only.shape == Shape::Object
                    && path.steps.iter().all(|step| {
                        step.fit == Fit::Full
                            || step.clause.shape != Shape::Object && step.clause.shape != Shape::Prepositional
                    });
                if (may_be_name && !has_verbal_echo && self.tokens[only.gap.end].word.may_be_noun()) || is_object {
                    path.charge(cost::UNUSUAL);
                }
            }
            [first, ..] => path.charge(first.unless_repeated / 4),
        }
        let things: Vec<_> = path.steps.iter().flat_map(|step| &step.clause.things).collect();
        // Like is compared with like.
        if things.iter().any(|thing| thing.tags.differs_in_sort(things[0].tags)) {
            path.cost += cost::MARGIN + cost::SOME;
        }
        Some(path)
    }

    /// The ways to account for every word, cheapest first.
    pub fn paths<'a>(&self, clauses: &'a [Clause]) -> Vec<Path<'a>> {
        let mut starting_at = vec![Vec::new(); self.tokens.len() + 1];
        for clause in clauses {
            starting_at[clause.tokens.start].push(clause);
        }
        let ragged_edges = |clause: &Clause| {
            Cost::from(!self.starts_a_clause(clause.tokens.start)) + Cost::from(!self.ends_a_clause(clause.tokens.end))
        };
        let mut anchors: Vec<&Clause> = clauses.iter().filter(|clause| !clause.frame.is_blank()).collect();
        anchors.retain(|clause| clause.shape != Shape::Prepositional);
        anchors.sort_by_cached_key(|clause| {
            clause.cost + clause.unless_repeated / 2 + cost::MARGIN * ragged_edges(clause)
        });
        let blank = Frame::default();
        let mut frames = vec![&blank];
        for clause in anchors {
            if frames.len() < MOST_FRAMES && !frames.contains(&&clause.frame) {
                frames.push(&clause.frame);
            }
        }
        let mut paths = Vec::new();
        for frame in frames {
            paths.extend(self.paths_in(frame, &starting_at).into_iter().filter_map(|path| self.weighed(path, frame)));
        }
        paths.sort_by_key(|path| path.cost);
        paths
    }
}
