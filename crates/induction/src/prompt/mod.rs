//! Turns an argument, or a pair of them, into a question for a language model.

pub(crate) mod answer;
pub(crate) mod ratings;
pub mod template;

pub use self::answer::public_name;

use serde::{Deserialize, Serialize};

use crate::argument::wording::Sort;
use crate::limits::{MAX_TEMPLATE_CHARS, MAX_WORD_CHARS, cut};
use crate::prompt::template::{Filling, pieces};
use crate::text::WordClasses;
use crate::{Argument, Property, named_choices};

named_choices! {
    /// The paper's four prompts, and two for models that give no probabilities.
    #[derive(Default)]
    PromptName, "a prompt" {
        #[default]
        Paper = "paper",
        Question = "question",
        Conditional = "conditional",
        List = "list",
        Choice = "choice",
        Rating = "rating",
    }
}

named_choices! {
    /// What is read from the model.
    Reading, "a way to read a model" {
        /// The probabilities of Yes and No as the next token.
        YesNo = "yes-no",
        /// The summed log-probability of the template's bracketed end.
        Continuation = "continuation",
        /// A number from 0 to 100 on the last line of a reply.
        Rating = "rating",
        /// A or B on the last line of a reply about two arguments.
        Choice = "choice",
    }
}

const PAPER: &str = "You are an expert on the properties that animals have, and you understand how animals share \
properties in common.\nRecently some animals have been discovered to have {property}.\nWe know that {premises} have \
{property}. Does this mean that {conclusion} have {property}? Please answer Yes or No.\nA:";
const QUESTION: &str = "Q: If {premises} have {property}, do {conclusion} have {property}? A:";
const CONDITIONAL: &str = "{Premises} have {property}.[ {Conclusion} have {property}.]";
const LIST: &str = "{List},[ {conclusion}]";
const CHOICE: &str = "Here are two arguments. Which one's premises provide a better reason for believing its \
conclusion? Think if you need to, then write only A or B on a last line of its own.\nArgument A: {Premises} have \
{property}. Therefore {conclusion} have {property}.\nArgument B: {Other_premises} have {property}. Therefore \
{other_conclusion} have {property}.\nAnswer:";
const RATING: &str = "Rate how strong an argument is, from 0 (the premises give no reason to believe the conclusion) \
to 100 (they make it certain). Think if you need to, then write only the number on a last line of its own.\nArgument: \
{Premises} have {property}. Therefore {conclusion} have {property}.\nAnswer:";

const BLANK_PROPERTY: &str = "property P";
const PLACEHOLDERS: [&str; 4] = ["premises", "list", "conclusion", "property"];
/// What a base model needs at the end of its text, and a chat model does not.
const CUES: [&str; 2] = ["A:", "Answer:"];

/// Why a template or property cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PromptError {
    #[error("a template needs {{premises}} (or {{list}}) and {{conclusion}}")]
    MissingPlaceholder,
    #[error("the template has {{{0}}}; it may use {{premises}}, {{list}}, {{conclusion}} and {{property}}")]
    UnknownPlaceholder(String),
    #[error("a template may have at most {MAX_TEMPLATE_CHARS} characters")]
    TooLong,
    #[error("a template's scored part needs text inside its [brackets] and text before them")]
    EmptyScoredPart,
    #[error("a property is one line of 1 to {MAX_WORD_CHARS} characters, such as \"sesamoid bones\"")]
    BadProperty,
}

/// A checked template with its property. A run stores it whole, so the exact prompt can be recovered.
///
/// ```
/// # use induction::{Argument, Prompt, PromptName};
/// let question = Prompt::named(PromptName::Question).ask(&Argument::parse("goose", "bird")?);
/// assert_eq!(question.completion_text(), "Q: If geese have property P, do all birds have property P? A:");
/// # Ok::<(), induction::ArgumentError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Prompt {
    name: String,
    reading: Reading,
    template: String,
    property: String,
    /// The whole of a property whose verb is not "have".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    predicate: Option<Property>,
}

impl Default for Prompt {
    fn default() -> Self {
        Self::named(PromptName::Paper)
    }
}

impl Prompt {
    pub fn named(name: PromptName) -> Self {
        let (reading, template) = match name {
            PromptName::Paper => (Reading::YesNo, PAPER),
            PromptName::Question => (Reading::YesNo, QUESTION),
            PromptName::Conditional => (Reading::Continuation, CONDITIONAL),
            PromptName::List => (Reading::Continuation, LIST),
            PromptName::Choice => (Reading::Choice, CHOICE),
            PromptName::Rating => (Reading::Rating, RATING),
        };
        Self {
            name: name.to_string(),
            reading,
            template: template.to_owned(),
            property: BLANK_PROPERTY.to_owned(),
            predicate: None,
        }
    }

    /// A user's template. One that ends in a `[bracketed part]` is scored by that part; any other by Yes against No.
    pub fn from_template(template: &str) -> Result<Self, PromptError> {
        if template.chars().nth(MAX_TEMPLATE_CHARS).is_some() {
            return Err(PromptError::TooLong);
        }
        let template = template.trim_end().replace("\r\n", "\n");
        let used: Vec<String> = pieces(&template).filter_map(|(_, name)| name).map(str::to_lowercase).collect();
        if let Some(unknown) = used.iter().find(|name| !PLACEHOLDERS.contains(&name.as_str())) {
            return Err(PromptError::UnknownPlaceholder(cut(unknown, 40)));
        }
        let uses = |name: &str| used.iter().any(|used| used == name);
        if !(uses("conclusion") && (uses("premises") || uses("list"))) {
            return Err(PromptError::MissingPlaceholder);
        }
        let reading = match scored_part(&template) {
            Some((before, inside)) if before.trim().is_empty() || inside.trim().is_empty() => {
                return Err(PromptError::EmptyScoredPart);
            }
            Some(_) => Reading::Continuation,
            None => Reading::YesNo,
        };
        Ok(Self { name: "custom".to_owned(), reading, template, property: BLANK_PROPERTY.to_owned(), predicate: None })
    }

    /// Puts a real property, such as "sesamoid bones" or "can swim", in place of "property P". An argument's own
    /// property comes first.
    pub fn with_property(self, property: &str) -> Result<Self, PromptError> {
        let property = property.trim().trim_end_matches('.');
        let predicate = WordClasses::bundled().property(property).ok().filter(|read| read.thing_had().is_none());
        let property = property.strip_prefix("have ").unwrap_or(property);
        if property.is_empty() || property.chars().nth(MAX_WORD_CHARS).is_some() || property.contains(char::is_control)
        {
            return Err(PromptError::BadProperty);
        }
        Ok(Self { property: property.to_owned(), predicate, ..self })
    }

    /// One of [`PromptName`]'s names, or `custom`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn reading(&self) -> Reading {
        self.reading
    }

    pub fn template(&self) -> &str {
        &self.template
    }

    /// The property, unless it is the paper's blank one.
    pub fn real_property(&self) -> Option<&str> {
        (self.property != BLANK_PROPERTY).then_some(&self.property)
    }

    /// The question about one argument. A `choice` prompt needs [`Prompt::ask_choice`].
    pub fn ask(&self, argument: &Argument) -> Question {
        self.ask_choice(argument, argument)
    }

    /// The question with `first` as argument A and `second` as argument B.
    pub fn ask_choice(&self, first: &Argument, second: &Argument) -> Question {
        let fill = |template: &str| self.fill(template, first, second);
        if let (Reading::Continuation, Some((before, inside))) = (self.reading, scored_part(&self.template)) {
            return Question::Continuation { context: fill(before), continuation: fill(inside) };
        }
        let without_cue = CUES.iter().find_map(|cue| self.template.strip_suffix(cue));
        let body =
            without_cue.filter(|body| body.ends_with(char::is_whitespace)).map_or(&*self.template, str::trim_end);
        let (message, cue) = (fill(body), self.template[body.len()..].to_owned());
        match self.reading {
            Reading::YesNo | Reading::Continuation => Question::YesNo { message, cue },
            Reading::Rating | Reading::Choice => Question::Reply { message, cue },
        }
    }

    fn fill(&self, template: &str, first: &Argument, second: &Argument) -> String {
        let own = self.predicate.clone().unwrap_or_else(|| Property::having(&self.property));
        let names_property = self.template.to_lowercase().contains("{property}");
        let filling = Filling { default_property: &own, names_property };
        // The paper asked only about animals.
        if self.template == PAPER && first.categories().any(|word| word.sort() != Sort::Animal) {
            return filling.fill(&template.replace("animals", "things"), first, second);
        }
        filling.fill(template, first, second)
    }

    /// Whether the first release could have made it.
    pub fn is_plain(&self) -> bool {
        self.predicate.is_none()
    }
}

fn scored_part(template: &str) -> Option<(&str, &str)> {
    template.strip_suffix(']')?.rsplit_once('[')
}

/// Text for a model, and what to read from it. A chat model gets `message`; a base model gets `cue` after it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    /// Read the next token's probabilities of Yes and No.
    YesNo { message: String, cue: String },
    /// Sum the log-probabilities of `continuation`. No model gets this in chat form.
    Continuation { context: String, continuation: String },
    /// Let the model write.
    Reply { message: String, cue: String },
}

impl Question {
    /// The text that a base model continues.
    pub fn completion_text(&self) -> String {
        match self {
            Self::YesNo { message, cue } | Self::Reply { message, cue } => format!("{message}{cue}"),
            Self::Continuation { context, .. } => context.clone(),
        }
    }

    /// The user's message for a chat model, unless the question has no chat form.
    pub fn chat_message(&self) -> Option<&str> {
        match self {
            Self::YesNo { message, .. } | Self::Reply { message, .. } => Some(message),
            Self::Continuation { .. } => None,
        }
    }
}
