//! A methods paragraph with its references, from a record alone.

use std::collections::BTreeSet;

use figures::Report;
use induction::everyday::Everyday;
use induction::{Model, Norms, Setup, list_in_words};
use studies::benchmark::{RESAMPLES, VERSION};

use super::references::Reference;
use super::{Input, Record, UsedModel, references};

#[derive(Default)]
pub(super) struct Methods {
    sentences: Vec<String>,
    cited: BTreeSet<&'static Reference>,
}

pub(super) fn of(record: &Record) -> Methods {
    let mut methods = Methods::default();
    let paper = methods.cite(&references::HAN_2022);
    methods.say(format!(
        "We used Sesamoid {}, which implements a published study of property induction {paper}.",
        record.program
    ));
    for input in &record.inputs {
        methods.input(input);
    }
    for study in &record.used.studies {
        methods.study(study);
    }
    let models: Vec<String> = record.used.cognitive_models.iter().map(|used| methods.model(used)).collect();
    if !models.is_empty() {
        methods.say(format!("Strengths were predicted by {}.", list_in_words(&models)));
    }
    if record.used.model_labelled_features {
        methods.say("The table of features was model-labelled.".to_owned());
    }
    for name in &record.used.similarities {
        methods.similarities(name, record);
    }
    for setup in &record.used.language_models {
        methods.language_model(setup);
    }
    for table in &record.used.tables {
        analysis(table).into_iter().for_each(|sentence| methods.say(sentence));
    }
    methods.say(format!(
        "Missing answers were left out, and never replaced. Every random draw had the seed {}.",
        record.seed
    ));
    methods
}

/// How the table of this name was computed.
fn analysis(table: &str) -> Option<String> {
    Some(match table {
        "benchmark" => format!(
            "The score of benchmark version {VERSION} is the mean, over twelve sets, of Spearman's correlation with people \
             divided by the set's noise ceiling, with a 95% interval from {RESAMPLES} resamples of the arguments."
        ),
        "beside" => "Any similarities after the first served only the tests beside the score.".to_owned(),
        "fits" => "Each model was correlated with the mean answer to each item.".to_owned(),
        "model-tests" => "Models were compared by Williams's test, with Holm's adjustment.".to_owned(),
        "tests" => "Tests took the participant as the unit, with Holm's adjustment within each question.".to_owned(),
        "explanation" => "Parameters were fitted, and each model was tested on held-out species.".to_owned(),
        _ => return None,
    })
}

impl Methods {
    fn input(&mut self, input: &Input) {
        let Some(summary) = &input.summary else { return };
        let file = if input.is_numbered { "several files".to_owned() } else { format!("the file {}", input.name) };
        self.say(format!("From {file} we used {summary}."));
        self.sentences.extend_from_slice(&input.left_out);
        for (word, other) in input.codebook.iter().filter_map(|entry| entry.strip_prefix("--map ")?.split_once('=')) {
            self.say(format!("The word “{word}” was read as “{other}”."));
        }
    }

    fn say(&mut self, sentence: String) {
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    /// "(Osherson et al., 1990)", and the work joins the list.
    fn cite(&mut self, reference: &'static Reference) -> String {
        self.cited.insert(reference);
        format!("({})", reference.cited())
    }

    fn study(&mut self, name: &str) {
        let (what, reference) = match name {
            "2022" | "lab" => ("The classic arguments, and people's judgements of them,", &references::OSHERSON_1990),
            "2024" => ("The follow-up's arguments, and people's judgements of them,", &references::HAN_2024),
            "ransom-2016" => {
                ("People's ratings under each account of who chose the premises", &references::RANSOM_2016)
            }
            "hayes-2019" => ("People's ratings under each way of sampling", &references::HAYES_2019),
            "heit-1994" => ("People's ratings for anatomy and behaviour", &references::HEIT_1994),
            other => return self.say(format!("The study {other} came with this copy of the site.")),
        };
        let source = self.cite(reference);
        self.say(format!("{what} are published ones {source}."));
    }

    fn model(&mut self, used: &UsedModel) -> String {
        let Ok(model) = used.model.parse::<Model>() else { return used.model.clone() };
        let name = match model {
            Model::Scm => format!("the Similarity-Coverage Model {}", self.cite(&references::OSHERSON_1990)),
            Model::Bayes => format!("a Bayesian model over a tree {}", self.cite(&references::KEMP_2009)),
            Model::Features => "a Bayesian model over features".to_owned(),
            other => format!("the model “{}”", other.declaration().label),
        };
        let mut values = Vec::new();
        for parameter in model.declaration().parameters {
            values.push(match used.parameters.get(parameter.name) {
                Some(value) => format!("{} = {value}", parameter.symbol),
                None => format!("{} as in the tables", parameter.symbol),
            });
        }
        if values.is_empty() { name } else { format!("{name} with {}", list_in_words(&values)) }
    }

    fn similarities(&mut self, name: &str, record: &Record) {
        let what = match name.parse() {
            Ok(Norms::Leuven) => format!("people's mean ratings {}", self.cite(&references::DE_DEYNE_2008)),
            Ok(Norms::LeuvenFeatures) => {
                format!("cosines of people's feature counts {}", self.cite(&references::DE_DEYNE_2008))
            }
            Ok(Norms::Osherson) => format!("people's ratings of ten mammals {}", self.cite(&references::OSHERSON_1990)),
            Err(_) if name == Everyday::NAME => format!(
                "people's ratings where they exist {}, and otherwise estimated from WordNet {}, text embeddings and \
                 model-labelled classes and traits",
                self.cite(&references::DE_DEYNE_2008),
                self.cite(&references::MILLER_1995)
            ),
            Err(_) => match record.embeddings.get(name) {
                Some(embedding) => {
                    format!("estimated from that model's vectors{}", at_revision(embedding.revision.as_deref()))
                }
                None if name.contains('/') => "estimated from that model's vectors, as recorded".to_owned(),
                None => "read from a stored table".to_owned(),
            },
        };
        self.say(format!("The similarities “{name}” were {what}."));
    }

    fn language_model(&mut self, setup: &Setup) {
        let place = if setup.address.is_some() { " at a service" } else { "" };
        let revision = at_revision(setup.revision.as_deref());
        self.say(format!("{}{revision} was asked{place} with the prompt “{}”.", setup.model, setup.prompt.name()));
    }

    pub fn bibtex(&self) -> String {
        self.cited.iter().map(|reference| reference.bibtex()).collect::<Vec<_>>().join("\n")
    }

    pub fn report(&self) -> Report {
        let mut report = Report::default();
        report.heading("Methods");
        report.sentence(self.sentences.join(" "));
        report.heading("References");
        for reference in &self.cited {
            report.text(reference.in_list());
        }
        report.note(self.bibtex());
        report
    }
}

fn at_revision(revision: Option<&str>) -> String {
    revision.map(|revision| format!(" (revision {revision:.12})")).unwrap_or_default()
}
