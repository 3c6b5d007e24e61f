//! Who is holding the device, and the runs of everyone who has.

use classroom::{Answers, Experiment, PAIRS, Screen};
use js_sys::{Date, Reflect};
use leptos::prelude::*;

use super::kept::Kept;
use crate::app::app;
use crate::clients::storage;
use crate::components::controls::button;
use crate::route::{Class, Page};
use crate::saved::LabProgress;
use crate::saved::runs::{LabRun, LabRuns};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Who {
    Unknown,
    Newcomer,
    Student(u32),
}

#[derive(Clone, Copy)]
pub struct Sitting {
    pub experiment: StoredValue<Experiment>,
    pub class: StoredValue<Class>,
    pub runs: Kept<LabRuns>,
    pub who: RwSignal<Who>,
    /// The condition that an author is trying out, in which case nothing is stored or sent.
    pub previewed: Option<u32>,
}

/// Whoever reloads is still the same person. Whoever opens the link may not be.
fn was_reloaded() -> bool {
    const RELOAD: f64 = 1.0;
    let path = ["performance", "navigation", "type"];
    let kind = path.into_iter().try_fold(window().into(), |object, name| Reflect::get(&object, &name.into()));
    kind.is_ok_and(|kind| kind.as_f64() == Some(RELOAD))
}

impl Sitting {
    pub fn preview(experiment: Experiment, condition: u32) -> Self {
        let (experiment, class) = (StoredValue::new(experiment), StoredValue::new(Class::default()));
        Self {
            experiment,
            class,
            runs: Kept::in_memory(),
            who: RwSignal::new(Who::Unknown),
            previewed: Some(condition),
        }
    }

    pub fn open(experiment: Experiment, class: Class) -> Self {
        let place = match experiment.is_classic() {
            true => class.id.to_string(),
            false => format!("{}:{:08x}", class.id, experiment.id()),
        };
        let runs = Kept::<LabRuns>::open(format!("sesamoid:runs:{place}"));
        if let Some(progress) = storage::load::<Option<LabProgress>>(&format!("sesamoid:lab:{place}")).flatten() {
            runs.change(|runs| runs.adopt(&progress));
        }
        let place = StoredValue::new(place);
        let note = move || format!("sesamoid:student:{}", place.get_value());
        let student = storage::tab_note(&note()).filter(|_| was_reloaded()).and_then(|number| number.parse().ok());
        let who = RwSignal::new(student.map_or(Who::Unknown, Who::Student));
        Effect::new(move || match who.get() {
            Who::Student(number) => storage::set_tab_note(&note(), Some(&number.to_string())),
            _ => storage::set_tab_note(&note(), None),
        });
        // Opening the link that a tab already shows loads nothing, and raises only this.
        let opened = window().location().hash();
        let reopening = window_event_listener_untyped("popstate", move |_| {
            if window().location().hash() == opened {
                who.set(Who::Unknown);
            }
        });
        let (route, note) = (app().route, note());
        on_cleanup(move || {
            reopening.remove();
            // Merely drawing the lab again is not leaving it.
            if route.try_with_untracked(|route| matches!(route.page, Page::Lab(_))) != Some(true) {
                storage::set_tab_note(&note, None);
            }
        });
        Self { experiment: StoredValue::new(experiment), class: StoredValue::new(class), runs, who, previewed: None }
    }

    pub fn run(self) -> Option<LabRun> {
        let Who::Student(student) = self.who.get() else { return None };
        self.runs.value.with(|runs| runs.of(student).cloned())
    }

    pub fn start(self) {
        let mut student = storage::random_number();
        if let Some(condition) = self.previewed {
            let conditions = self.experiment.with_value(|experiment| experiment.design().conditions.len() as u32);
            student = student / 2 / conditions * conditions + condition % conditions;
        }
        self.runs.change(|runs| runs.0.push(LabRun::new(student, Date::now())));
        self.who.set(Who::Student(student));
    }

    pub fn change(self, edit: &dyn Fn(&mut LabRun)) {
        if let Some(seen) = untrack(|| self.run()) {
            self.runs.change(|runs| runs.change(&seen, edit));
        }
    }

    pub fn is_classic(self) -> bool {
        self.experiment.with_value(Experiment::is_classic)
    }

    /// A class takes the classic lab's ranking block only if its teacher asks for it.
    pub fn screens(self, student: u32) -> Vec<Screen> {
        let mut screens = self.experiment.with_value(|experiment| experiment.screens(student));
        if self.is_classic() && self.class.with_value(|class| class.id != 0 && !class.ranking) {
            screens.retain(|screen| screen.slot().is_some());
        }
        screens
    }

    pub fn instructions(self, student: u32) -> Option<String> {
        self.experiment.with_value(|experiment| Some(experiment.condition(student).instructions.as_ref()?.to_string()))
    }

    /// A ranking that was never confirmed is no part of them.
    pub fn answers(self, run: &LabRun) -> Answers {
        let (class, study) = (self.class.with_value(|class| class.id), self.experiment.with_value(Experiment::id));
        let count =
            if self.is_classic() && !run.is_past_ranking { PAIRS.min(run.given.len()) } else { run.given.len() };
        Answers::new(class, run.student, study, &run.given[..count])
    }

    pub fn someone_else(self, class: &'static str) -> Option<AnyView> {
        self.previewed.is_none().then(|| button(class, "I am someone else", move || self.who.set(Who::Newcomer)))
    }
}
