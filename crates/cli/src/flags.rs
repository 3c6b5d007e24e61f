//! Flags that several commands share.

use std::path::PathBuf;

use anyhow::Context;
use induction::layout::{Options, Scale};
use induction::{Alpha, Category, CognitiveModel, Lambda, ModelName, Prompt, PromptName};

use crate::Usage;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Study {
    /// Han, Ransom, Perfors and Kemp (2022)
    #[value(name = "2022")]
    Paper,
    /// Their follow-up, in mammals, birds and vehicles
    #[value(name = "2024")]
    FollowUp,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Cognitive models")]
pub struct Parameters {
    /// The SCM's weight on similarity against coverage, from 0 to 1
    #[arg(long, default_value_t, value_name = "A", allow_negative_numbers = true)]
    pub alpha: Alpha,
    /// The Bayesian model's mutation rate
    #[arg(long, default_value_t, value_name = "L", allow_negative_numbers = true)]
    pub lambda: Lambda,
}

impl Parameters {
    /// The cognitive model of that name, if it names one.
    pub fn model(&self, name: &str) -> Option<CognitiveModel> {
        let found = ModelName::ALL.iter().find(|model| model.name().eq_ignore_ascii_case(name))?;
        Some(found.with(self.alpha, self.lambda))
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Language models")]
pub struct LanguageFlags {
    /// paper, question, conditional, list, choice or rating
    #[arg(long, default_value_t, value_name = "P", conflicts_with = "template")]
    prompt: PromptName,
    /// A file with your own prompt, using {premises}, {conclusion} and {property}
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// A real property in place of "property P", such as "sesamoid bones"
    #[arg(long, value_name = "TEXT")]
    property: Option<String>,
    #[command(flatten)]
    pub model: relay::ModelFlags,
}

impl LanguageFlags {
    pub fn prompt(&self) -> anyhow::Result<Prompt> {
        let prompt = match &self.template {
            None => Ok(Prompt::named(self.prompt)),
            Some(path) => {
                let text = String::from_utf8(crate::input::read_file(path)?)
                    .with_context(|| format!("{} is not UTF-8 text", path.display()))?;
                Prompt::from_template(text.trim_start_matches('\u{feff}'))
            }
        };
        let prompt = prompt.and_then(|prompt| {
            self.property.iter().try_fold(prompt, |prompt, property| prompt.with_property(property))
        });
        Ok(prompt.map_err(|error| Usage(error.to_string()))?)
    }

    /// The prompt, for commands that need a strength for each argument.
    pub fn prompt_for_strengths(&self) -> anyhow::Result<Prompt> {
        if self.prompt == PromptName::Choice {
            return Err(Usage("the choice prompt compares two arguments; use it with eval --pairs".to_owned()).into());
        }
        self.prompt()
    }
}

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct WordFlags {
    /// Read one word as another, such as zebar=zebra
    #[arg(long, value_name = "WORD=WORD", value_parser = two_words)]
    pub map: Vec<(Category, Category)>,
    /// Leave out the rows that name this word
    #[arg(long, value_name = "WORD")]
    pub skip: Vec<Category>,
    /// The ends of the rating scale, weakest first, such as 1:7 [default: the narrowest usual scale that fits]
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    pub scale: Option<Scale>,
    /// Give a column a role, by its header: "Q3=rating"
    #[arg(long, value_name = "HEADER=ROLE", value_parser = header_and_role)]
    pub column: Vec<(String, induction::layout::Role)>,
    /// In a table with a model column, read only this model's rows
    #[arg(long, value_name = "MODEL")]
    pub rows_of: Option<String>,
}

impl WordFlags {
    pub fn options(&self) -> Options {
        let mapped = self.map.iter().map(|(from, to)| (from.clone(), Some(to.clone())));
        Options {
            scale: self.scale,
            replacements: mapped.chain(self.skip.iter().map(|word| (word.clone(), None))).collect(),
            ..Options::default()
        }
    }
}

pub fn two_words(text: &str) -> anyhow::Result<(Category, Category)> {
    let (left, right) = text.split_once('=').context("expected two words joined by =")?;
    Ok((left.parse()?, right.parse()?))
}

fn header_and_role(text: &str) -> anyhow::Result<(String, induction::layout::Role)> {
    let (header, role) = text.rsplit_once('=').context("expected a header and a role joined by =")?;
    Ok((header.to_owned(), role.parse()?))
}
