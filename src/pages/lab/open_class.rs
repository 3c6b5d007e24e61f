//! The class that a teacher's page shows.

use classroom::Experiment;
use classroom::class::{Census, ClassId, Settings, TaughtClass, TaughtClasses};
use leptos::prelude::*;

use super::kept::Kept;
use crate::clients::storage::Scope;
use crate::route::Class;
use crate::saved::keys;

pub fn teachers_classes() -> Kept<TaughtClasses> {
    Kept::open(keys::CLASSES.to_owned())
}

#[derive(Clone, Copy)]
pub struct OpenClass {
    pub classes: Kept<TaughtClasses>,
    pub id: StoredValue<ClassId>,
    pub experiment: StoredValue<Experiment>,
    /// What the page's address says of it.
    pub linked: Memo<Class>,
    /// An empty one until something is added. Opening an address stores nothing.
    pub class: Memo<TaughtClass>,
    pub is_held: Memo<bool>,
    pub census: Memo<Census>,
    /// Whether the projector is open, as it is again after a reload.
    pub is_projecting: RwSignal<bool>,
}

/// A bookmark may be all that holds a class's settings. Any that were ever set outrank it.
fn fill_in(class: &mut TaughtClass, linked: &Class) {
    if class.settings.revision == 0 {
        class.settings.value.ranking |= linked.ranking;
        class.settings.value.form = class.settings.value.form.take().or_else(|| linked.form.clone());
    }
}

impl OpenClass {
    pub fn new(classes: Kept<TaughtClasses>, id: ClassId, experiment: Experiment, linked: Memo<Class>) -> Self {
        let note = format!("sesamoid:projecting:{}:{}", id.number, experiment.id());
        let is_projecting = RwSignal::new(Scope::Tab.read(&note).is_some());
        let key = note.clone();
        Effect::new(move || Scope::Tab.write(&key, is_projecting.get().then(String::new)));
        on_cleanup(move || Scope::Tab.write(&note, None));
        let (id, experiment) = (StoredValue::new(id), StoredValue::new(experiment));
        // The address changes to another class's just before this one is closed.
        let linked = Memo::new(move |last: Option<&Class>| {
            let current = Some(linked.get()).filter(|linked| linked.class_id() == *id.read_value());
            current.or_else(|| last.cloned()).unwrap_or_default()
        });
        let class = Memo::new(move |_| {
            let held = classes.value.with(|classes| classes.get(&id.read_value()).cloned());
            let mut class = held.unwrap_or_else(|| TaughtClass::new(id.get_value(), Settings::default()));
            linked.with(|linked| fill_in(&mut class, linked));
            class
        });
        let is_held = Memo::new(move |_| classes.value.with(|classes| classes.get(&id.read_value()).is_some()));
        let census = Memo::new(move |_| class.with(|class| Census::of(class, &experiment.read_value())));
        let open = Self { classes, id, experiment, linked, class, is_held, census, is_projecting };
        Effect::new(move || {
            let held = classes.value.with(|classes| Some(classes.get(&id.read_value())?.settings.value.clone()));
            // What only the address says of a class that is here is stored with it.
            if held.is_some_and(|held| held != open.settings()) {
                open.change(|_| {});
            }
        });
        open
    }

    pub fn number(self) -> u16 {
        self.id.with_value(|id| id.number)
    }

    pub fn change(self, edit: impl FnOnce(&mut TaughtClass)) {
        let (id, linked) = (self.id.get_value(), self.linked.get_untracked());
        self.classes.change(|classes| {
            let class = classes.entry(&id, &Settings::default());
            fill_in(class, &linked);
            edit(class);
        });
    }

    pub fn set(self, edit: impl FnOnce(&mut Settings)) {
        self.change(|class| class.settings.revise(edit));
    }

    pub fn settings(self) -> Settings {
        self.class.with(|class| class.settings.value.clone())
    }

    pub fn is_collected(self) -> bool {
        self.class.with(|class| !class.collections().is_empty())
    }

    /// What its students' link carries. A computer that lacks the key still shows the link that they hold.
    pub fn link(self) -> Class {
        let own = self.class.with(Class::of);
        let is_unset = self.class.with(|class| class.settings.revision == 0);
        Class { inbox: own.inbox.or_else(|| self.linked.get().inbox.filter(|_| is_unset)), ..own }
    }
}
