//! A language model's recorded answers to everyday arguments, in pieces that are small enough to load one at a time.

use serde::{Deserialize, Serialize};

use super::Everyday;
use super::vocabulary::{Sense, Vocabulary};
use crate::stored::Stored;
use crate::{Answer, Argument, Category, Setup};

/// About what people give any two mammals. A stand-in that is less like its word would mislead.
const LEAST_SIMILARITY_OF_A_STAND_IN: f64 = 0.35;

/// What one piece holds: the argument from each premise alone to each conclusion, and some others.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    /// The piece is the file of this name, with `.json` added, beside the index.
    pub name: String,
    pub premises: Vec<Category>,
    pub conclusions: Vec<Category>,
    pub others: Vec<Argument>,
}

impl Contents {
    pub fn new(name: String, premises: Vec<Category>, conclusions: Vec<Category>, others: Vec<Argument>) -> Self {
        Self { name, premises, conclusions, others }
    }

    /// Premise by premise, and then the others.
    pub fn arguments(&self) -> Vec<Argument> {
        let mut arguments = Vec::new();
        for premise in &self.premises {
            arguments.extend(self.conclusions.iter().map(|conclusion| from_one(premise, conclusion)));
        }
        arguments.extend_from_slice(&self.others);
        arguments
    }

    fn holds(&self, argument: &Argument) -> bool {
        let is_in_grid = match argument.premises() {
            [premise] if argument.is_plain() => {
                self.premises.contains(premise) && self.conclusions.contains(argument.conclusion())
            }
            _ => false,
        };
        is_in_grid || self.others.contains(argument)
    }
}

fn from_one(premise: &Category, conclusion: &Category) -> Argument {
    Argument::new(vec![premise.clone()], conclusion.clone()).expect("one premise is allowed")
}

/// Which arguments are recorded, and in which piece.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Index {
    pub setup: Setup,
    pub pieces: Vec<Contents>,
}

impl Stored for Index {
    const FORMAT: &'static str = "sesamoid-answer-index";
    const VERSION: u32 = 2;

    fn version_needed(&self) -> u32 {
        if self.pieces.iter().flat_map(|piece| &piece.others).all(Argument::is_plain) { 1 } else { 2 }
    }
}

impl Index {
    pub fn new(setup: Setup, pieces: Vec<Contents>) -> Self {
        Self { setup, pieces }
    }

    /// The name of the piece that holds this very argument. Another name for an animal makes another prompt.
    pub fn piece_of(&self, argument: &Argument) -> Option<&str> {
        self.pieces.iter().find(|piece| piece.holds(argument)).map(|piece| piece.name.as_str())
    }

    /// The recorded argument that is most like this one: itself, or itself in other words or another order, or else
    /// one premise and the conclusion, each replaced by its nearest recorded neighbour if need be.
    pub fn nearest(&self, argument: &Argument, everyday: &Everyday) -> Option<Argument> {
        if self.piece_of(argument).is_some() {
            return Some(argument.clone());
        }
        let vocabulary = &everyday.vocabulary;
        let mut others = self.pieces.iter().flat_map(|piece| &piece.others);
        if let Some(same) = others.find(|other| other.is_plain() && says_the_same(vocabulary, argument, other)) {
            return Some(same.clone());
        }
        let mut best: Option<(Fit, Argument)> = None;
        for piece in &self.pieces {
            let recorded_conclusions = with_senses(vocabulary, &piece.conclusions);
            let conclusions = stand_ins(vocabulary, argument.conclusion(), &recorded_conclusions);
            let recorded_premises = with_senses(vocabulary, &piece.premises);
            for premise in argument.premises().iter().flat_map(|word| stand_ins(vocabulary, word, &recorded_premises)) {
                for conclusion in &conclusions {
                    // Poodles and beagles must not become "dogs, so dogs".
                    if premise.word == conclusion.word && premise.similarity.min(conclusion.similarity) < 1.0 {
                        continue;
                    }
                    let support = likeness(vocabulary, premise.senses, conclusion.senses);
                    let fit = (premise.similarity + conclusion.similarity, support);
                    if best.as_ref().is_none_or(|(best_fit, _)| fit > *best_fit) {
                        best = Some((fit, from_one(premise.word, conclusion.word)));
                    }
                }
            }
        }
        best.map(|(_, nearest)| nearest)
    }
}

/// How little was replaced, and then how like the conclusion the premise is.
type Fit = (f64, f64);

struct StandIn<'a> {
    word: &'a Category,
    senses: &'a [Sense],
    similarity: f64,
}

fn with_senses<'a>(vocabulary: &Vocabulary, words: &'a [Category]) -> Vec<(&'a Category, Vec<Sense>)> {
    let animal = vocabulary.class_named(&Category::known("animal"));
    let is_animal = |sense: &Sense| animal.is_none_or(|animal| vocabulary.holds(animal, *sense));
    // The prompt speaks of animals, so a recorded mouse stands in for no keyboard.
    words.iter().map(|word| (word, vocabulary.senses(word).into_iter().filter(is_animal).collect())).collect()
}

/// The recorded words that are enough like this one.
fn stand_ins<'a>(
    vocabulary: &Vocabulary,
    word: &Category,
    recorded: &'a [(&'a Category, Vec<Sense>)],
) -> Vec<StandIn<'a>> {
    let own_senses = vocabulary.senses(word);
    let mut stand_ins = Vec::new();
    for (word, senses) in recorded {
        let similarity = likeness(vocabulary, &own_senses, senses);
        if similarity >= LEAST_SIMILARITY_OF_A_STAND_IN {
            stand_ins.push(StandIn { word, senses, similarity });
        }
    }
    stand_ins
}

/// The highest similarity between two words' senses within one class. A class is like nothing but itself.
fn likeness(vocabulary: &Vocabulary, some: &[Sense], others: &[Sense]) -> f64 {
    let mut highest: f64 = 0.0;
    for &a in some {
        for &b in others {
            highest = highest.max(match (a, b) {
                _ if a == b => 1.0,
                (Sense::Word(a), Sense::Word(b)) if vocabulary.words[a].class == vocabulary.words[b].class => {
                    vocabulary.between(a, b)
                }
                _ => 0.0,
            });
        }
    }
    highest
}

fn says_the_same(vocabulary: &Vocabulary, a: &Argument, b: &Argument) -> bool {
    let is_same = |a: &Category, b: &Category| {
        let senses = vocabulary.senses(a);
        vocabulary.senses(b).iter().any(|sense| senses.contains(sense))
    };
    let lie_among = |some: &[Category], others: &[Category]| some.iter().all(|a| others.iter().any(|b| is_same(a, b)));
    is_same(a.conclusion(), b.conclusion())
        && lie_among(a.premises(), b.premises())
        && lie_among(b.premises(), a.premises())
}

/// Some of the recorded answers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedPiece")]
pub struct Piece {
    setup: Setup,
    conclusions: Vec<Category>,
    rows: Vec<Row>,
    others: Vec<Record>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Record {
    argument: Argument,
    answer: Answer,
}

/// One premise, with the log-probabilities of Yes and No for each of the piece's conclusions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Row {
    premise: Category,
    answers: Vec<[f64; 2]>,
}

#[derive(Deserialize)]
struct UncheckedPiece {
    setup: Setup,
    conclusions: Vec<Category>,
    rows: Vec<Row>,
    others: Vec<Record>,
}

/// Why some answers do not make a [`Piece`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PieceError {
    #[error("the answers do not match the arguments in number")]
    Count,
    #[error("the answer to {0} is not a probability of Yes and one of No")]
    NotYesNo(Argument),
}

impl Stored for Piece {
    const FORMAT: &'static str = "sesamoid-answers";
    const VERSION: u32 = 2;

    fn version_needed(&self) -> u32 {
        if self.others.iter().all(|record| record.argument.is_plain()) { 1 } else { 2 }
    }
}

impl TryFrom<UncheckedPiece> for Piece {
    type Error = PieceError;

    fn try_from(UncheckedPiece { setup, conclusions, rows, others }: UncheckedPiece) -> Result<Self, PieceError> {
        if rows.iter().any(|row| row.answers.len() != conclusions.len()) {
            return Err(PieceError::Count);
        }
        Ok(Self { setup, conclusions, rows, others })
    }
}

impl Piece {
    /// Takes one answer for each of [`Contents::arguments`], in that order.
    pub fn new(setup: Setup, contents: &Contents, answers: Vec<Answer>) -> Result<Self, PieceError> {
        if answers.len() != contents.premises.len() * contents.conclusions.len() + contents.others.len() {
            return Err(PieceError::Count);
        }
        let mut answers = answers.into_iter();
        let mut rows = Vec::new();
        for premise in &contents.premises {
            let mut row = Row { premise: premise.clone(), answers: Vec::new() };
            for (conclusion, answer) in contents.conclusions.iter().zip(&mut answers) {
                match answer {
                    Answer::YesNo { log_p_yes, log_p_no } => row.answers.push([log_p_yes, log_p_no]),
                    _ => return Err(PieceError::NotYesNo(from_one(premise, conclusion))),
                }
            }
            rows.push(row);
        }
        let record = |(argument, answer): (&Argument, Answer)| Record { argument: argument.clone(), answer };
        let others = contents.others.iter().zip(answers).map(record).collect();
        Ok(Self { setup, conclusions: contents.conclusions.clone(), rows, others })
    }

    /// How the model was asked.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The raw answer to this very argument, if it is here.
    pub fn answer(&self, argument: &Argument) -> Option<Answer> {
        if let Some(record) = self.others.iter().find(|record| record.argument == *argument) {
            return Some(record.answer.clone());
        }
        let ([premise], true) = (argument.premises(), argument.is_plain()) else { return None };
        let row = self.rows.iter().find(|row| row.premise == *premise)?;
        let column = self.conclusions.iter().position(|conclusion| conclusion == argument.conclusion())?;
        let [log_p_yes, log_p_no] = row.answers[column];
        Some(Answer::YesNo { log_p_yes, log_p_no })
    }
}
