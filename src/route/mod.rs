//! Links. The URL's hash holds a page's whole state; a bad value gives a message and the default.

mod query;
mod sandbox;

use std::fmt;

use figures::{Target, View, ViewName};
use induction::limits::cut;

use self::query::{Reader, Writer};
pub use self::sandbox::{DEFAULT_MODEL, Draft, Sandbox};

const MAX_LINK_CHARS: usize = 100_000;
/// A QR code of a longer address would be too dense to scan from the back of a room.
const MAX_FORM_CHARS: usize = 500;

/// Whose results the story's switchable figures show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Story {
    pub figure1: Option<String>,
    pub figure2a: Option<String>,
    pub figure2c: Option<String>,
}

/// What a class link carries.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Class {
    /// 0 for a student on their own.
    pub id: u16,
    /// Whether the ranking block is part of the task.
    pub ranking: bool,
    /// The teacher's own form, where students paste their codes.
    pub form: Option<String>,
}

/// Only a web address may be opened for a student: anything else could run as a script.
pub fn checked_form(address: &str) -> Result<String, String> {
    let address = address.trim();
    let is_web = ["https://", "http://"]
        .iter()
        .any(|scheme| address.len() > scheme.len() && address.to_lowercase().starts_with(scheme));
    match address.len() {
        0..=MAX_FORM_CHARS if is_web && !address.contains(char::is_whitespace) => Ok(address.to_owned()),
        0..=MAX_FORM_CHARS => Err("a form's address starts with https:// and has no spaces".to_owned()),
        _ => Err(format!("a form's address may have at most {MAX_FORM_CHARS} characters")),
    }
}

impl Class {
    fn read(query: &mut Reader) -> Self {
        let id = query.read("class", |text| {
            u16::from_str_radix(text, 16).map_err(|_| "a class is four letters or digits, such as 3fa9".to_owned())
        });
        Self { id: id.unwrap_or_default(), ranking: query.flag("rank"), form: query.read("form", checked_form) }
    }

    fn write(&self, query: &mut Writer) {
        query
            .put("class", (self.id != 0).then(|| format!("{:04x}", self.id)))
            .flag("rank", self.ranking)
            .put("form", self.form.as_ref());
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Story(Story),
    Playground(Sandbox),
    Lab(Class),
    Teacher(Class),
    Models,
    Data,
    Methods,
    /// One figure or report by itself.
    Figure(View),
}

impl Page {
    /// The part of the link between `#/` and `?`.
    pub fn path(&self) -> &'static str {
        match self {
            Self::Story(_) => "",
            Self::Playground(_) => "playground",
            Self::Lab(_) => "lab",
            Self::Teacher(_) => "lab/teacher",
            Self::Models => "models",
            Self::Data => "data",
            Self::Methods => "methods",
            Self::Figure(_) => "figure",
        }
    }

    pub fn href(self) -> String {
        Route { page: self, embed: false }.to_string()
    }
}

impl From<&Target> for Page {
    fn from(target: &Target) -> Self {
        match target {
            Target::Arguments { arguments, similarity } => {
                Self::Playground(Sandbox::of(arguments, similarity.as_deref()))
            }
            Target::Classic(phenomenon) => Self::Playground(Sandbox::classic(*phenomenon)),
            Target::View(view) => Self::Figure(view.clone()),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub page: Page,
    /// Without the site's header and footer, for an iframe.
    pub embed: bool,
}

impl Route {
    /// The route in a URL's hash, and a sentence for each thing that was wrong with it.
    pub fn parse(hash: &str) -> (Self, Vec<String>) {
        let story = || Page::Story(Story::default());
        if hash.len() > MAX_LINK_CHARS {
            return (
                Self { page: story(), embed: false },
                vec![format!("The link was not used: it has more than {MAX_LINK_CHARS} characters.")],
            );
        }
        let (path, query) = hash.split_once('?').unwrap_or((hash, ""));
        let mut query = Reader::new(query);
        let page = match path.trim_matches(['#', '/']).to_lowercase().as_str() {
            "" => Page::Story(Story {
                figure1: query.id("figure1"),
                figure2a: query.id("figure2a"),
                figure2c: query.id("figure2c"),
            }),
            "playground" => Page::Playground(Sandbox::read(&mut query)),
            "lab" => Page::Lab(Class::read(&mut query)),
            "lab/teacher" => Page::Teacher(Class::read(&mut query)),
            "models" => Page::Models,
            "data" => Page::Data,
            "methods" => Page::Methods,
            "figure" => {
                let name = query.parsed("name").unwrap_or(ViewName::Figure1);
                Page::Figure(View { name, model: query.id("model"), other: query.id("other"), part: query.id("part") })
            }
            other => {
                query.problems.push(format!("There is no page called \"{}\", so here is the story.", cut(other, 40)));
                story()
            }
        };
        (Self { page, embed: query.flag("embed") }, query.problems)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut query = Writer::default();
        match &self.page {
            Page::Story(story) => {
                query
                    .put("figure1", story.figure1.as_ref())
                    .put("figure2a", story.figure2a.as_ref())
                    .put("figure2c", story.figure2c.as_ref());
            }
            Page::Playground(sandbox) => sandbox.write(&mut query),
            Page::Lab(class) | Page::Teacher(class) => class.write(&mut query),
            Page::Figure(view) => {
                query
                    .put("name", Some(view.name))
                    .put("model", view.model.as_ref())
                    .put("other", view.other.as_ref())
                    .put("part", view.part.as_ref());
            }
            Page::Models | Page::Data | Page::Methods => {}
        }
        write!(f, "#/{}{}", self.page.path(), query.flag("embed", self.embed))
    }
}

#[cfg(test)]
mod tests;
