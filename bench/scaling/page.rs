//! Asks the workbench what the page would, from opening files to a reply's JSON. `main.py` times it.
//!
//! `page WORK [FILE | KEY=VALUE]...`, where the keys are those of a figure's link.

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use classroom::{ClassResults, LabResult, Wanted};
use figures::{View, ViewName};
use induction::{Argument, Model, Parameters, Phenomenon};
use sesamoid_workbench::ids::{ReasonerId, SourceId, StudyId};
use sesamoid_workbench::importing::Importer;
use sesamoid_workbench::protocol::{Card, ClassCodes, ClassFile, Setting};
use sesamoid_workbench::requests::{self, Request, Topic};
use sesamoid_workbench::{Resource, Stop, Workbench, record};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const WIDTH: u32 = 800;

#[derive(Default)]
struct Page {
    workbench: Workbench,
    stored: BTreeMap<String, String>,
}

impl Page {
    fn open(paths: &[String]) -> Outcome<Self> {
        let (mut importer, mut cards) = (Importer::new(false), Vec::<Card>::new());
        for path in paths {
            importer.add(path, Ok(&std::fs::read(path)?), &Default::default());
        }
        let (reports, stored) = importer.finish();
        for report in reports {
            cards.extend(report.outcome?.cards);
        }
        let mut page =
            Self { stored: cards.iter().map(|card| card.name.clone()).zip(stored).collect(), ..Self::default() };
        page.workbench.begin(&cards);
        Ok(page)
    }

    fn ask<R: Request>(&mut self, request: R) -> Outcome<R::Reply> {
        let json = serde_json::to_string(&request)?;
        loop {
            let resource = match self.workbench.answer_json(R::NAME, &json) {
                Ok(reply) => return Ok(serde_json::from_str(&reply)?),
                Err(Stop::Failed(failure)) => return Err(failure.to_string().into()),
                Err(Stop::Needs(resource)) => resource,
            };
            let bytes = match &resource {
                Resource::Own(name) => self.stored.remove(name).unwrap_or_default().into_bytes(),
                _ => std::fs::read(format!(
                    "{}/../../public/{}",
                    env!("CARGO_MANIFEST_DIR"),
                    resource.path().unwrap_or_default()
                ))?,
            };
            self.workbench.provide(resource, Ok(&bytes));
        }
    }

    fn draw(&mut self, view: View) -> Outcome {
        self.ask(requests::Pickers { view: view.clone() })?;
        self.ask(requests::Draw { topic: Topic::View(view), width: WIDTH, max_rows: Some(200) }).map(drop)
    }

    fn play(&mut self, source: SourceId, argument: Argument) -> Outcome {
        let mut parameters = Parameters::default();
        parameters.set_value(&induction::Parameter::THETA, 0.5)?;
        let setting = Setting { source: source.clone(), stand_ins: false, placements: Vec::new(), parameters };
        self.ask(requests::Examine { setting: setting.clone(), argument: argument.clone(), width: WIDTH })?;
        for &model in Model::ALL {
            self.ask(requests::RunModel { model, setting: setting.clone(), argument: argument.clone(), width: WIDTH })?;
        }
        self.ask(requests::NextPremise { setting, argument })?;
        self.ask(requests::AnotherPair { source, phenomenon: Phenomenon::DiversityGeneral, seed: 1 }).map(drop)
    }

    fn teach(&mut self, students: u32, seed: &str) -> Outcome {
        let code = |student| {
            let drawn = |slot: usize| BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, student, slot));
            let mut ranking = std::array::from_fn(|at| at as u8);
            ranking.sort_by_key(|&at| drawn(at.into()));
            let chose_stronger = std::array::from_fn(|pair| drawn(pair) % 4 > 0);
            format!("{}\n", LabResult { class: 1, student, chose_stronger, ranking: Some(ranking) })
        };
        let class = ClassCodes { study: None, codes: (0..students).map(code).collect(), wanted: Wanted::AllClasses };
        let results = ClassResults::id(None, &self.ask(requests::PoolCodes { class })?.shared);
        self.ask(requests::ExportClass { results: results.clone(), file: ClassFile::Answers })?;
        self.draw(View::of(ViewName::Dataset, ReasonerId::People(StudyId::Class(results))))
    }
}

fn main() -> Outcome {
    let mut words = std::env::args().skip(1);
    let (work, mut paths, mut keys) = (words.next().unwrap_or_default(), Vec::new(), BTreeMap::new());
    for word in words {
        match word.split_once('=') {
            Some((key, value)) => drop(keys.insert(key.to_owned(), value.to_owned())),
            None => paths.push(word),
        }
    }
    let mut page = Page::open(&paths)?;
    match work.as_str() {
        "draw" => page.draw(record::view_of(&keys)?),
        "download" => page.ask(requests::Download { view: record::view_of(&keys)?, title: work }).map(drop),
        "export" => page.ask(requests::Export { data: keys["data"].clone() }).map(drop),
        "play" => page.play(keys["source"].parse()?, Argument::parse(&keys["premises"], &keys["conclusion"])?),
        "teach" => page.teach(keys["students"].parse()?, &keys["seed"]),
        "site" => {
            page.ask(requests::Facts {})?;
            let mut names = ViewName::ALL.iter().filter(|&&name| name != ViewName::Dataset);
            names.try_for_each(|&name| page.draw(View::new(name)))
        }
        _ => Ok(()),
    }
}
