//! Classes on disk: in an old format, in a cleaned folder, and copied while nobody looks.

use std::path::Path;
use std::sync::Arc;

use classroom::class::Census;
use classroom::protocol::{Codes, Opened};
use relay::ServeOptions;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::classes::*;
use crate::support::*;

/// Written by format 1, and never to be regenerated. Its one class expires in the year 9999.
const FROZEN: &[u8] = include_bytes!("../fixtures/classes-v1.sqlite");

fn frozen_class() -> Opened {
    Opened { id: "69fuapmd".into(), key: "tufivg3apvnvsaqbt9utg0a86ni0mbvn".into(), expires: 253_402_214_400 }
}

fn folder_with(classes: &[u8]) -> Arc<TempDir> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("classes.sqlite"), classes).unwrap();
    Arc::new(folder)
}

fn keeping_classes_in(folder: &Path) -> ServeOptions {
    ServeOptions { class_folder: Some(folder.to_owned()), ..options("--no-models") }
}

#[tokio::test]
async fn the_first_format_is_still_read() {
    let (relay, class) = (Relay::start_in(folder_with(FROZEN), options("--no-models")).await, frozen_class());
    assert_eq!(relay.codes(&class, 0).await, Codes { codes: vec![code(2), code(1)], next: 2, expires: class.expires });
    assert_eq!(relay.showing(&class).await.item, Some(4));
    reply::<Value>(relay.hand_in(&class, &code(3))).await;
    let mut copy = copy_of(&class);
    relay.keep_in_step(&class, &mut copy, AT_THE_DESK).await;
    assert_eq!(Census::of(&copy, &classic_paper().experiment).codes(), [code(2), code(1), code(3)].join("\n"));
}

#[tokio::test]
async fn the_second_format_keeps_its_codes_and_an_unfinished_sitting() {
    let frozen = folder_with(include_bytes!("../fixtures/classes-v2.sqlite"));
    let class = Opened { id: "9f7gmg11".into(), key: "s8e2jl9u1rr406ou3lcul3omfkfrht91".into(), ..frozen_class() };
    let (relay, mut copy) = (Relay::start_in(frozen, options("--no-models")).await, copy_of(&class));
    assert_eq!(relay.codes(&class, 0).await.codes, [code(2), code(1)]);
    relay.keep_in_step(&class, &mut copy, AT_THE_DESK).await;
    let drafts: Vec<_> =
        copy.roll().records().iter().filter_map(|record| Some(&*record.draft.as_ref()?.code)).collect();
    assert_eq!(drafts, [code(3)]);
}

#[tokio::test]
async fn classes_move_out_of_the_cache_and_join_those_already_moved() {
    let data = TempDir::new().unwrap();
    let relay = Relay::start(keeping_classes_in(data.path())).await;
    let newer = relay.open_class().await;
    reply::<Value>(relay.hand_in(&newer, &code(9))).await;
    relay.stop().await;

    let relay = Relay::start_in(folder_with(FROZEN), keeping_classes_in(data.path())).await;
    assert!(!relay.has_on_disk(&code(1)));
    let relay = relay.restart().await;
    assert_eq!(relay.codes(&frozen_class(), 0).await.codes, [code(2), code(1)]);
    assert_eq!(relay.codes(&newer, 0).await.codes, [code(9)]);
}

#[tokio::test]
async fn the_one_file_holds_every_confirmed_code() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
    let copied = folder_with(&std::fs::read(relay.folder.path().join("classes.sqlite")).unwrap());
    let elsewhere = Relay::start_in(copied, options("--no-models")).await;
    assert_eq!(elsewhere.codes(&class, 0).await.codes, [code(1)]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_that_is_cleaned_under_the_relay_loses_no_class() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
    std::fs::remove_dir_all(relay.folder.path()).unwrap();
    reply::<Value>(relay.hand_in(&class, &code(2))).await;
    assert_eq!(relay.restart().await.codes(&class, 0).await.codes, [code(1), code(2)]);
}
