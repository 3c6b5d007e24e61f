//! What signals lack.

use leptos::prelude::*;

/// Sets a signal without redrawing what reads it for nothing. One whose page has gone is left alone.
pub fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.try_maybe_update(|known| (std::mem::replace(known, value) != *known, ()));
}
