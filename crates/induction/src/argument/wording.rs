//! How an author wrote a name. It serves the sentences that people and language models read, and no cognitive model.

use crate::named_choices;

named_choices! {
    /// What a verb must agree with.
    Number, "a grammatical number" {
        Singular = "singular",
        Plural = "plural",
    }
}

named_choices! {
    /// What a name is of, as far as a sentence needs to know.
    Sort, "a sort of name" {
        Animal = "animal",
        Thing = "thing",
        /// It keeps its capitals and its ending: Sony, Adidas.
        Name = "name",
    }
}

/// The words that may stand before a name. A relay passes a wording on, so they are not free text.
const DETERMINERS: &str = "a an the my our your his her their its all every each any other another these those";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Wording {
    /// "A", "all", "my", or nothing.
    pub determiner: String,
    pub noun: String,
    pub number: Number,
    pub sort: Sort,
}

impl Wording {
    /// Reads what [`Wording::fields`] gives.
    pub fn read(fields: &str) -> Option<Self> {
        let mut fields = fields.splitn(4, ',');
        let (noun, number, sort) =
            (fields.next()?.to_owned(), fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let determiner = fields.next().unwrap_or_default();
        let words: Vec<&str> = determiner.split_whitespace().collect();
        let is_listed = |word: &&str| DETERMINERS.split(' ').any(|listed| listed == *word);
        (words.len() <= 3 && words.iter().all(is_listed)).then(|| Self {
            determiner: words.join(" "),
            noun,
            number,
            sort,
        })
    }

    /// `dog,singular,animal,my`.
    pub fn fields(&self) -> String {
        format!("{},{},{},{}", self.noun, self.number, self.sort, self.determiner).trim_end_matches(',').to_owned()
    }

    pub fn is_general(&self) -> bool {
        self.determiner.split(' ').any(|word| ["all", "every", "each", "any"].contains(&word))
    }

    pub fn text(&self) -> String {
        format!("{} {}", self.determiner, self.noun).trim_start().to_owned()
    }
}
