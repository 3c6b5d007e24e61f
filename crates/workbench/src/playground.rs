//! Every cognitive model on one argument, with what a newcomer needs to follow it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use induction::everyday::Everyday;
use induction::models::{Mapped, ScmWorking, Working, argument_map, best_next_premise};
use induction::similarity::stand_in;
use induction::{
    Argument, Category, CognitiveModel, Model, Pair, Phenomenon, Responses, ScoreError, Scorer, Similarities, Taxonomy,
    capitalise,
};
use studies::Generator;

use crate::ids::{SourceId, TableId};
use crate::protocol::{Examined, Map, OtherModel, Setting, Spot};
use crate::remarks::{folk_class, trouble, widening};
use crate::subjects::words_of;
use crate::{Stop, Workbench};

fn scm_working(scorer: &Scorer, argument: &Argument) -> Result<ScmWorking, ScoreError> {
    match scorer.explain(CognitiveModel::default(), argument)?.working {
        Working::Scm(working) => Ok(working),
        _ => unreachable!("the SCM gives its own kind of working"),
    }
}

impl Workbench {
    /// The word that the cognitive models get: a stand-in, but only if the visitor asked and the ratings lack the word.
    pub(crate) fn as_scored(&self, word: &Category, setting: &Setting) -> Result<Category, Stop> {
        let Some(stand_in) = stand_in(word).filter(|_| setting.stand_ins) else { return Ok(word.clone()) };
        let is_there = match setting.source.table {
            TableId::Live(_) => true,
            _ => self.source(&setting.source, &[], &[])?.taxonomy().knows(word),
        };
        Ok(if is_there { word.clone() } else { stand_in })
    }

    /// The arguments as they are scored, and the table that scores them.
    fn prepared(
        &self,
        setting: &Setting,
        arguments: &[&Argument],
    ) -> Result<(Cow<'_, Similarities>, Vec<Argument>), Stop> {
        let mut scored = Vec::new();
        for argument in arguments {
            let mut used = BTreeMap::new();
            for word in argument.categories() {
                used.insert(word, self.as_scored(word, setting)?);
            }
            scored.push(argument.map(|word| used[word].clone()));
        }

        let source =
            self.source(&setting.source, &words_of(&scored.iter().collect::<Vec<_>>()), &setting.placements)?;
        Ok((source, scored))
    }

    pub(crate) fn examine(&self, setting: &Setting, argument: &Argument, &width: &u32) -> Result<Examined, Stop> {
        let (source, scored) = self.prepared(setting, &[argument])?;
        let (scored, taxonomy) = (&scored[0], source.taxonomy());
        let mut scorer = Scorer::new(&source);
        let scm = scm_working(&scorer, scored);
        let is_covered = scm.is_ok() || matches!(scm, Err(ScoreError::NegativePremise { .. }));
        let has_terms = is_covered && !matches!(scm, Ok(ScmWorking::Entailed));
        if !is_covered && let Some(everyday) = Stop::optional(self.everyday())? {
            scorer = scorer.with_dictionary(everyday);
        }
        let mut remarks = Vec::new();
        for (real, used) in argument.categories().zip(scored.categories()).filter(|(real, used)| real != used) {
            remarks.push(format!("Stand-in: nobody rated the {real}, so the cognitive models use the {used}."));
        }
        if let Ok(ScmWorking::Terms { coverage, .. }) = &scm {
            remarks.extend(widening(taxonomy, scored, &coverage.category));
            remarks.extend(folk_class(taxonomy, scored, &coverage.category));
        }
        remarks.extend(scorer.ambiguity(scored).map(|remark| format!("{}.", capitalise(&remark))));
        remarks.extend(
            Model::Scm
                .declaration()
                .reads
                .ignored_in([argument])
                .map(|ignored| format!("The SCM ignores {ignored}: it sees only the categories.")),
        );
        let mut examined = Examined {
            scm: scm.map_err(|error| trouble(&scorer, &error, scored, setting)),
            map: None,
            remarks,
            is_estimated: false,
            estimates: Vec::new(),
            senses: Vec::new(),
            placeable: Vec::new(),
            classes: Vec::new(),
        };
        let everyday = if setting.source.table == TableId::Everyday && source.name() == Everyday::NAME {
            Some(self.everyday()?)
        } else {
            None
        };
        add_placements(&mut examined, setting, scored, taxonomy, everyday)?;
        if has_terms && let Ok(Some((category, mapped))) = argument_map(&source, scored) {
            let is_estimated = |mapped: &Mapped| match mapped
                .as_premise
                .as_ref()
                .or(mapped.as_lacking.as_ref())
                .or(mapped.as_conclusion.as_ref())
            {
                Some(word) => examined.estimates.iter().any(|estimate| estimate.word == *word),
                None => everyday.is_some_and(|everyday| !everyday.is_rated(&mapped.name)),
            };
            examined.map = Some(laid_out(category, &mapped, [argument, scored], is_estimated, width));
        }
        Ok(examined)
    }

    pub(crate) fn other_model(
        &self,
        model: &Model,
        setting: &Setting,
        argument: &Argument,
        width: &u32,
    ) -> Result<OtherModel, Stop> {
        let (source, scored) = self.prepared(setting, &[argument])?;
        let scorer = self.equipped(Scorer::new(&source), *model)?;
        let mut other = OtherModel::default();
        match scorer.explain(model.with(&setting.parameters), &scored[0]) {
            Ok(explained) => {
                (other.strength, other.words) = (Some(explained.strength), model.in_words(&explained));
                if let Some(ignored) = model.declaration().reads.ignored_in([argument]) {
                    other.words += &format!(" It ignores {ignored}.");
                }
                match explained.working {
                    Working::Features(working) => other.features = working,
                    Working::Tree(working) if let Ok(beliefs) = scorer.beliefs(&setting.parameters, &scored[0]) => {
                        other.picture = Some(figures::tree_figure(&beliefs, *width));
                        other.chances = working.tree.leaves.iter().cloned().zip(beliefs.chances).collect();
                    }
                    _ => {}
                }
            }
            Err(error @ (ScoreError::NegativePremise { .. } | ScoreError::Contradiction { .. })) => {
                other.words = format!("{error}.")
            }
            Err(ScoreError::WithoutFeatures { what }) => {
                other.words = format!("Its table of features lacks {what}, so it has no answer.");
            }
            Err(ScoreError::UnknownWord { word, .. }) => {
                other.words = format!("It does not know \"{word}\", so it has no answer.")
            }
            Err(_) => other.words = "It cannot score this argument with these similarities.".to_owned(),
        }
        Ok(other)
    }

    /// The SCM's strengths as the playground gives them under this setting.
    pub(crate) fn scm_under(&self, setting: &Setting, arguments: &[&Argument]) -> Result<Responses, Stop> {
        let (source, scored) = self.prepared(setting, arguments)?;
        let on_scored = Scorer::new(&source).responses(Model::Scm.with(&setting.parameters), &scored);
        let mut responses = Responses::new(on_scored.reasoner.clone());
        for (&argument, scored) in arguments.iter().zip(&scored) {
            on_scored.score(scored).into_iter().for_each(|score| responses.insert(argument.clone(), score.clone()));
        }
        Ok(responses)
    }

    pub(crate) fn next_premise(&self, setting: &Setting, argument: &Argument) -> Result<Option<(Category, f64)>, Stop> {
        let (source, scored) = self.prepared(setting, &[argument])?;
        let (scorer, model) = (Scorer::new(&source), Model::Scm.with(&setting.parameters));
        let Ok(ScmWorking::Terms { coverage, .. }) = scm_working(&scorer, &scored[0]) else { return Ok(None) };
        Ok(best_next_premise(&scorer, model, &scored[0], &coverage.category))
    }

    pub(crate) fn illustrated(&self, setting: &Setting, [a, b]: &[Argument; 2]) -> Result<Option<Phenomenon>, Stop> {
        let (source, scored) = self.prepared(setting, &[a, b])?;
        Ok(Phenomenon::illustrated_by(&scored[0], &scored[1], source.taxonomy()))
    }

    pub(crate) fn another_pair(&self, source: &SourceId, phenomenon: &Phenomenon, &seed: &u32) -> Result<Pair, Stop> {
        /// Among this many of the clearest pairs, so that each click gives another.
        const CLEAREST: usize = 40;
        let mut pairs = Generator::new(&*self.source(source, &[], &[])?, seed.into()).pairs(*phenomenon, CLEAREST);
        if source.table == TableId::Everyday {
            // The pairs are made from the rated classes, where a whale is a fish.
            let everyday = self.everyday()?;
            let mut has_moved_word = |argument: &Argument| argument.categories().any(|word| everyday.is_moved(word));
            pairs.retain(|pair| ![&pair.stronger, &pair.weaker].into_iter().any(&mut has_moved_word));
        }
        match pairs.len() {
            0 => Err(Stop::failed("These similarities have too few classes or members for a pair of this kind.")),
            count => Ok(pairs.swap_remove(seed as usize % count)),
        }
    }
}

fn laid_out(
    category: Category,
    mapped: &[Mapped],
    [typed, scored]: [&Argument; 2],
    is_estimated: impl Fn(&Mapped) -> bool,
    width: u32,
) -> Map {
    let labels: Vec<&str> = mapped.iter().map(|one| one.name.name()).collect();
    let layout =
        figures::map::lay_out(&labels, &mapped.iter().map(|one| one.position).collect::<Vec<_>>(), width.into());
    let as_typed = |word: &Category| {
        typed.categories().zip(scored.categories()).find(|(_, used)| *used == word).map(|(real, _)| real.clone())
    };
    let spot = |(one, centre): (&Mapped, [f64; 2])| Spot {
        name: one.name.clone(),
        centre,
        as_premise: one.as_premise.as_ref().and_then(as_typed),
        as_lacking: one.as_lacking.as_ref().and_then(as_typed),
        chance: None,
        is_conclusion: one.as_conclusion.is_some(),
        is_estimated: is_estimated(one),
        nearest: one.nearest.as_ref().map(|(premise, _)| premise.clone()),
        similarity: one.nearest.as_ref().map_or(0.0, |(_, similarity)| *similarity),
    };
    Map { category, height: layout.height, spots: mapped.iter().zip(layout.centres).map(spot).collect() }
}

/// Says where each unrated word was put, and which words the visitor may place.
fn add_placements(
    examined: &mut Examined,
    setting: &Setting,
    argument: &Argument,
    taxonomy: &Taxonomy,
    everyday: Option<&Everyday>,
) -> Result<(), Stop> {
    let is_placed = |word: &Category| setting.placements.iter().any(|placement| placement.word == *word);
    let words = argument.categories().filter(|word| !word.is_class());
    let placeable: Vec<&Category> = if let Some(everyday) = everyday {
        examined.estimates = everyday.estimates(argument, &setting.placements)?;
        examined.senses = everyday.senses(argument, &setting.placements)?;
        examined.is_estimated = everyday.is_estimated(argument, &setting.placements)?;
        if examined.is_estimated && examined.estimates.is_empty() && examined.scm.is_ok() {
            let remark =
                "People rated only some things, each within one class. Beyond those, likeness is our estimate.";
            examined.remarks.push(remark.to_owned());
        }
        examined.classes = everyday.words().filter(|word| word.is_class).map(|class| class.word.clone()).collect();
        words
            .filter(|&word| !taxonomy.knows(word) || examined.estimates.iter().any(|estimate| estimate.word == *word))
            .collect()
    } else if let TableId::Live(_) = setting.source.table {
        examined.classes = taxonomy.classes().cloned().collect();
        words.filter(|word| is_placed(word) || taxonomy.class_of(word).is_none()).collect()
    } else {
        let unused = setting.placements.iter().map(|placement| placement.word.plural());
        examined
            .remarks
            .extend(unused.map(|word| format!("Your place for {word} has no effect with these similarities.")));
        Vec::new()
    };
    for word in placeable {
        if !examined.placeable.contains(word) {
            examined.placeable.push(word.clone());
        }
    }
    examined.classes.sort();
    Ok(())
}
