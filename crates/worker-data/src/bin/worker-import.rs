//! Reads users' files. It holds the xlsx reader, so the page loads it only when a file is opened.

use classroom::DesignLink;
use import::ImportError;
use induction::everyday::Everyday;
use induction::limits::MAX_FILE_BYTES;
use induction::stored::Stored;
use sesamoid_worker_data::{blob_of, bytes_of, fetch, post, serve};
use web_sys::Blob;
use workbench::Resource;
use workbench::importing::{Importer, check_spelling, codes_in, design_in};
use workbench::protocol::{ImportCall, ImportPosted};

fn main() {
    serve(async |call: ImportCall, blobs: Vec<Blob>| match call {
        ImportCall::Read { files, joins } => {
            let mut importer = Importer::new(joins);
            for table in blobs.iter().skip(files.len()) {
                importer.know(&bytes_of(table).await.unwrap_or_default());
            }
            for (done, ((name, codebook), blob)) in files.iter().zip(&blobs).enumerate() {
                post(&ImportPosted::Progress { done, total: files.len() }, &[]);
                importer.add(name, read(blob).await.as_deref().map_err(ImportError::clone), codebook);
            }
            let (mut reports, stored) = importer.finish();
            let understood = reports.iter_mut().filter_map(|report| report.outcome.as_mut().ok());
            let with_unknown_words: Vec<_> = understood.filter(|understood| understood.unknown_count > 0).collect();
            if !with_unknown_words.is_empty()
                && let Some(everyday) = everyday().await
            {
                with_unknown_words.into_iter().for_each(|understood| check_spelling(understood, &everyday));
            }
            let blobs: Vec<_> = stored.iter().map(|text| blob_of(text)).collect();
            post(&ImportPosted::Read(reports), &blobs);
        }
        ImportCall::Codes => {
            let found = read_first(&blobs).await.and_then(|bytes| codes_in(&bytes));
            post(&ImportPosted::Codes(found.map_err(|error| error.to_string())), &[]);
        }
        ImportCall::Design(name) => {
            let found = read_first(&blobs).await.map_err(Into::into).and_then(|bytes| design_in(&name, &bytes));
            let linked = found.map(|(design, notes)| (design.to_link(), notes));
            post(&ImportPosted::Design(linked.map_err(|error| error.to_string())), &[]);
        }
    });
}

async fn read_first(blobs: &[Blob]) -> Result<Vec<u8>, ImportError> {
    read(blobs.first().ok_or(ImportError::Empty)?).await
}

async fn everyday() -> Option<Everyday> {
    Everyday::from_json(&fetch(&Resource::Everyday.path()?).await.ok()?).ok()
}

/// A file past the limit is refused by its size, unread.
async fn read(blob: &Blob) -> Result<Vec<u8>, ImportError> {
    if blob.size() > MAX_FILE_BYTES as f64 {
        return Err(ImportError::FileTooLarge);
    }
    bytes_of(blob).await.map_err(ImportError::Unreadable)
}
