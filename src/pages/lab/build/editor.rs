//! The design that is being edited, and the text fields that change it.

use std::collections::BTreeMap;
use std::str::FromStr;

use classroom::{DesignLink, LinkError};
use induction::Context;
use induction::limits::MAX_CONTEXT_CHARS;
use leptos::prelude::*;
use studies::design::{Design, MAX_NAME_CHARS};

use crate::app::{App, app};
use crate::clients::storage;
use crate::components::controls::{live, problem, sentence};
use crate::route::{Building, Page};

/// The study that was last edited in this browser, as its link has it.
pub const LAST_STUDY: &str = "sesamoid:last-study";

#[derive(Clone, Copy)]
pub struct Editor {
    app: App,
    pub design: Memo<Design>,
    pub link: Memo<String>,
    /// A sentence for each field whose text is not in the design yet.
    pub unused: RwSignal<BTreeMap<u32, String>>,
    /// After a removal, the next item or condition slides under the finger.
    pub is_settling: RwSignal<bool>,
}

pub fn optional<T: FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.trim().is_empty()).then(|| text.parse()).transpose()
}

pub fn name_in(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        ..=MAX_NAME_CHARS => Ok(text.trim().to_owned()),
        count => Err(format!("that has {count} characters, and at most {MAX_NAME_CHARS} fit")),
    }
}

pub fn paragraph_in(text: &str) -> Result<Option<Context>, String> {
    optional(text).map_err(|_| {
        format!("this takes plain text of at most {MAX_CONTEXT_CHARS} characters, and has {}", text.chars().count())
    })
}

impl Editor {
    /// `opened` must hold a design now. If it later holds none, the last one stays.
    pub fn open(opened: Memo<Option<Result<Design, LinkError>>>) -> Self {
        let design = Memo::new(move |last: Option<&Design>| {
            opened.get().and_then(Result::ok).or_else(|| last.cloned()).expect("the editor opens on a design")
        });
        let link = Memo::new(move |_| design.with(Design::to_link));
        Self { app: app(), design, link, unused: RwSignal::default(), is_settling: RwSignal::default() }
    }

    pub fn change(self, edit: impl FnOnce(&mut Design)) {
        let mut design = self.design.get_untracked();
        edit(&mut design);
        let link = design.to_link();
        // The address holds it whether or not the browser will.
        let _ = storage::save(LAST_STUDY, &link);
        self.app.go(Page::Build(Building { study: Some(link), preview: None }));
    }

    /// Holds the study back for as long as `words` says that some typed text is not in it.
    pub fn watch_for_unused(self, words: impl Fn() -> Option<String> + 'static) {
        let key = storage::random_number();
        Effect::new(move || {
            let words = words();
            self.unused.update(|unused| {
                _ = if let Some(words) = words { unused.insert(key, words) } else { unused.remove(&key) }
            });
        });
        on_cleanup(move || _ = self.unused.try_update(|unused| unused.remove(&key)));
    }

    pub fn line(
        self,
        label: &'static str,
        placeholder: &'static str,
        get: impl Fn(&Design) -> String + Send + Sync + 'static,
        set: impl Fn(&mut Design, &str) -> Result<(), String> + 'static,
    ) -> AnyView {
        self.field(label, Some(placeholder), Box::new(get), Box::new(set))
    }

    pub fn paragraph(
        self,
        label: &'static str,
        get: impl Fn(&Design) -> String + Send + Sync + 'static,
        set: impl Fn(&mut Design, &str) -> Result<(), String> + 'static,
    ) -> AnyView {
        self.field(label, None, Box::new(get), Box::new(set))
    }

    /// Text that is refused stays in its field, with the reason under it.
    fn field(self, label: &'static str, placeholder: Option<&'static str>, get: Getter, set: Setter) -> AnyView {
        let (value, refusal) = (Memo::new(move |_| self.design.with(&get)), RwSignal::new(None::<String>));
        Effect::watch(move || value.get(), move |_, _, _| refusal.set(None), false);
        self.watch_for_unused(move || refusal.get().map(|_| format!("Put right the text under “{label}”.")));
        let commit = move |event: web_sys::Event| {
            let mut changed = self.design.get_untracked();
            refusal.set(
                set(&mut changed, &event_target_value(&event)).map(|()| self.change(|design| *design = changed)).err(),
            );
        };
        let is_bad = move || refusal.with(Option::is_some).to_string();
        let control = match placeholder {
            Some(placeholder) => view! { <input type="text" autocomplete="off" placeholder=placeholder aria-invalid=is_bad prop:value=value on:change=commit /> }.into_any(),
            None => view! { <textarea rows="4" aria-invalid=is_bad prop:value=value on:change=commit></textarea> }.into_any(),
        };
        view! { <label class="field"><span>{label}</span>{control}</label>{live(move || refusal.get().map(|cause| problem(sentence(&cause), Vec::new())))} }
            .into_any()
    }
}

type Getter = Box<dyn Fn(&Design) -> String + Send + Sync>;
type Setter = Box<dyn Fn(&mut Design, &str) -> Result<(), String>>;
