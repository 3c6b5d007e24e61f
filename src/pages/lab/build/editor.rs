//! The design that is being edited, the draft that keeps it, and the text fields that change it.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;

use classroom::{DesignLink, LinkError};
use induction::Context;
use induction::limits::MAX_CONTEXT_CHARS;
use leptos::prelude::*;
use leptos::task::spawn_local;
use studies::design::{Design, MAX_NAME_CHARS};

use crate::app::{App, app};
use crate::clients::storage::random_number;
use crate::components::controls::{live, problem, sentence};
use crate::pages::lab::Kept;
use crate::route::{Building, Page};
use crate::saved::drafts::{Draft, Drafts};

#[derive(Clone, Copy)]
pub struct Editor {
    app: App,
    pub design: Memo<Design>,
    pub link: Memo<String>,
    pub drafts: Kept<Drafts>,
    pub draft_id: RwSignal<u32>,
    /// A sentence for each field whose text is not in the design yet.
    pub unused: RwSignal<BTreeMap<u32, String>>,
    /// After a removal, the next item or condition slides under the finger.
    pub is_settling: RwSignal<bool>,
}

/// A change to a design, which is made once the text that it comes from has been read.
pub type Edit = Box<dyn FnOnce(&mut Design)>;
type Reading = Pin<Box<dyn Future<Output = Result<Edit, String>>>>;

/// A text field: where its text is kept, what the design has for it, and how to put new text in the design.
pub struct Field {
    pub key: Signal<String>,
    pub label: String,
    /// `None` makes a box for several lines.
    pub placeholder: Option<&'static str>,
    pub get: Box<dyn Fn(&Design) -> String + Send + Sync>,
    pub read: Arc<dyn Fn(String) -> Reading + Send + Sync>,
}

impl Field {
    /// One whose text can be read at once.
    pub fn new<T: 'static>(
        key: impl Into<Signal<String>>,
        label: &str,
        placeholder: Option<&'static str>,
        get: impl Fn(&Design) -> String + Send + Sync + 'static,
        read: fn(&str) -> Result<T, String>,
        set: impl Fn(&mut Design, T) + Copy + Send + Sync + 'static,
    ) -> Self {
        let read = move |text: String| -> Reading {
            let edit = read(&text).map(|value| Box::new(move |design: &mut Design| set(design, value)) as Edit);
            Box::pin(std::future::ready(edit))
        };
        Self { key: key.into(), label: label.to_owned(), placeholder, get: Box::new(get), read: Arc::new(read) }
    }
}

pub fn name_in(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        ..=MAX_NAME_CHARS => Ok(text.trim().to_owned()),
        count => Err(format!("that has {count} characters, and at most {MAX_NAME_CHARS} fit")),
    }
}

pub fn paragraph_in(text: &str) -> Result<Option<Context>, String> {
    (!text.trim().is_empty()).then(|| text.parse()).transpose().map_err(|_| {
        format!("this takes plain text of at most {MAX_CONTEXT_CHARS} characters, and has {}", text.chars().count())
    })
}

impl Editor {
    /// `opened` must hold a design now. If it later holds none, the last one stays.
    pub fn open(opened: Signal<Option<Result<Design, LinkError>>>) -> Self {
        let current = move |last: Option<&Design>| {
            opened.get().and_then(Result::ok).or_else(|| last.cloned()).expect("the editor opens on a design")
        };
        // Two wordings of a design are equal, and only their links differ.
        let design = Memo::new_with_compare(current, |last, new| last.map(Design::to_link) != new.map(Design::to_link));
        let link = Memo::new(move |_| design.with(Design::to_link));
        let (drafts, draft_id) = (Kept::open(Drafts::KEY.to_owned()), RwSignal::new(0));
        let editor = Self {
            app: app(),
            design,
            link,
            drafts,
            draft_id,
            unused: RwSignal::default(),
            is_settling: RwSignal::default(),
        };
        editor.follow_the_address();
        Effect::watch(move || link.track(), move |_, _, _| editor.follow_the_address(), false);
        editor
    }

    /// Back and Forward move a draft between its own versions. Any other study is another draft.
    fn follow_the_address(self) {
        let (link, design) = (self.link.get_untracked(), self.design.get_untracked());
        let id = self.drafts.value.with_untracked(|drafts| {
            let own = drafts.get(self.draft_id.get_untracked()).filter(|draft| draft.versions.contains(&design.id()));
            own.or_else(|| drafts.holding(&link)).map(|draft| draft.id)
        });
        if id != Some(self.draft_id.get_untracked()) {
            self.draft_id.set(id.unwrap_or_else(random_number));
        }
        if id.is_some() || design.arguments().next().is_some() {
            self.keep(&design);
        }
    }

    fn keep(self, design: &Design) {
        self.drafts.change(|drafts| _ = drafts.keep(self.draft_id.get_untracked(), &design.to_link(), design.id()));
    }

    pub fn change(self, edit: impl FnOnce(&mut Design)) {
        self.page_after(edit).into_iter().for_each(|page| self.app.go(page));
    }

    /// A change that belongs to the last one, so that Back undoes both.
    pub fn amend(self, edit: impl FnOnce(&mut Design)) {
        self.page_after(edit).into_iter().for_each(|page| self.app.replace(page));
    }

    fn page_after(self, edit: impl FnOnce(&mut Design)) -> Option<Page> {
        // A late reply may find that the author has left the page.
        let mut design = self.design.try_get_untracked()?;
        self.keep(&design);
        edit(&mut design);
        self.keep(&design);
        Some(Page::Build(Building { study: Some(design.to_link()), preview: None }))
    }

    pub fn draft<T>(self, read: impl FnOnce(&Draft) -> T) -> Option<T> {
        self.drafts.value.with(|drafts| drafts.get(self.draft_id.get()).map(read))
    }

    /// What stands in the box of this name, if it is not in the design.
    pub fn typed(self, key: &str) -> Option<String> {
        self.draft(|draft| draft.typed.get(key).cloned())?
    }

    pub fn change_typed(self, edit: impl FnOnce(&mut BTreeMap<String, String>)) {
        let (Some(design), Some(id)) = (self.design.try_get_untracked(), self.draft_id.try_get_untracked()) else {
            return;
        };
        self.drafts.change(|drafts| match drafts.all.iter_mut().find(|draft| draft.id == id) {
            Some(draft) => edit(&mut draft.typed),
            None => edit(&mut drafts.keep(id, &design.to_link(), design.id()).typed),
        });
    }

    pub fn set_typed(self, key: String, text: Option<String>) {
        self.change_typed(|typed| {
            match text {
                Some(text) => typed.insert(key, text),
                None => typed.remove(&key),
            };
        });
    }

    /// Holds the study back for as long as `words` says that some typed text is not in it.
    pub fn watch_for_unused(self, words: impl Fn() -> Option<String> + 'static) {
        let key = random_number();
        Effect::new(move || {
            let words = words();
            self.unused.update(|unused| {
                _ = if let Some(words) = words { unused.insert(key, words) } else { unused.remove(&key) }
            });
        });
        on_cleanup(move || _ = self.unused.try_update(|unused| unused.remove(&key)));
    }

    /// Text is kept from its first letter. If it is refused, it stays in its field with the reason under it.
    pub fn field(self, Field { key, label, placeholder, get, read }: Field) -> AnyView {
        let key = Memo::new(move |_| key.get());
        let value = Memo::new(move |_| self.typed(&key.get()).unwrap_or_else(|| self.design.with(&get)));
        let (refusal, read) = (RwSignal::new(None::<String>), StoredValue::new(read));
        let commit = move || {
            let key = key.get_untracked();
            let Some(text) = untrack(|| self.typed(&key)) else { return };
            spawn_local(async move {
                match read.get_value()(text).await {
                    Ok(edit) => {
                        self.set_typed(key, None);
                        self.change(edit);
                        refusal.try_set(None);
                    }
                    Err(cause) => _ = refusal.try_set(Some(cause)),
                }
            });
        };
        // After a reload, what was still being typed is taken in.
        Effect::new(move || {
            key.track();
            self.draft_id.track();
            refusal.set(None);
            commit();
        });
        let named = label.clone();
        self.watch_for_unused(move || refusal.get().map(|_| format!("Put right the text under “{named}”.")));
        let on_input =
            move |event: web_sys::Event| self.set_typed(key.get_untracked(), Some(event_target_value(&event)));
        let is_bad = move || refusal.with(Option::is_some).to_string();
        let control = match placeholder {
            Some(placeholder) => view! { <input type="text" autocomplete="off" placeholder=placeholder aria-invalid=is_bad prop:value=value on:input=on_input on:change=move |_| commit() /> }.into_any(),
            None => view! { <textarea rows="4" aria-invalid=is_bad prop:value=value on:input=on_input on:change=move |_| commit()></textarea> }.into_any(),
        };
        view! { <label class="field"><span>{label}</span>{control}</label>{live(move || refusal.get().map(|cause| problem(sentence(&cause), Vec::new())))} }
            .into_any()
    }
}
