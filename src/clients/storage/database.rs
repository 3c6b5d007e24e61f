//! IndexedDB, as one table of texts by key.

use std::cell::RefCell;
use std::pin::pin;

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use idb::{DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Transaction};
use wasm_bindgen::prelude::*;

const NAME: &str = "sesamoid";
const VERSION: u32 = 1;
const TABLE: &str = "kept";
/// Safari sometimes never answers.
const PATIENCE_MS: u32 = 5_000;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Connection;

    /// The crate's own `transaction` takes no options.
    #[wasm_bindgen(catch, method)]
    fn transaction(this: &Connection, table: &str, mode: &str, options: &JsValue) -> Result<JsValue, JsValue>;
}

thread_local! {
    static OPEN: RefCell<Option<Connection>> = const { RefCell::new(None) };
}

async fn connect() -> Option<Connection> {
    let mut request = Factory::new().ok()?.open(NAME, Some(VERSION)).ok()?;
    request.on_upgrade_needed(|event| {
        // Without its table every transaction fails, and the page says so.
        drop(event.database().and_then(|database| database.create_object_store(TABLE, ObjectStoreParams::new())));
    });
    // The request holds its callbacks, so it must outlive the wait.
    let (finish, opened) = futures::channel::oneshot::channel();
    wasm_bindgen_futures::spawn_local(async move { drop(finish.send(request.await)) });
    let Either::Left((opened, _)) = select(opened, pin!(TimeoutFuture::new(PATIENCE_MS))).await else { return None };
    let mut database = opened.ok()?.ok()?;
    // A later release, or the visitor, must be able to replace it.
    database.on_version_change(|event| drop(event.database().map(|database| database.close())));
    database.forget_callbacks();
    Some(JsValue::from(database).unchecked_into())
}

/// What it writes has reached the disk when it ends. A connection that has been lost is made again.
async fn begin() -> Option<(Transaction, ObjectStore)> {
    let options = js_sys::JSON::parse(r#"{"durability":"strict"}"#).ok()?;
    let begin_on = |connection: Connection| connection.transaction(TABLE, "readwrite", &options).ok();
    let begun = match OPEN.with_borrow(Clone::clone).and_then(begin_on) {
        Some(begun) => begun,
        None => {
            let connection = connect().await?;
            OPEN.set(Some(connection.clone()));
            begin_on(connection)?
        }
    };
    let transaction = Transaction::try_from(begun).ok()?;
    let table = transaction.object_store(TABLE).ok()?;
    Some((transaction, table))
}

pub(super) async fn read_all() -> Option<Vec<(String, String)>> {
    let (_transaction, table) = begin().await?;
    let keys = table.get_all_keys(None, None).ok()?.await.ok()?;
    let texts = table.get_all(None, None).ok()?.await.ok()?;
    Some(keys.iter().zip(&texts).filter_map(|(key, text)| key.as_string().zip(text.as_string())).collect())
}

/// Reads a key and replaces it with what `change` makes of it, with no other tab in between. Returns what it then holds.
pub(super) async fn update(
    key: &str,
    change: impl FnOnce(Option<String>) -> Option<Option<String>>,
) -> Option<Option<String>> {
    let (transaction, table) = begin().await?;
    let key = JsValue::from(key);
    let found = table.get(key.clone()).ok()?.await.ok()?.and_then(|text| text.as_string());
    let wanted = change(found.clone())?;
    match &wanted {
        _ if wanted == found => {}
        Some(text) => drop(table.put(&text.into(), Some(&key)).ok()?.await.ok()?),
        None => table.delete(key).ok()?.await.ok()?,
    }
    transaction.await.ok()?.is_committed().then_some(wanted)
}
