//! Flags that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Arg, ArgMatches, Command};
use classroom::{DesignLink, Experiment};
use figures::{Columns, Style};
use induction::stored::Stored;
use induction::{Model, Parameter, Parameters, Prompt, PromptName, Reading};
use studies::Study;
use studies::design::Design;
use workbench::ids::StudyId;

use crate::session::Session;
use crate::{Usage, input, unused};

const MAX_REPEATS: i64 = 100;
pub const LANGUAGE_MODELS: &str = "Language models";
const FOR_ANSWERS: [&str; 7] = ["prompt", "template", "property", "api", "rule", "reply-tokens", "repeats"];
const FOR_A_SERVICE: [&str; 4] = ["key-variable", "concurrency", "timeout", "retries"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Debug, clap::Args)]
pub struct StudyFlag {
    /// 2022 for the paper, 2024 for its follow-up, ransom-2016, hayes-2019, heit-1994, lab, or a study's file
    #[arg(long, default_value_t, value_name = "STUDY")]
    study: StudyId,
}

impl StudyFlag {
    pub fn open(&self, session: &mut Session) -> anyhow::Result<StudyId> {
        let listed = session.get(|workbench| workbench.listed_studies())?;
        let name = self.study.to_string();
        if listed.iter().any(|(id, _)| *id == self.study) {
            return Ok(self.study.clone());
        }
        if !Path::new(&name).is_file() {
            let names: Vec<String> = listed.iter().map(|(id, _)| id.to_string()).collect();
            bail!(Usage(format!("\"{name}\" is no file, and no study; choose from {}", names.join(", "))));
        }
        let bytes = input::read_file(Path::new(&name))?;
        let study = match induction::stored::format_of(&bytes).as_deref() {
            Some(Design::FORMAT) => {
                Experiment::of(Design::from_file(&bytes)?).map(|ready| ready.design().study()).map_err(Into::into)
            }
            _ => Study::from_json(&bytes).map_err(anyhow::Error::from),
        };
        let study = study.with_context(|| name.clone())?;
        session.workbench.hold_study(&name, study);
        Ok(StudyId::Own(name))
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Figures in --out")]
pub struct FigureFlags {
    /// Draw them for a journal: one-column (85 mm) or two-columns (175 mm)
    #[arg(long, value_name = "WIDTH", requires = "out")]
    figure_width: Option<Columns>,
    /// Your own title for them, or "" for none
    #[arg(long, value_name = "TEXT", requires = "out")]
    figure_title: Option<String>,
    /// Your own words in place of one line of theirs, or none; may be repeated
    #[arg(long, value_name = "LABEL=TEXT", requires = "out", value_parser = label_and_text)]
    figure_label: Vec<(String, String)>,
}

fn label_and_text(text: &str) -> anyhow::Result<(String, String)> {
    let (label, own) = text.rsplit_once('=').context("expected a label and its replacement joined by =")?;
    Ok((label.trim().to_owned(), own.to_owned()))
}

impl FigureFlags {
    pub fn style(&self) -> Style {
        Style { columns: self.figure_width, title: self.figure_title.clone(), labels: self.figure_label.clone() }
    }
}

/// The cognitive model of that name, if it names one.
pub fn cognitive(name: &str) -> Option<Model> {
    Model::ALL.iter().copied().find(|model| model.name().eq_ignore_ascii_case(name))
}

pub fn model_help(ending: &str) -> String {
    let names: Vec<&str> = Model::ALL.iter().map(|model| model.name()).collect();
    format!(
        "{}, a Hugging Face id or folder, or a service's model with --service or --base-url{ending}",
        names.join(", ")
    )
}

/// One flag for each parameter that a cognitive model declares.
#[derive(Debug, Default)]
pub struct ParameterFlags(pub Parameters);

impl ParameterFlags {
    pub fn report_unused(models: &[Model]) {
        for parameter in Model::all_parameters() {
            if models.iter().all(|model| !model.declaration().parameters.contains(parameter)) {
                unused::report(&[parameter.name], "no model here takes it");
            }
        }
    }
}

impl clap::Args for ParameterFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Model::all_parameters().into_iter().map(|parameter| {
            let ([low, high], default) = (parameter.range, parameter.default);
            let help =
                format!("{}, {}, from {low} to {high} [default: {default}]", parameter.symbol, parameter.meaning);
            let flag = Arg::new(parameter.name).long(parameter.name).value_name("NUMBER").allow_negative_numbers(true);
            flag.help(help).help_heading("Cognitive models").value_parser(|text: &str| parameter.parse(text))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ParameterFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for parameter in Model::all_parameters() {
            if let Some(value) = matches.get_one::<f64>(parameter.name) {
                self.0.set(parameter, &value.to_string()).expect("the flag's parser checked it");
            }
        }
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub struct FitFlag {
    /// Also fit this parameter, such as theta, and test the fit on held-out items
    #[arg(long, value_name = "PARAMETER", value_parser = Model::parameter_named, help_heading = "Cognitive models")]
    fit: Option<&'static Parameter>,
}

impl FitFlag {
    pub fn with(&self, chosen: &ParameterFlags) -> Parameters {
        let mut parameters = chosen.0.clone();
        parameters.fit(self.fit);
        parameters
    }
}

#[derive(Debug, clap::Args)]
pub struct RepeatsFlag {
    /// Ask a service for each rating this many times, at temperature 1, and give the mean and the spread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=MAX_REPEATS))]
    repeats: Option<u32>,
}

impl RepeatsFlag {
    pub fn at(&self, model: &relay::ModelFlags) -> anyhow::Result<Option<u32>> {
        if self.repeats.is_some() && !model.name_a_service() {
            bail!(Usage(
                "--repeats needs --service or --base-url, since a model that runs here always writes its likeliest reply".to_owned()
            ));
        }
        Ok(self.repeats)
    }
}

/// Names the flags that only a service would use, unless there is one.
pub fn report_unused_without_a_service(model: &relay::ModelFlags) {
    if !model.name_a_service() {
        unused::report(&FOR_A_SERVICE, "it is for a service, and there is no --base-url");
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = LANGUAGE_MODELS)]
pub struct LanguageFlags {
    /// paper, question, conditional, list, choice or rating; score takes several [default: paper, or rating at a --service with no probabilities]
    #[arg(long, value_name = "P", conflicts_with = "template")]
    prompt: Vec<PromptName>,
    /// A file with your own prompt, using {premises}, {conclusion} and {property}
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// A real property in place of "property P", such as "can bite through wire", for arguments that have none
    #[arg(long, value_name = "TEXT")]
    property: Option<String>,
    #[command(flatten)]
    repeats: RepeatsFlag,
    #[command(flatten)]
    pub model: relay::ModelFlags,
}

impl LanguageFlags {
    pub fn prompt(&self) -> anyhow::Result<Prompt> {
        match self.prompt_names()[..] {
            [name] => self.prompt_named(name),
            _ => bail!(Usage("this command takes one --prompt; score takes several".to_owned())),
        }
    }

    fn prompt_names(&self) -> Vec<PromptName> {
        if self.prompt.is_empty() { vec![self.prompt_of_service().unwrap_or_default()] } else { self.prompt.clone() }
    }

    fn prompt_of_service(&self) -> Option<PromptName> {
        self.model.spec("").prompt_of_service().filter(|_| self.prompt.is_empty() && self.template.is_none())
    }

    /// How often each question of this prompt is asked, if more than once.
    pub fn repeats(&self, prompt: &Prompt) -> anyhow::Result<Option<u32>> {
        if prompt.reading() == Reading::Rating { self.repeats.at(&self.model) } else { Ok(None) }
    }

    fn prompt_named(&self, name: PromptName) -> anyhow::Result<Prompt> {
        let prompt = match &self.template {
            None => Ok(Prompt::named(name)),
            Some(path) => {
                let text = String::from_utf8(input::read_file(path)?)
                    .with_context(|| format!("{} is not UTF-8 text", path.display()))?;
                Prompt::from_template(text.trim_start_matches('\u{feff}'))
            }
        };
        let mut prompt = prompt.map_err(|error| Usage(error.to_string()))?;
        if let Some(property) = &self.property {
            prompt = prompt.with_property(property).map_err(|error| Usage(error.to_string()))?;
        }
        Ok(prompt)
    }

    /// Names the flags that neither a language model nor an embedding model will use.
    pub fn report_unused(&self, prompt: Option<&Prompt>, session: &Session) {
        match prompt {
            None if session.embedders.is_empty() => unused::report(&[LANGUAGE_MODELS], "no language model is asked"),
            None => unused::report(&FOR_ANSWERS, "no language model is asked"),
            Some(prompt) if !prompt.template().to_lowercase().contains("{property}") => {
                unused::report(&["property"], "this prompt names no property");
            }
            Some(_) => {}
        }
        if !self.prompt_names().contains(&PromptName::Rating) {
            unused::report(&["repeats"], "only --prompt rating is repeated");
        }
        if let (Some(_), Some(service), Some(name)) = (prompt, self.model.service, self.prompt_of_service()) {
            say!(
                "The {name} prompt is used, since {service} is not known to give probabilities; --prompt chooses another."
            );
        }
        if prompt.is_some() || session.embedders.values().all(|model| !model.is_service) {
            report_unused_without_a_service(&self.model);
        }
    }

    /// The prompt, for commands that need a strength for each argument.
    pub fn prompt_for_strengths(&self) -> anyhow::Result<Prompt> {
        self.prompts_for_strengths()?;
        self.prompt()
    }

    /// Each prompt, with its name or its template's file.
    pub fn prompts_for_strengths(&self) -> anyhow::Result<Vec<(String, Prompt)>> {
        if self.prompt.contains(&PromptName::Choice) {
            bail!(Usage("the choice prompt compares two arguments; use it with eval --pairs".to_owned()));
        }
        let label =
            |name: PromptName| self.template.as_ref().map_or(name.to_string(), |path| path.display().to_string());
        self.prompt_names().into_iter().map(|name| Ok((label(name), self.prompt_named(name)?))).collect()
    }
}
