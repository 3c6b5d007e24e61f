//! A page's report as one archive, which `sesamoid rerun` takes once it is unpacked.

use std::io::{Cursor, Write};

use figures::{FILE_WIDTH, Report, Style, View};
use induction::Origin;
use induction::stored::Stored;
use studies::dataset::{Content, Dataset};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Input, Requested, link_of};
use crate::protocol::File;
use crate::requests::Topic;
use crate::views::columns_shown;
use crate::{Stop, Workbench};

/// A dataset with its people numbered, and only the columns that the report groups by.
fn without_names(dataset: &Dataset, view: &View) -> Dataset {
    let content = match &dataset.content {
        Content::Observations(found) => Content::Observations(found.for_publication(&columns_shown(found, view))),
        Content::Run(run) => Content::Run(Box::new(run.for_publication())),
        other => other.clone(),
    };
    Dataset { name: dataset.name.clone(), content }
}

fn archive(files: &[File]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        archive.start_file(&file.name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated))?;
        archive.write_all(file.text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

impl Workbench {
    pub(crate) fn download(&mut self, view: &View, title: &str) -> Result<Vec<u8>, Stop> {
        let mut own: Vec<(String, Dataset, Origin)> = Vec::new();
        for name in view.own_data() {
            let (dataset, origin) = self.own(name)?;
            if own.iter().all(|(listed, ..)| listed != name) {
                own.push((name.to_owned(), without_names(dataset, view), origin));
            }
        }
        let (mut files, mut inputs) = (Vec::new(), Vec::new());
        for (number, (name, dataset, origin)) in (1..).zip(&own) {
            let file = File { name: format!("inputs/{number}.json"), text: dataset.to_json() };
            let input = Input::new(file.name.clone(), file.text.as_bytes());
            inputs.push(Input { summary: Some(dataset.summary()), dataset: Some((name.clone(), *origin)), ..input });
            files.push(file);
        }
        let report = self.draw_on(view, own.into_iter().map(|(name, dataset, _)| (name, dataset)).collect())?;
        files.extend(self.record(Requested::Link(link_of(view)), inputs, &[], &report).files(
            title,
            &report,
            &Style::default(),
        ));
        archive(&files).map_err(|error| Stop::failed(format!("The report could not be packed: {error}.")))
    }

    /// Draws with these in place of the user's datasets, so that the report is that of the files that go with it.
    fn draw_on(&mut self, view: &View, mut datasets: Vec<(String, Dataset)>) -> Result<Report, Stop> {
        datasets.iter_mut().for_each(|(name, dataset)| self.swap_own(name, dataset));
        let report = self.draw(&Topic::View(view.clone()), &FILE_WIDTH, &None);
        datasets.iter_mut().for_each(|(name, dataset)| self.swap_own(name, dataset));
        report
    }
}
