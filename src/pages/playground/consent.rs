//! Words from a visitor's own data go to a relay only if its operator allows that, and the visitor agrees.

use leptos::prelude::*;

use super::Play;
use crate::clients::language::{Provider, live_providers};
use crate::components::controls::{button, paragraph};

fn is_withheld(play: Play) -> bool {
    let is_private = play.sandbox.with(|sandbox| sandbox.is_private || sandbox.source.own_data().next().is_some());
    let has_agreed = play.app.relay.takes_own_data() && play.agreed_relay.get() == play.app.relay.address();
    is_private && !has_agreed
}

/// Who may be given the playground's words now. This is reactive.
pub fn allowed_providers(play: Play, model: &str) -> Vec<Provider> {
    let mut providers = live_providers(play.app, model);
    providers.retain(|&provider| provider != Provider::Relay || !is_withheld(play));
    providers
}

/// The question to the visitor, if only that keeps the relay from answering.
pub fn offer(play: Play, model: &str) -> Option<AnyView> {
    let relay = play.app.relay;
    let address = relay.address().filter(|_| relay.model(model).is_some() && is_withheld(play))?;
    if !relay.takes_own_data() {
        return Some(paragraph("hint", "These words are from your own data, which this relay does not take."));
    }
    let question = format!("These words are from your own data. The relay at {address} would keep them in its cache.");
    let agree = move || play.agreed_relay.set(Some(address.clone()));
    Some((paragraph("hint", question), button("", "Send them to the relay", agree)).into_any())
}
