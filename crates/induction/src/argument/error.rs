use super::framing::FramingError;
use crate::limits::{MAX_PREMISES, MAX_SENTENCE_CHARS, MAX_WORD_CHARS};

/// Why some text is not a category or an argument.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ArgumentError {
    #[error("an argument needs at least one premise")]
    NoPremises,
    #[error("an argument needs a conclusion")]
    NoConclusion,
    #[error("put \"therefore\" or \"->\" before the conclusion, as in \"lions and giraffes, therefore rabbits\"")]
    NoTherefore,
    #[error("an argument has one conclusion, but \"{0}\" names several")]
    SeveralConclusions(String),
    #[error("an argument may have at most {MAX_PREMISES} premises")]
    TooManyPremises,
    #[error(
        "\"{0}\" is a denial; the conclusion and at least one premise must say the same, as in \"penguins can't fly, so \
         ostriches can't\""
    )]
    Negated(String),
    #[error("the models have no way to take \"{0}\"; say it of all of them, or name some")]
    Quantified(String),
    #[error("\"{0}\" can be read in more than one way")]
    Ambiguous(String),
    #[error("\"{0}\" is too long to read as one argument; list the names, joined by \" + \"")]
    TooLong(String),
    #[error("a sentence is one line of plain text, with at most {MAX_SENTENCE_CHARS} characters")]
    BadSentence,

    #[error("a name is empty")]
    EmptyName,
    #[error("a name may have at most {MAX_WORD_CHARS} characters, and \"{0}\" has more")]
    NameTooLong(String),
    #[error("the name \"{0}\" holds a plus, a comma, an \"and\" or a control character")]
    Separator(String),
    #[error("\"{0}\" holds bytes that are not UTF-8; save the file as UTF-8")]
    Undecodable(String),
    #[error("\"{0}\" cannot both have the property and lack it")]
    Contradiction(String),
    #[error("an argument is about one property, but this has \"{0}\" and \"{1}\"")]
    DifferentProperties(String, String),
    #[error("it is unclear who has the property in \"{0}\"; write it like \"lions have fur but frogs don't\"")]
    Unclear(String),
    #[error(transparent)]
    Framing(#[from] FramingError),
}
