//! The teacher's page: their classes, one class's link, and its pooled codes.

use classroom::Experiment;
use leptos::prelude::*;

use super::class_file::class_file;
use super::class_link::class_link;
use super::class_list::class_list;
use super::in_step::InStep;
use super::old_codes::take_in_old_codes;
use super::open_class::{OpenClass, teachers_classes};
use super::pooling::pooling;
use crate::app::app;
use crate::components::controls::{heading, link, live, paragraph, problem, sentence};
use crate::pages::state_of;
use crate::route::{Building, Class, Page};
use crate::table1::table1;

fn which_study(open: OpenClass) -> AnyView {
    let study = open.id.get_value().study;
    let builder = Page::Build(Building { study: study.clone(), preview: None }).href();
    if study.is_none() {
        return view! {
            <p class="note">"This is the classic lab. Thirty students will nearly always find similarity and typicality. They find specific diversity only about a third of the time, and asymmetry will not replicate. "{link("", "Or build a study of your own.", builder)}</p>
        }
        .into_any();
    }
    let title = open.experiment.with_value(|experiment| experiment.design().title.clone());
    view! { <p class="note">"The study is “"<b>{title}</b>"”. "{link("", "Edit a copy", builder)}", which is then a new study for a new class."</p> }
        .into_any()
}

/// Keeps the address true to the class, so that a bookmark has its settings.
fn follow_in_the_address(open: OpenClass) {
    let app = app();
    Effect::new(move || {
        let wanted = Class { is_checked: false, ..open.link() };
        let is_stale = |page: &Page| matches!(page, Page::Teacher(shown) if shown.class_id() == wanted.class_id() && *shown != wanted);
        if open.is_held.get() && app.route.with_untracked(|route| is_stale(&route.page)) {
            app.replace(Page::Teacher(wanted));
        }
    });
}

fn steps(open: OpenClass, is_settling: RwSignal<bool>) -> AnyView {
    follow_in_the_address(open);

    let in_step = InStep::start(open);
    let (arrivals, results) = pooling(open, in_step);
    let stranger = move || {
        let number = open.number();
        let advice = "If you made it on another computer, open its private link or its saved file. Or add its form's export below.";
        (number != 0 && !open.is_held.get() && open.link().inbox.is_none()).then(|| {
            paragraph("note warning", format!("This browser holds nothing of class {number:04x} yet. {advice}"))
        })
    };
    view! { {which_study(open)}{live(stranger)}{class_link(open, in_step, arrivals, is_settling)}{results} }.into_any()
}

#[component]
pub fn TeacherPage() -> impl IntoView {
    let linked = state_of(|page| if let Page::Teacher(class) = page { Some(class) } else { None });
    let id = Memo::new(move |_| linked.with(Class::class_id));
    let classes = teachers_classes();
    let old_codes = take_in_old_codes(classes);
    let was_deleted = Memo::new(move |_| classes.value.with(|classes| classes.was_deleted(&id.get())));
    let is_settling = RwSignal::new(false);
    let class = move || {
        let id = id.get();
        if was_deleted.get() {
            let way_on =
                link("button", "Make a new class", Page::Teacher(Class { study: id.study, ..Class::default() }).href());
            let message =
                "You deleted this class from this browser. Its private link or its saved file brings it back.";
            return problem(message.to_owned(), vec![way_on]);
        }
        untrack(|| match Experiment::linked(id.study.as_deref(), table1()) {
            Ok(experiment) => steps(OpenClass::new(classes, id, experiment, linked), is_settling),
            Err(error) => problem(sentence(&error.to_string()), Vec::new()),
        })
    };
    view! {
        <article class="page narrow teacher" class:settling=is_settling>
            {heading("Run a study with a class", "Students answer on their own phones, and their answers reach you as short codes. There are no accounts and no personal data: this page keeps only the codes.")}
            {classes.warning("new classes and codes may be gone after a reload. Save your classes to a file.")}
            {old_codes}
            {class_list(classes, id)}
            {class_file(classes)}
            {live(class)}
        </article>
    }
}
