//! The third step: the student confirms or corrects how each answer was read.

use classroom::chatbot::{Questionnaire, Read};
use leptos::prelude::*;

use super::session::Session;
use crate::chat::Chat;
use crate::components::controls::{Select, button, focus_soon, live, options, problem};

fn grounds(chat: &Chat, question: usize, read: &Read) -> String {
    let quoted = read.lines.iter().map(|line| format!("“{line}”")).collect::<Vec<_>>().join(" and ");
    match (chat.correction(question), read.answer) {
        (Some(corrected), _) if corrected != read.answer => "You set this.".to_owned(),
        (_, Some(_)) => format!("From {quoted}"),
        _ if read.proposal.is_some() => format!("Not counted yet, since it is no plain final answer: {quoted}"),
        _ if quoted.is_empty() => "No answer was found.".to_owned(),
        _ => format!("Unclear: {quoted}"),
    }
}

pub fn reading(
    session: Session,
    chat: Memo<Chat>,
    asked: StoredValue<Questionnaire>,
    reads: Signal<Vec<Read>>,
) -> AnyView {
    let number = chat.with_untracked(|chat| chat.number);
    let given = Memo::new(move |_| {
        let answer =
            |(question, read): (usize, &Read)| chat.with(|chat| chat.correction(question)).unwrap_or(read.answer);
        reads.get().iter().enumerate().map(answer).collect::<Vec<Option<u8>>>()
    });
    let proposal = move |question: usize| {
        let is_open = chat.with(|chat| chat.correction(question).is_none());
        reads.with(|reads| reads.get(question)?.proposal).filter(|_| is_open)
    };
    let accept = move |question: usize| {
        if let Some(answer) = untrack(|| proposal(question)) {
            session.edit(number, |chat| chat.correct(question, Some(answer)));
        }
    };
    let proposed = Memo::new(move |_| {
        (0..given.with(Vec::len)).filter(|&question| proposal(question).is_some()).collect::<Vec<_>>()
    });
    let accept_all = move || {
        let count = Some(proposed.with(Vec::len)).filter(|&count| count > 1)?;
        Some(button("", format!("I have checked them: count all {count} guesses"), move || {
            proposed.get_untracked().into_iter().for_each(accept)
        }))
    };
    let row = move |(question, (title, answers)): (usize, (String, Vec<String>))| {
        let answer = move || given.with(|given| given.get(question).copied().flatten());
        let mut listed = options([("", "Missing")]);
        listed.extend((1..).zip(answers).map(|(answer, label): (u8, String)| (answer.to_string(), label)));
        let value = Signal::derive(move || answer().map(|answer| answer.to_string()).unwrap_or_default());
        let correct = move |text: String| session.edit(number, |chat| chat.correct(question, text.parse().ok()));
        let source =
            move || reads.with(|reads| reads.get(question).map(|read| chat.with(|chat| grounds(chat, question, read))));
        view! {
            <li class:missing=move || answer().is_none()>
                <Select label=title options=listed value=value on_change=correct />
                <p class="hint">{live(source)}</p>
                {live(move || proposal(question).map(|answer| {
                    button("quiet", format!("Count it as {}", asked.with_value(|asked| asked.format().spell(answer))), move || accept(question))
                }))}
            </li>
        }
    };
    let summary = move || {
        let (read, all) = given.with(|given| (given.iter().flatten().count(), given.len()));
        let advice = if read < all { " Set a missing one only if the reply clearly gives it." } else { "" };
        format!("{read} of {all} read.{advice}")
    };
    let refusal = RwSignal::new(None::<&'static str>);
    Effect::watch(move || chat.track(), move |_, _, _| refusal.set(None), false);
    let confirm = move || {
        let (name, given, asked) = (chat.get_untracked().name, given.get_untracked(), asked.get_value());
        if given.iter().all(Option::is_none) {
            return refusal
                .set(Some("No answer could be read. Ask the chatbot to list its final answers, and paste that."));
        }
        if asked.without_repeats(&given) != given {
            return refusal.set(Some("An argument has two places. Give it one, or mark both as missing."));
        }
        if name.trim().is_empty() {
            focus_soon(".chatbot input");
            return refusal.set(Some("Say which chatbot it was, in step 2."));
        }
        let code = asked.answers(session.class.with_value(|class| class.id), &name, &given).to_string();
        session.edit(number, |chat| _ = chat.code.get_or_insert(code));
        focus_soon("#chatbot-results");
    };
    let label =
        if session.hands_in_at_once() { "That is right: hand it in" } else { "That is right: show the results" };
    view! {
        <section class="card">
            <h2>"3. Check how it was read"</h2>
            <p role="status">{summary}</p>
            <ol class="reads">{asked.with_value(Questionnaire::questions).into_iter().enumerate().map(row).collect_view()}</ol>
            {live(move || refusal.get().map(|cause| problem(cause.to_owned(), Vec::new())))}
            <div class="actions">{live(accept_all)}{button("primary", label, confirm)}</div>
        </section>
    }
    .into_any()
}
