//! Who is in a class: other classes' codes, floods, foreign codes, and removing people.

use classroom::class::{Member, Person, Sign};
use leptos::prelude::*;

use super::open_class::OpenClass;
use super::wording::count_of;
use crate::components::controls::{Checkbox, button, live, paragraph, settle, unfolder};

/// The newest ones. A longer list would freeze the page.
const LISTED: usize = 500;
const LISTED_CLASSES: usize = 20;

pub fn people(open: OpenClass) -> AnyView {
    view! { {other_classes(open)}{flood(open)}{foreign(open)}{list(open)} }.into_any()
}

fn other_classes(open: OpenClass) -> AnyView {
    let found = Memo::new(move |_| {
        let mut found: Vec<(u16, usize)> =
            open.census.with(|census| census.other_classes.clone()).into_iter().collect();
        found.sort_by_key(|&(_, people)| std::cmp::Reverse(people));
        found.truncate(LISTED_CLASSES);
        found
    });
    let choice = move |(number, people): (u16, usize)| {
        let name = if number == 0 { "No class link".to_owned() } else { format!("Class {number:04x}") };
        let is_counted = Signal::derive(move || open.settings().others.contains(&number));
        let count = move |is_on: bool| {
            open.set(|settings| {
                _ = if is_on { settings.others.insert(number) } else { settings.others.remove(&number) }
            });
        };
        view! { <Checkbox label=format!("{name}: {}", count_of(people, "student")) checked=is_counted on_change=count /> }
    };
    let question = match open.number() {
        0 => "These codes come from several classes. Which should count?",
        _ => "Some codes come from other classes. Count them here too?",
    };
    live(move || {
        let found = Some(found.get()).filter(|found| !found.is_empty())?;
        Some(
            view! { <div class="card other-classes" role="group" aria-label=question><p>{question}</p>{found.into_iter().map(choice).collect_view()}</div> },
        )
    })
}

/// Asks before it removes the people that were there when it was pressed.
fn remove_together(open: OpenClass, people: impl Fn() -> Vec<Person> + Copy + Send + Sync + 'static) -> AnyView {
    let (asked, is_settling) = (RwSignal::new(None::<Vec<Person>>), RwSignal::new(false));
    let ask = move || {
        settle(is_settling);
        asked.set(Some(untrack(people)));
    };
    let remove = move || {
        let people = asked.try_update(Option::take).flatten().unwrap_or_default();
        open.change(|class| class.remove(people));
    };
    live(move || match asked.with(|people| people.as_ref().map(Vec::len)) {
        None => button("", "Remove them all…", ask),
        Some(count) => view! {
            <div class="actions" class:settling=is_settling>
                <p>{format!("Delete the answers of {count} from this class, on every computer?")}</p>
                {button("", "Keep them", move || asked.set(None))}{button("", format!("Remove {count}"), remove)}
            </div>
        }
        .into_any(),
    })
}

fn flood(open: OpenClass) -> AnyView {
    let people =
        move || open.census.with(|census| census.flood.as_ref().map(|flood| flood.people.clone()).unwrap_or_default());
    let sign = Memo::new(move |_| open.census.with(|census| census.flood.as_ref().map(|flood| flood.sign)));
    let vouch = move || {
        let count = untrack(people).len();
        open.set(|settings| settings.vouched_for = count);
    };
    live(move || {
        let why = match sign.get()? {
            Sign::Rush => "reached the relay in one rush from one address, and were never seen answering",
            Sign::SameAnswers => "gave exactly the same answers",
        };
        let words = move || format!("{} of those counted {why}. That may be one person's script.", people().len());
        Some(view! {
            <div class="warning flood" role="status">
                <p>{live(words)}</p>
                <div class="actions">{remove_together(open, people)}{button("quiet", "They are my students", vouch)}</div>
            </div>
        })
    })
}

fn foreign(open: OpenClass) -> AnyView {
    let people =
        move || open.census.with(|census| census.foreign.iter().map(|member| member.person).collect::<Vec<_>>());
    let has_any = Memo::new(move |_| open.census.with(|census| !census.foreign.is_empty() && !census.needs_choice));
    let words =
        move || format!("{} kept but not counted: from another class or study.", count_of(people().len(), "code"));
    live(move || {
        has_any.get().then(|| view! { <div class="actions foreign"><span class="hint">{live(words)}</span>{remove_together(open, people)}</div> })
    })
}

fn list(open: OpenClass) -> AnyView {
    let (is_listing, list_button) = unfolder("List the codes".to_owned(), "codes");
    let is_settling = RwSignal::new(false);
    let line = move |member: &Member, is_counted: bool| {
        let person = member.person;
        let remove = move || {
            settle(is_settling);
            open.change(|class| class.remove([person]));
        };
        let remark = match member {
            _ if !is_counted => "not counted",
            Member { is_finished: false, .. } => "still answering",
            _ => "",
        };
        view! { <li><code>{member.codes.first().cloned()}</code>" "<span class="hint">{remark}</span>{button("quiet", "Remove", remove)}</li> }
    };
    let lines = move || {
        open.census.with(|census| {
            let all = census.counted.iter().map(|one| (one, true)).chain(census.foreign.iter().map(|one| (one, false)));
            let left_out = (census.counted.len() + census.foreign.len()).saturating_sub(LISTED);
            view! {
                {(left_out > 0).then(|| paragraph("hint", format!("The last {LISTED} are listed.")))}
                <ul class="kept-codes">{all.skip(left_out).map(|(member, is_counted)| line(member, is_counted)).collect_view()}</ul>
            }
        })
    };
    let is_empty = move || open.census.with(|census| census.counted.is_empty() && census.foreign.is_empty());
    view! {
        <div class:settling=is_settling hidden=is_empty>
            <div class="tools">{list_button}</div>
            {live(move || is_listing().then(lines))}
        </div>
    }
    .into_any()
}
