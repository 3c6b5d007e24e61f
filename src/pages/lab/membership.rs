//! The class that this tab joined. A plain link to the lab, as in the menu, leads back into it.

use leptos::prelude::*;

use crate::app::app;
use crate::clients::storage::Scope;
use crate::components::controls::{button, link};
use crate::route::{Building, Class, Page, Route};

const CLASS_LINK: &str = "sesamoid:class-link";

#[derive(Clone, Copy)]
pub struct Membership {
    pub class: Memo<Class>,
    joined: RwSignal<Option<Class>>,
}

impl Membership {
    pub fn follow(linked: Memo<Class>) -> Self {
        let app = app();
        let joined = RwSignal::new(match Scope::Tab.read(CLASS_LINK).map(|link| Route::parse(&link).0.page) {
            Some(Page::Lab(class)) => Some(class),
            _ => None,
        });
        let class = Memo::new(move |_| {
            let (linked, joined) = (linked.get(), joined.get());
            // A damaged link to another class must not lead into this one.
            let names_class = linked.id != 0
                || linked.study.is_some()
                || window().location().hash().is_ok_and(|hash| hash.contains("class="));
            joined.filter(|_| !names_class).unwrap_or(linked)
        });
        Effect::new(move || {
            let (linked, class) = (linked.get(), class.get());
            if class.id == 0 || class.is_trial {
                return;
            }
            app.join_class();
            Scope::Tab.write(CLASS_LINK, Some(Page::Lab(class.clone()).href()));
            joined.set(Some(class.clone()));
            if linked != class {
                app.replace(Page::Lab(class));
            }
        });
        Self { class, joined }
    }

    /// Says which class this is with a way out, or else leads to the teacher's page.
    pub fn note(self) -> AnyView {
        let (app, Class { id, study, .. }) = (app(), self.class.get_untracked());
        if id == 0 {
            let build =
                study.is_none().then(|| link("", "Build a study of your own", Page::Build(Building::default()).href()));
            let teach = link(
                "",
                "I am a teacher: run this with a class",
                Page::Teacher(Class { study, ..Class::default() }).href(),
            );
            return view! { <p class="aside ways-in">{teach}{build}</p> }.into_any();
        }
        let leave = move || {
            Scope::Tab.write(CLASS_LINK, None);
            self.joined.set(None);
            app.go(Page::Lab(Class::default()));
        };
        view! { <p class="aside hint">{format!("You are in class {id:04x}.")}{button("quiet", "Leave this class", leave)}</p> }.into_any()
    }
}
