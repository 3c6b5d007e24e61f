//! Who is holding the device, and the runs of everyone who has.

use classroom::sitting::{LabProgress, LabRun, LabRuns, Paper};
use classroom::{Experiment, Screen};
use js_sys::{Date, Reflect};
use leptos::prelude::*;

use super::kept::Kept;
use crate::app::app;
use crate::clients::storage::{self, Scope};
use crate::components::controls::button;
use crate::route::{Class, Page};
use crate::saved::keys;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Who {
    Unknown,
    Newcomer,
    Student(u32),
}

#[derive(Clone, Copy)]
pub struct Sitting {
    pub paper: StoredValue<Paper>,
    pub class: StoredValue<Class>,
    pub runs: Kept<LabRuns>,
    pub who: RwSignal<Who>,
    /// The condition that an author or a teacher is trying out, in which case nothing is stored or sent.
    pub previewed: Option<u32>,
}

/// Whoever reloads is still the same person. Whoever opens the link may not be.
fn was_reloaded() -> bool {
    const RELOAD: f64 = 1.0;
    let path = ["performance", "navigation", "type"];
    let kind = path.into_iter().try_fold(window().into(), |object, name| Reflect::get(&object, &name.into()));
    kind.is_ok_and(|kind| kind.as_f64() == Some(RELOAD))
}

fn paper_of(experiment: Experiment, class: &Class) -> Paper {
    Paper { experiment, class: class.id, ranking: class.ranking }
}

impl Sitting {
    pub fn preview(experiment: Experiment, condition: u32) -> Self {
        Self::unrecorded(experiment, Class::default(), condition)
    }

    /// A teacher's own try of their class's link.
    pub fn trial(experiment: Experiment, class: Class) -> Self {
        Self::unrecorded(experiment, Class { inbox: None, form: None, ..class }, storage::random_number())
    }

    fn unrecorded(experiment: Experiment, class: Class, condition: u32) -> Self {
        Self {
            paper: StoredValue::new(paper_of(experiment, &class)),
            class: StoredValue::new(class),
            runs: Kept::in_memory(),
            who: RwSignal::new(Who::Unknown),
            previewed: Some(condition),
        }
    }

    pub fn open(experiment: Experiment, class: Class) -> Self {
        let paper = paper_of(experiment, &class);
        let place = keys::place_of(&paper);
        let runs = Kept::<LabRuns>::open(format!("{}{place}", keys::RUNS));
        if let Some(progress) = storage::load::<Option<LabProgress>>(&format!("{}{place}", keys::FIRST_RUN)).flatten() {
            runs.change(|runs| runs.adopt(&progress));
        }
        let who = who_is_here(format!("sesamoid:student:{place}"));
        Self { paper: StoredValue::new(paper), class: StoredValue::new(class), runs, who, previewed: None }
    }

    pub fn run(self) -> Option<LabRun> {
        let Who::Student(student) = self.who.get() else { return None };
        self.runs.value.with(|runs| runs.of(student).cloned())
    }

    pub fn start(self) {
        let mut student = storage::random_number();
        if let Some(condition) = self.previewed {
            let conditions = self.paper.with_value(|paper| paper.experiment.design().conditions.len() as u32);
            student = student / 2 / conditions * conditions + condition % conditions;
        }
        self.runs.change(|runs| runs.0.push(LabRun::new(student, Date::now())));
        self.who.set(Who::Student(student));
    }

    pub fn resume(self, student: u32) {
        self.runs.change(|runs| runs.of_mut(student).into_iter().for_each(|run| run.resumed = Some(Date::now())));
        self.who.set(Who::Student(student));
    }

    pub fn change(self, edit: &dyn Fn(&mut LabRun)) {
        if let Some(seen) = untrack(|| self.run()) {
            self.runs.change(|runs| runs.change(&seen, edit));
        }
    }

    /// The site's own study, whose words and results are the site's too.
    pub fn is_classic(self) -> bool {
        self.paper.with_value(|paper| paper.experiment.is_classic())
    }

    pub fn screens(self, student: u32) -> Vec<Screen> {
        self.paper.with_value(|paper| paper.screens(student))
    }

    pub fn instructions(self, student: u32) -> Option<String> {
        self.paper.with_value(|paper| paper.instructions(student))
    }

    pub fn someone_else(self, class: &'static str) -> Option<AnyView> {
        self.previewed.is_none().then(|| button(class, "I am someone else", move || self.who.set(Who::Newcomer)))
    }
}

/// The tab notes who it is under `note`, for as long as they stay in the lab and nobody opens its link again.
fn who_is_here(note: String) -> RwSignal<Who> {
    let student = Scope::Tab.read(&note).filter(|_| was_reloaded()).and_then(|number| number.parse().ok());
    let who = RwSignal::new(student.map_or(Who::Unknown, Who::Student));
    let key = note.clone();
    Effect::new(move || match who.get() {
        Who::Student(number) => Scope::Tab.write(&key, Some(number.to_string())),
        _ => Scope::Tab.write(&key, None),
    });
    // Opening the link that a tab already shows loads nothing, and raises only this. The menu's Lab names no class.
    let route = app().route;
    let reopening = window_event_listener_untyped("popstate", move |_| {
        let hash = window().location().hash().unwrap_or_default();
        if hash.contains('?') || route.with_untracked(|route| route.to_string() == hash) {
            who.set(Who::Unknown);
        }
    });
    on_cleanup(move || {
        reopening.remove();
        // Merely drawing the lab again is not leaving it.
        if route.try_with_untracked(|route| matches!(route.page, Page::Lab(_))) != Some(true) {
            Scope::Tab.write(&note, None);
        }
    });
    who
}
