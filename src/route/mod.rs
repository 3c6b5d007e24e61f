//! Links. The URL's hash holds a page's whole state; a bad value gives a message and the default.

mod lab;
mod query;
mod sandbox;

use std::fmt;

use figures::{Field, Target, View, ViewName};
use induction::limits::cut;
use workbench::homework::ExerciseId;
use workbench::ids::{ReasonerId, SourceId, StudyId};

pub use self::lab::{Building, Class, Pooled, PrivateLink, checked_form};
use self::query::{Reader, Writer};
pub use self::sandbox::{DEFAULT_MODEL, Draft, Sandbox};

pub const MAX_LINK_CHARS: usize = 100_000;

/// Whose results the paper's switchable figures show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Story {
    pub figure1: Option<ReasonerId>,
    pub figure2a: Option<ReasonerId>,
    pub figure2c: Option<SourceId>,
}

impl Story {
    /// One of the figures, as the link has it.
    pub fn view(self, name: ViewName) -> View {
        match name {
            ViewName::Figure1 => View { reasoner: self.figure1, ..View::new(name) },
            ViewName::Figure2a => View { reasoner: self.figure2a, ..View::new(name) },
            _ => View { source: self.figure2c, ..View::new(name) },
        }
    }

    #[must_use]
    pub fn showing(self, view: View) -> Self {
        match view.name {
            ViewName::Figure1 => Self { figure1: view.reasoner, ..self },
            ViewName::Figure2a => Self { figure2a: view.reasoner, ..self },
            _ => Self { figure2c: view.source, ..self },
        }
    }
}

/// Which live model the Models page runs, and on what.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Task {
    pub model: Option<String>,
    pub study: StudyId,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    /// The front page, or with a setting the paper.
    Story(Story),
    Playground(Sandbox),
    Lab(Class),
    Teacher(Class),
    Private(PrivateLink),
    Build(Building),
    /// A class's pooled results, held whole in the link.
    Results(Pooled),
    Models(Task),
    /// Any study that the lab can run, put to a chat app by hand.
    /// With the settings of the playground that it was reached from.
    Chatbot(Class, Option<Sandbox>),
    Data,
    Methods,
    Teach,
    /// One exercise, or the list of them.
    Exercises(Option<ExerciseId>),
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
            Self::Private(_) => "lab/private",
            Self::Build(_) => "lab/build",
            Self::Results(_) => "lab/results",
            Self::Models(_) => "models",
            Self::Chatbot(..) => "chatbot",
            Self::Data => "data",
            Self::Methods => "methods",
            Self::Teach => "teach",
            Self::Exercises(_) => "exercises",
            Self::Figure(_) => "figure",
        }
    }

    /// A real page looks for its own.
    fn may_have_section(&self, section: &str) -> bool {
        match self {
            Self::Story(_) | Self::Methods | Self::Teach => true,
            Self::Models(_) => section == "run",
            _ => false,
        }
    }

    pub fn href(self) -> String {
        Route::to(self).to_string()
    }
}

impl From<&Target> for Route {
    fn from(target: &Target) -> Self {
        match target {
            Target::Arguments(arguments, shown) => Self::to(Page::Playground(Sandbox::of(arguments).showing(shown))),
            Target::Classic(phenomenon, shown) => {
                Self::to(Page::Playground(Sandbox::classic(*phenomenon).showing(shown)))
            }
            Target::View(view) => Self::to(Page::Figure(view.clone())),
            Target::Run(model, study) => {
                let task = Task { model: Some(model.clone()), study: study.clone() };
                Self { section: Some("run".to_owned()), ..Self::to(Page::Models(task)) }
            }
        }
    }
}

/// [`Route::parse`], or the lighter [`Route::parse_but_playground`].
pub type Parse = fn(&str) -> (Route, Vec<String>);

#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub page: Page,
    /// Without the site's header and footer, for an iframe.
    pub embed: bool,
    /// The id of a heading to open at.
    pub section: Option<String>,
}

fn read_view(query: &mut Reader) -> View {
    let name = |text: &str| match text {
        // The names that two figures had when there was one study besides the paper.
        "follow-up" => Ok(ViewName::Study),
        "diversity-2024" => Ok(ViewName::Diversity),
        _ => text.parse::<ViewName>().map_err(|error| error.to_string()),
    };
    let name = query.read("name", name).unwrap_or(ViewName::Figure1);
    let mut view = View { parameters: query.parameters(), ..View::new(name) };
    for &field in Field::ALL {
        query.read(field.name(), |text| view.set(field, text));
    }
    view
}

impl Route {
    pub fn to(page: Page) -> Self {
        Self { page, embed: false, section: None }
    }

    /// The route in a URL's hash, and a sentence for each thing that was wrong with it.
    pub fn parse(hash: &str) -> (Self, Vec<String>) {
        Self::parse_with(hash, Sandbox::read)
    }

    /// For a download that hands the playground over unread, and so needs no reader of sentences.
    pub fn parse_but_playground(hash: &str) -> (Self, Vec<String>) {
        let (route, problems) = Self::parse_with(hash, |_| Sandbox::of(&[]));
        let is_handed_over = matches!(route.page, Page::Playground(_));
        (route, if is_handed_over { Vec::new() } else { problems })
    }

    fn parse_with(hash: &str, read_playground: fn(&mut Reader) -> Sandbox) -> (Self, Vec<String>) {
        let story = || Page::Story(Story::default());
        if hash.len() > MAX_LINK_CHARS {
            return (
                Self::to(story()),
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
            "playground" => Page::Playground(read_playground(&mut query)),
            "lab" => Page::Lab(Class::read(&mut query)),
            "lab/teacher" => Page::Teacher(Class::read(&mut query)),
            "lab/private" => Page::Private(PrivateLink::read(&mut query)),
            "lab/build" => Page::Build(Building::read(&mut query)),
            "lab/results" => Page::Results(Pooled::read(&mut query)),
            "models" => {
                let model = query.read("model", |name| Ok(cut(name.trim(), 300))).filter(|name| !name.is_empty());
                Page::Models(Task { model, study: query.id("study").unwrap_or_default() })
            }
            "chatbot" => Page::Chatbot(Class::read(&mut query), Sandbox::read_settings(&mut query).unusual_settings()),
            "data" => Page::Data,
            "methods" => Page::Methods,
            "teach" => Page::Teach,
            "exercises" => Page::Exercises(query.optional("name")),
            "figure" => Page::Figure(read_view(&mut query)),
            other => {
                query
                    .problems
                    .push(format!("There is no page called \"{}\", so here is the front page.", cut(other, 40)));
                story()
            }
        };
        let mut section = query.read("section", |name| Ok(cut(name, 80)));
        if let Some(absent) = section.take_if(|section| !page.may_have_section(section)) {
            query.problems.push(format!("This page has no section called \"{absent}\"."));
        }
        (Self { page, embed: query.flag("embed"), section }, query.finish())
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
            Page::Chatbot(class, settings) => {
                class.write(&mut query);
                settings.iter().for_each(|settings| settings.write(&mut query));
            }
            Page::Private(private) => private.write(&mut query),
            Page::Build(building) => building.write(&mut query),
            Page::Results(pooled) => pooled.write(&mut query),
            Page::Figure(view) => {
                query.put("name", Some(view.name));
                for &field in Field::ALL {
                    query.put(field.name(), view.get(field));
                }
                query.parameters(&view.parameters);
            }
            Page::Models(Task { model, study }) => {
                query.put("model", model.as_ref()).put("study", Some(study).filter(|study| **study != StudyId::Paper));
            }
            Page::Exercises(name) => {
                query.put("name", *name);
            }
            Page::Data | Page::Methods | Page::Teach => {}
        }
        write!(f, "#/{}{}", self.page.path(), query.put("section", self.section.as_ref()).flag("embed", self.embed))
    }
}

#[cfg(test)]
mod tests;
