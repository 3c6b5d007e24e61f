//! What may pass the relay. From strangers only names and listed texts go in and only verdicts come out, so it is no open proxy.

use induction::limits::cut;
use induction::text::phrases::categories_in;
use induction::{Answer, Argument, ArgumentError, Category, Context, Property, Reading, Score};
use studies::bundled;

use super::ServeOptions;
use super::refusal::Refusal;
use crate::Error;

pub(super) const MAX_BATCH: usize = 64;
const MAX_PREMISES: usize = 32;
const MAX_NAME_CHARS: usize = 40;
const MAX_NAME_WORDS: usize = 4;
const MAX_FREE_PROPERTY_CHARS: usize = 60;
const MAX_FREE_CONTEXT_CHARS: usize = 300;

pub(super) fn check_batch(count: usize, most: usize, of_what: &str) -> Result<(), Refusal> {
    if (1..=most).contains(&count) {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("A request holds 1 to {most} {of_what}.")))
}

fn check_form(argument: &Argument) -> Result<(), Refusal> {
    if argument.premises().len() + argument.lacking().len() > MAX_PREMISES {
        return Err(Refusal::bad_request(format!("This relay takes at most {MAX_PREMISES} premises in an argument.")));
    }
    if let Some(denied) =
        argument.categories().find(|word| matches!(categories_in(word.name()), Err(ArgumentError::Negated(_))))
    {
        let name = cut(denied.name(), MAX_NAME_CHARS);
        return Err(Refusal::bad_request(format!(
            "\"{name}\" is a denial. Give a negative premise's name in \"lacking\"."
        )));
    }
    Ok(())
}

/// The names, properties and cover stories that visitors may put to a model.
pub(super) struct Texts {
    properties: Vec<Property>,
    contexts: Vec<Context>,
    takes_free_ones: bool,
    /// The only visitor is the operator, who could ask the model anything without the relay.
    takes_any: bool,
}

impl Texts {
    pub fn new(options: &ServeOptions) -> Result<Self, Error> {
        let (mut properties, mut contexts) = (options.allowed_properties.clone(), options.allowed_contexts.clone());
        if properties.is_empty() {
            let of_table1 = bundled::table1().iter().map(|classic| classic.property.as_str());
            properties.extend(Property::OURS.into_iter().chain(of_table1).filter_map(|text| text.parse().ok()));
        }
        if contexts.is_empty() {
            contexts.extend(Context::OURS.into_iter().filter_map(|text| text.parse().ok()));
        }
        Ok(Self { properties, contexts, takes_free_ones: options.free_text, takes_any: options.takes_any_words()? })
    }

    pub fn check_name(&self, category: &Category) -> Result<(), Refusal> {
        if self.takes_any { Ok(()) } else { check_strangers_name(category) }
    }

    pub fn check(&self, argument: &Argument) -> Result<(), Refusal> {
        check_form(argument)?;
        if self.takes_any {
            return Ok(());
        }
        argument.categories().try_for_each(check_strangers_name)?;
        if let Some(property) = argument.property().filter(|property| !self.properties.contains(property)) {
            self.check_free(property.predicate(), "property", MAX_FREE_PROPERTY_CHARS, self.properties[0].predicate())?;
        }
        for sentence in argument.sentences() {
            self.check_free(sentence, "sentence", MAX_FREE_PROPERTY_CHARS, "Lions have fur.")?;
        }
        if let Some(context) = argument.context().filter(|context| !self.contexts.contains(context)) {
            self.check_free(context.text(), "cover story", MAX_FREE_CONTEXT_CHARS, self.contexts[0].text())?;
        }
        Ok(())
    }

    fn check_free(&self, text: &str, what: &str, most: usize, listed: &str) -> Result<(), Refusal> {
        if !self.takes_free_ones {
            return Err(Refusal::bad_request(format!(
                "This relay takes only a {what} that its operator lists, unless it is started with --free-text. \
                 It takes one such as \"{listed}\"."
            )));
        }
        let belongs = |c: char| c.is_alphanumeric() || " -'’,.;%_\n".contains(c);
        if text.chars().count() <= most && text.chars().all(belongs) {
            return Ok(());
        }
        Err(Refusal::bad_request(format!(
            "A {what} of your own has at most {most} characters here: letters, digits and plain punctuation."
        )))
    }
}

fn check_strangers_name(category: &Category) -> Result<(), Refusal> {
    let name = category.name();
    // Accents arrive as marks of their own from some keyboards.
    let belongs =
        |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '.' | '&' | '\'' | '’' | '\u{300}'..='\u{36f}');
    let is_short = name.chars().count() <= MAX_NAME_CHARS && name.split(' ').count() <= MAX_NAME_WORDS;
    if is_short && name.chars().all(belongs) && name.contains(char::is_alphabetic) {
        return Ok(());
    }
    Err(Refusal::bad_request(format!(
        "\"{}\" does not look like a name. A name has at most {MAX_NAME_WORDS} words and {MAX_NAME_CHARS} characters: \
         letters, digits, hyphens, apostrophes, full stops and ampersands.",
        cut(name, MAX_NAME_CHARS)
    )))
}

/// A written reply without its prose, which a long list of "names" could steer. The score stays the same.
pub(super) fn verdict_only(answer: Answer, reading: Reading) -> Answer {
    let Answer::Reply(text) = &answer else { return answer };
    match answer.score(reading) {
        Score::Missing(reason) => Answer::Missing(reason),
        _ => {
            let last_line = text.trim_end().lines().last().unwrap_or_default();
            Answer::Reply(last_line.rsplit("</think>").next().unwrap_or_default().to_owned())
        }
    }
}
