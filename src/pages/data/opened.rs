//! Files that were opened together, and are not yet accepted.

use std::fmt::Display;

use import::codebook::Codebook;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlElement};
use workbench::protocol::{Card, FileReport, ImportCall, ImportPosted, Use};

use crate::app::App;
use crate::clients::{datasets, importer};
use crate::components::controls::focus_soon;

#[derive(Clone, Copy)]
pub struct Opened {
    app: App,
    /// Tells it from the others on the page.
    pub number: usize,
    files: StoredValue<Vec<(String, Blob)>, LocalStorage>,
    /// For each file.
    codebooks: StoredValue<Vec<Codebook>>,
    /// Whether files of answers under the same headers are one study.
    joins: StoredValue<bool>,
    /// Files with corrections that were typed and not yet applied, by number.
    unapplied: RwSignal<Vec<usize>>,
    /// Files whose columns are on show, by number.
    unfolded: StoredValue<Vec<usize>>,
    /// Each report with the blobs of its cards.
    reports: RwSignal<Vec<(FileReport, Vec<Blob>)>, LocalStorage>,
    /// Files already accepted or discarded, by number.
    settled: RwSignal<Vec<usize>>,
    /// While reading: files done and files in all.
    pub reading: RwSignal<Option<(usize, usize)>>,
    pub error: RwSignal<Option<String>>,
    readings_begun: StoredValue<u32>,
}

impl Opened {
    pub fn new(app: App, number: usize, files: Vec<(String, Blob)>) -> Self {
        let opened = Self {
            app,
            number,
            codebooks: StoredValue::new(vec![Codebook::default(); files.len()]),
            joins: StoredValue::new(files.len() > 1),
            files: StoredValue::new_local(files),
            unapplied: RwSignal::new(Vec::new()),
            unfolded: StoredValue::new(Vec::new()),
            reports: RwSignal::new_local(Vec::new()),
            settled: RwSignal::new(Vec::new()),
            reading: RwSignal::new(None),
            error: RwSignal::new(None),
            readings_begun: StoredValue::new(0),
        };
        opened.read();
        opened
    }

    /// The reports that the user has yet to accept or discard.
    pub fn waiting(self) -> Vec<(FileReport, Vec<Blob>)> {
        let (mut reports, settled) = (self.reports.get(), self.settled.get());
        reports.retain(|(report, _)| !settled.contains(&report.file));
        reports
    }

    /// Wraps one of a file's controls, so that the focus finds it again once the file has been read anew.
    pub fn placed(self, file: usize, name: impl Display, control: AnyView) -> AnyView {
        view! { <div class="place" data-place=format!("{}-{file}-{name}", self.number)>{control}</div> }.into_any()
    }

    pub fn codebook(self, file: usize) -> Codebook {
        self.codebooks.with_value(|all| all.get(file).cloned().unwrap_or_default())
    }

    /// Keeps a correction for the next reading, so that the page is not redrawn under someone who is typing.
    pub fn draft(self, file: usize, change: impl FnOnce(&mut Codebook)) {
        self.codebooks.update_value(|all| all.get_mut(file).map(change).unwrap_or_default());
        if !self.unapplied.get_untracked().contains(&file) {
            self.unapplied.update(|unapplied| unapplied.push(file));
        }
    }

    pub fn is_unfolded(self, file: usize) -> bool {
        self.unfolded.with_value(|unfolded| unfolded.contains(&file))
    }

    pub fn unfold(self, file: usize, is_open: bool) {
        self.unfolded.update_value(|unfolded| {
            unfolded.retain(|&other| other != file);
            unfolded.extend(is_open.then_some(file));
        });
    }

    pub fn has_draft(self, file: usize) -> bool {
        self.unapplied.get().contains(&file)
    }

    pub fn correct(self, file: usize, change: impl FnOnce(&mut Codebook)) {
        self.draft(file, change);
        self.read();
    }

    pub fn read(self) {
        let (names, mut blobs): (Vec<String>, Vec<Blob>) = self.files.get_value().into_iter().unzip();
        blobs.extend(
            datasets::all().into_iter().filter(|(card, _)| card.used_as == Use::Similarities).map(|(_, blob)| blob),
        );
        self.reading.set(Some((0, names.len())));
        self.error.set(None);
        let drafted = self.unapplied.get_untracked();
        self.unapplied.set(Vec::new());
        let number = self.readings_begun.get_value() + 1;
        self.readings_begun.set_value(number);
        let call = ImportCall::Read {
            files: names.into_iter().zip(self.codebooks.get_value()).collect(),
            joins: self.joins.get_value(),
        };
        spawn_local(async move {
            let outcome = importer::call(&call, &blobs, &|done, total| {
                self.reading.try_set(Some((done, total)));
            })
            .await;
            if self.readings_begun.try_get_value() != Some(number) {
                return;
            }
            self.reading.set(None);
            match outcome {
                Ok((ImportPosted::Read(reports), blobs)) => {
                    let mut blobs = blobs.into_iter();
                    let with_blobs = |report: FileReport| {
                        let count = report.outcome.as_ref().map_or(0, |understood| understood.cards.len());
                        (report, blobs.by_ref().take(count).collect())
                    };
                    keep_focus();
                    self.reports.set(reports.into_iter().map(with_blobs).collect());
                }
                other => {
                    self.unapplied.update(|unapplied| unapplied.extend(drafted));
                    self.error.set(other.err());
                }
            }
        });
    }

    pub fn read_apart(self) {
        self.joins.set_value(false);
        self.read();
    }

    pub fn discard(self, file: usize) {
        self.settled.update(|settled| settled.push(file));
    }

    /// A refused file that is opened again has been mended, so its refusal goes, unless the user has worked on it here.
    pub fn discard_refusal_of(self, name: &str) {
        for (report, _) in untrack(|| self.waiting()) {
            if report.name == name && report.outcome.is_err() && self.codebook(report.file) == Codebook::default() {
                self.discard(report.file);
            }
        }
    }

    pub fn accept(self, file: usize, cards: Vec<Card>, blobs: Vec<Blob>) {
        if self.settled.get_untracked().contains(&file) {
            return;
        }
        self.discard(file);
        spawn_local(async move {
            let writer = self.app.datasets.writer().await;
            for (card, blob) in cards.into_iter().zip(blobs) {
                writer.add(card, blob).await;
            }
            focus_soon("#your-data");
        });
    }
}

fn keep_focus() {
    let place = || document().active_element()?.closest("[data-place]").ok()??.get_attribute("data-place");
    let Some(place) = place() else { return };
    request_animation_frame(move || {
        // Once the last doubt is answered, the next step is to use the data.
        let card = place.strip_suffix("doubt").unwrap_or("none");
        let selector = format!("[data-place='{place}'] :is(input, select, button), [data-place='{card}next'] button");
        if let Ok(Some(control)) = document().query_selector(&selector) {
            drop(control.unchecked_into::<HtmlElement>().focus());
        }
    });
}
