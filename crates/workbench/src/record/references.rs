//! The works that a report's methods can cite.

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    /// Each as "Family, I. N.".
    authors: &'static [&'static str],
    year: u16,
    title: &'static str,
    journal: &'static str,
    volume: &'static str,
}

impl Reference {
    fn family(&self, author: usize) -> &'static str {
        self.authors[author].split(',').next().unwrap_or_default()
    }

    /// "Osherson et al., 1990".
    pub fn cited(&self) -> String {
        match self.authors.len() {
            1 => format!("{}, {}", self.family(0), self.year),
            2 => format!("{} & {}, {}", self.family(0), self.family(1), self.year),
            _ => format!("{} et al., {}", self.family(0), self.year),
        }
    }

    pub fn in_list(&self) -> String {
        let authors = match self.authors {
            [first @ .., last] if !first.is_empty() => format!("{}, & {last}", first.join(", ")),
            one => one.concat(),
        };
        format!("{authors} ({}). {}. {}, {}.", self.year, self.title, self.journal, self.volume)
    }

    pub fn bibtex(&self) -> String {
        let Self { authors, year, title, journal, volume } = self;
        format!(
            "@article{{{}{year},\n  author = {{{}}},\n  title = {{{{{title}}}}},\n  journal = {{{}}},\n  volume = {{{volume}}},\n  year = {{{year}}}\n}}\n",
            self.family(0).to_lowercase().replace(' ', ""),
            authors.join(" and "),
            journal.replace('&', "\\&"),
        )
    }
}

const HAN_AND_OTHERS: &[&str] = &["Han, S. J.", "Ransom, K. J.", "Perfors, A.", "Kemp, C."];

pub const HAN_2022: Reference = Reference {
    authors: HAN_AND_OTHERS,
    year: 2022,
    title: "Human-like property induction is a challenge for large language models",
    journal: "Proceedings of the Annual Meeting of the Cognitive Science Society",
    volume: "44",
};

pub const HAN_2024: Reference = Reference {
    authors: HAN_AND_OTHERS,
    year: 2024,
    title: "Inductive reasoning in humans and large language models",
    journal: "Cognitive Systems Research",
    volume: "83",
};

pub const OSHERSON_1990: Reference = Reference {
    authors: &["Osherson, D. N.", "Smith, E. E.", "Wilkie, O.", "López, A.", "Shafir, E."],
    year: 1990,
    title: "Category-based induction",
    journal: "Psychological Review",
    volume: "97",
};

pub const DE_DEYNE_2008: Reference = Reference {
    authors: &[
        "De Deyne, S.",
        "Verheyen, S.",
        "Ameel, E.",
        "Vanpaemel, W.",
        "Dry, M. J.",
        "Voorspoels, W.",
        "Storms, G.",
    ],
    year: 2008,
    title: "Exemplar by feature applicability matrices and other Dutch normative data for semantic concepts",
    journal: "Behavior Research Methods",
    volume: "40",
};

pub const MILLER_1995: Reference = Reference {
    authors: &["Miller, G. A."],
    year: 1995,
    title: "WordNet: A lexical database for English",
    journal: "Communications of the ACM",
    volume: "38",
};

pub const KEMP_2009: Reference = Reference {
    authors: &["Kemp, C.", "Tenenbaum, J. B."],
    year: 2009,
    title: "Structured statistical models of inductive reasoning",
    journal: "Psychological Review",
    volume: "116",
};

pub const RANSOM_2016: Reference = Reference {
    authors: &["Ransom, K. J.", "Perfors, A.", "Navarro, D. J."],
    year: 2016,
    title: "Leaping to conclusions: Why premise relevance affects argument strength",
    journal: "Cognitive Science",
    volume: "40",
};

pub const HAYES_2019: Reference = Reference {
    authors: &["Hayes, B. K.", "Navarro, D. J.", "Stephens, R. G.", "Ransom, K. J.", "Dilevski, N."],
    year: 2019,
    title: "The diversity effect in inductive reasoning depends on sampling assumptions",
    journal: "Psychonomic Bulletin & Review",
    volume: "26",
};

pub const HEIT_1994: Reference = Reference {
    authors: &["Heit, E.", "Rubinstein, J."],
    year: 1994,
    title: "Similarity and property effects in inductive reasoning",
    journal: "Journal of Experimental Psychology: Learning, Memory, and Cognition",
    volume: "20",
};
