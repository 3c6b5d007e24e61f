//! The first two steps: copying the prompt, and pasting the reply.

use classroom::MAX_CHATBOT_BYTES;
use classroom::chatbot::{Questionnaire, ReplyError};
use leptos::prelude::*;

use super::reading::reading;
use super::session::Session;
use crate::chat::Chat;
use crate::components::controls::{CopyButton, live, paragraph, problem, sentence};

const REPEATED: &str = "You have pasted this same reply before. Each prompt has its own order and sides, so make sure \
                        that this is the reply to the prompt above.";

pub fn steps(session: Session, number: u32) -> AnyView {
    let asked = StoredValue::new(session.experiment.with_value(|experiment| Questionnaire::new(experiment, number)));
    let prompt = asked.with_value(Questionnaire::prompt);
    let chat = Memo::new(move |_| session.chat(number));
    // A reply past the limit stays in its box, and out of storage.
    let is_too_long = RwSignal::new(false);
    let paste = move |event| {
        let reply = event_target_value(&event);
        let after = asked.with_value(|asked| asked.read(&reply));
        is_too_long.set(after == Err(ReplyError::TooLong));
        if !is_too_long.get_untracked() {
            session.edit(number, |chat| {
                // A correction stands as long as the lines that it corrected do.
                let [before, after] =
                    [asked.with_value(|asked| asked.read(&chat.reply)), after].map(Result::unwrap_or_default);
                chat.corrections.retain(|&(at, _)| !reply.trim().is_empty() && before.get(at) == after.get(at));
                chat.reply = reply;
            });
        }
    };
    let reply = Memo::new(move |_| chat.with(|chat| chat.reply.clone()));
    let reads = Memo::new(move |_| match is_too_long.get() {
        true => Err(ReplyError::TooLong),
        false => asked.with_value(|asked| asked.read(&reply.get())),
    });
    let is_repeated = Memo::new(move |_| {
        let is_same = |other: &Chat| other.number != number && other.reply.trim() == reply.get().trim();
        !reply.get().trim().is_empty() && session.chats.value.with(|chats| chats.iter().any(is_same))
    });
    let is_readable = Memo::new(move |_| reads.with(Result::is_ok) && !reply.get().trim().is_empty());
    let whose = session.class.with_value(|class| class.study.is_some()).then_some(
        " Whoever made this link chose the arguments and any instructions, so read the prompt before you send it.",
    );
    let condition = session.condition_of(number).map(|name| {
        paragraph("note", format!("This prompt is the condition “{name}”. Asking again gives the next one."))
    });
    view! {
        <section class="card" id="asking">
            <h2 tabindex="-1">"1. Send this in a new chat"</h2>
            {condition}
            <details open=whose.is_some()>
                <summary>"Read the prompt"</summary>
                <pre class="prompt" tabindex="0" role="group" aria-label="The prompt">{prompt.clone()}</pre>
            </details>
            <div class="actions"><CopyButton class="primary" label="Copy the prompt" text=prompt /></div>
            <p class="hint">"The order and sides are shuffled for you."{whose}</p>
        </section>
        <section class="card">
            <h2>"2. Paste its reply"</h2>
            <label class="field">
                <span>"The whole reply"</span>
                <textarea rows="5" spellcheck="false" prop:value=move || reply.get() on:input=paste></textarea>
            </label>
            <label class="field">
                <span>"Which chatbot was it?"</span>
                <input type="text" maxlength=MAX_CHATBOT_BYTES.to_string() placeholder="Its name and version" autocomplete="off"
                    prop:value=move || chat.with(|chat| chat.name.clone())
                    on:input=move |event| session.edit(number, |chat| chat.name = event_target_value(&event)) />
            </label>
            {live(move || reads.get().err().map(|error| problem(sentence(&error.to_string()), Vec::new())))}
            {live(move || is_repeated.get().then(|| paragraph("note warning", REPEATED)))}
        </section>
        {live(move || is_readable.get().then(|| untrack(|| {
            reading(session, chat, asked, Signal::derive(move || reads.get().unwrap_or_default()))
        })))}
    }
    .into_any()
}
