//! The teacher's page: their classes, one class's link, and its pooled codes.

use classroom::Experiment;
use leptos::prelude::*;

use super::class_file::class_file;
use super::class_link::class_link;
use super::class_list::class_list;
use super::kept::teachers_classes;
use super::old_codes::take_in_old_codes;
use super::pooling::pooling;
use crate::components::controls::{link, live, part, problem, sentence};
use crate::components::heading::heading;
use crate::pages::state_of;
use crate::route::{Building, Page};
use crate::saved::classes::SavedClass;
use crate::table1::table1;

fn which_study(experiment: &Experiment, study: Option<String>) -> AnyView {
    let builder = Page::Build(Building { study, preview: None }).href();
    if experiment.is_classic() {
        return view! {
            <p class="note">"This is the classic lab. Thirty students will nearly always find similarity and typicality. They find specific diversity only about a third of the time, and asymmetry will not replicate. "{link("", "Or build a study of your own.", builder)}</p>
        }
        .into_any();
    }
    view! { <p class="note">"The study is “"<b>{experiment.design().title.clone()}</b>"”. "{link("", "Edit a copy", builder)}", which is then a new study for a new class."</p> }
        .into_any()
}

#[component]
pub fn TeacherPage() -> impl IntoView {
    let class = state_of(|page| if let Page::Teacher(class) = page { Some(class) } else { None });
    let id = Memo::new(move |_| class.with(|class| class.id));
    let study = Memo::new(move |_| class.with(|class| class.study.clone()));
    let classes = teachers_classes();
    let old_codes = take_in_old_codes(classes);
    let steps = move || {
        let (id, study) = (id.get(), study.get());
        let saved = Memo::new(move |_| {
            classes.value.with(|classes| classes.get(id).cloned()).unwrap_or(SavedClass { id, ..SavedClass::default() })
        });
        untrack(|| match Experiment::linked(study.as_deref(), table1()) {
            Ok(experiment) => {
                let note = which_study(&experiment, study.clone());
                let (arrivals, results) = pooling(StoredValue::new(experiment), study, classes, saved);
                view! { {note}{class_link(class, classes, saved, arrivals)}{results} }.into_any()
            }
            Err(error) => problem(sentence(&error.to_string()), Vec::new()),
        })
    };
    view! {
        <article class="page narrow teacher">
            {heading("lab/teacher")}
            {classes.warning("your classes and codes will be gone after a reload. Keep your form's export.")}
            {old_codes}
            {part(move || class_list(classes, id))}
            {part(move || class_file(classes))}
            {live(steps)}
        </article>
    }
}
