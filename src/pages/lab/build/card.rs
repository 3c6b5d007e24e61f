//! The state of one condition's card, and what a change there means for the other conditions.

use induction::Argument;
use leptos::prelude::*;
use studies::design::Design;
use studies::{Condition, Item};

use super::editor::Editor;
use crate::components::controls::button;

/// A condition's card. What is typed in it is kept under the condition's name, so it stays with it when another goes.
#[derive(Clone, Copy)]
pub struct Card {
    pub editor: Editor,
    pub at: usize,
    pub own: Memo<Condition>,
    /// The last item that was changed here, as it was and as it is.
    pub changed: RwSignal<Option<(Item, Item)>>,
}

/// How the names of a condition's boxes start.
pub fn keys_of(condition: &str) -> String {
    format!("{condition}\t")
}

/// Two wordings of one argument are equal, but are not the same item to a reader.
fn reads_alike(one: &Item, other: &Item) -> bool {
    one == other && one.stimulus.arguments().map(Argument::lines).eq(other.stimulus.arguments().map(Argument::lines))
}

impl Card {
    pub fn key(self, field: &str) -> String {
        keys_of(&self.own.with(|own| own.name.clone())) + field
    }

    /// Puts `item` in place of the one at `place`, and notes that other conditions may still have the old one.
    pub fn replace(self, design: &mut Design, place: usize, item: Item) {
        if let Some(old) = design.conditions.get_mut(self.at).and_then(|own| own.items.get_mut(place)) {
            let earlier = self.changed.try_get_untracked().flatten().filter(|(_, last)| reads_alike(last, old));
            let before = std::mem::replace(old, item.clone());
            self.changed.try_set(Some((earlier.map_or(before, |(first, _)| first), item)));
        }
    }

    pub fn left_behind(self) -> Option<AnyView> {
        let (before, after) = self.changed.get().filter(|(before, after)| !reads_alike(before, after))?;
        let design = self.editor.design.get();
        let has_it = |other: &&Condition| other.items.iter().any(|item| reads_alike(item, &before));
        let names: Vec<String> =
            design.conditions.iter().filter(has_it).map(|other| format!("“{}”", other.name)).collect();
        if names.is_empty() || !self.own.with(|own| own.items.contains(&after)) {
            return None;
        }
        let everywhere = move || {
            self.editor.change(|design| {
                let items = design.conditions.iter_mut().flat_map(|other| &mut other.items);
                items.filter(|item| reads_alike(item, &before)).for_each(|item| *item = after.clone());
            });
        };
        let words = format!("That item is still as it was in {}.", induction::list_in_words(&names));
        Some(view! { <div class="note actions" role="status">{words}{button("", "Change it there too", everywhere)}</div> }.into_any())
    }
}
