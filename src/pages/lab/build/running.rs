//! The classes that a draft has been run with, and what an edit means for them.

use classroom::DesignLink;
use classroom::class::{Settings, TaughtClass, TaughtClasses};
use leptos::prelude::*;
use studies::design::Design;

use super::editor::Editor;
use crate::components::controls::{link, live};
use crate::pages::lab::Kept;
use crate::pages::lab::wording::count_of;
use crate::route::{Class, Page};
use crate::saved::drafts::unused_name;

#[derive(Clone, Copy)]
pub struct Running {
    pub editor: Editor,
    pub classes: Kept<TaughtClasses>,
}

impl Running {
    /// The latest class that has taken this draft, in any of its versions.
    fn latest(self) -> Option<TaughtClass> {
        let versions = self.editor.draft(|draft| draft.versions.clone())?;
        let is_ours = |class: &&TaughtClass| {
            let design = class.id.study.as_deref().and_then(|study| Design::from_link(study).ok());
            design.is_some_and(|design| versions.contains(&design.id()))
        };
        self.classes.value.with(|all| all.classes.iter().rfind(is_ours).cloned())
    }

    /// The class that running the study leads to. It has its number beforehand, so a link copied now is that class's.
    pub fn class(self) -> Class {
        let study = Some(self.editor.link.get());
        self.classes.value.with(|all| {
            // A study that has a class goes back to it. "New class" is there for another.
            all.latest_of(study.as_deref()).map(Class::of).unwrap_or_else(|| {
                let first = (self.editor.draft_id.get() ^ self.editor.design.with(Design::id)) as u16;
                let is_free = |id: &u16| {
                    *id != 0 && !all.deleted.contains(id) && all.classes.iter().all(|other| other.id.number != *id)
                };
                let id = (0..=u16::MAX).map(|step| first.wrapping_add(step)).find(is_free).unwrap_or_default();
                Class { id, study, is_checked: true, ..Class::default() }
            })
        })
    }

    /// Makes that class, unless it is there. After an edit it gets a name of its own, and the earlier one's form.
    pub fn start(self) -> Class {
        let (id, earlier) = untrack(|| (self.class().class_id(), self.latest()));
        let title = self.editor.design.get_untracked().title;
        self.classes.change(|all| {
            if all.get(&id).is_none() {
                let name = unused_name(&title, |name| all.classes.iter().any(|other| other.title() == name));
                let form = earlier.and_then(|earlier| earlier.settings.value.form);
                all.entry(&id, &Settings::default())
                    .settings
                    .revise(|own| *own = Settings { name, form, ..Settings::default() });
            }
        });
        Class { id: id.number, study: id.study, ..Class::default() }
    }

    pub fn notice(self) -> AnyView {
        let latest = Memo::new(move |_| self.latest());
        live(move || {
            let class = latest.get()?;
            let codes = match class.roll().records().len() {
                0 => String::new(),
                count => format!(", which has {}", count_of(count, "code")),
            };
            let relay = if !class.collections().is_empty() {
                " The new class must be set to collect on the relay again."
            } else {
                ""
            };
            let words = match class.id.study == Some(self.editor.link.get()) {
                true => format!(
                    "This study is running in the class “{}”{codes}. Any edit makes a new study, with a new link and a new class. \
                     The old link goes on showing the old study, and the two sets of answers are not pooled.",
                    class.title()
                ),
                false => format!(
                    "You have edited this study since the class “{}”{codes}. That class keeps its link and its answers. Running \
                     this one makes a new class, whose answers are not pooled with them.{relay}",
                    class.title()
                ),
            };
            let href = Page::Teacher(Class { id: class.id.number, study: class.id.study, ..Class::default() }).href();
            Some(view! { <p class="note running" role="status">{words}" "{link("", "Open that class", href)}</p> })
        })
    }
}
