//! The workbench on the site's real data, driven as its worker drives it.

mod chatbot;
mod designs;
mod evidence;
mod exports;
mod homework;
mod links;
mod playground;
mod properties;
mod runs;
mod story;
mod views;

use figures::{Report, View};
use induction::stored::Stored;
use induction::{Argument, Origin};
use sesamoid_workbench::protocol::{Card, Failure};
use sesamoid_workbench::requests::{Draw, Request, Topic};
use sesamoid_workbench::{Resource, Stop, Workbench};
use studies::Observations;
use studies::dataset::{Content, Dataset};

#[derive(Default)]
struct Bench {
    workbench: Workbench,
    /// The browser's storage.
    own: Vec<(Card, String)>,
    saves: f64,
    fetched: Vec<String>,
    is_offline: bool,
}

impl Bench {
    fn try_ask<R: Request>(&mut self, request: &R) -> Result<R::Reply, Failure> {
        self.workbench.begin(&self.own.iter().map(|(card, _)| card.clone()).collect::<Vec<_>>());
        loop {
            let resource = match request.answer(&mut self.workbench) {
                Ok(reply) => return Ok(reply),
                Err(Stop::Failed(failure)) => return Err(failure),
                Err(Stop::Needs(resource)) => resource,
            };
            self.fetched.extend(resource.path());
            let text = match resource.path() {
                Some(_) if self.is_offline && resource != Resource::Catalogue => Err("offline".to_owned()),
                Some(path) => Ok(in_project(&format!("public/{path}"))),
                None => {
                    let found = self.own.iter().find(|(card, _)| resource == Resource::Own(card.name.clone()));
                    found.map(|(_, text)| text.clone()).ok_or("removed".to_owned())
                }
            };
            self.workbench.provide(resource, text.as_ref().map(String::as_bytes).map_err(String::clone));
        }
    }

    #[track_caller]
    fn ask<R: Request>(&mut self, request: R) -> R::Reply {
        self.try_ask(&request).expect("the request has an answer")
    }

    fn view(&mut self, view: View) -> Result<Report, Failure> {
        self.try_ask(&Draw { topic: Topic::View(view), width: 360, max_rows: None })
    }

    fn save(&mut self, card: Card, text: String) {
        self.saves += 1.0;
        self.own.retain(|(held, _)| held.name != card.name);
        self.own.push((Card { stamp: self.saves, ..card }, text));
    }

    fn open(&mut self, name: &str, content: Content) {
        let dataset = Dataset { name: name.to_owned(), content };
        self.save(Card::of(&dataset, Origin::Imported), dataset.to_json());
    }
}

fn in_project(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).expect("the file is in the project")
}

fn argument(text: &str) -> Argument {
    Argument::from_sentence(text).expect("the test's argument is valid")
}

fn unrated(arguments: &[Argument]) -> Content {
    Content::Observations(Observations::of_arguments(arguments))
}
