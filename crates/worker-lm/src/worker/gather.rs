//! Gets verified copies of a model's files, from storage or the network.

use induction::protocol::browser_model::{FromWorker, OfferedModel};

use super::blobs::Blobs;
use super::download::download;
use super::failure::{Failure, NotKept};
use super::verify::is_intact;
use super::{post, storage};

/// How many times a whole model's progress is reported.
const PROGRESS_STEPS: u64 = 200;

/// Nothing is stored until every file has passed its check.
pub async fn gather(model: &OfferedModel, base_url: &str) -> Result<(Blobs, Option<NotKept>), Failure> {
    let total_bytes = model.download_bytes();
    let mut blobs = Blobs::default();
    let (mut earlier_bytes, mut reported_bytes) = (0, 0);
    let mut is_kept = true;
    post(&FromWorker::Progress { done_bytes: 0, total_bytes });
    for file in &model.files {
        let mut on_progress = |file_bytes: u64| {
            let done_bytes = earlier_bytes + file_bytes;
            if done_bytes.abs_diff(reported_bytes) > total_bytes / PROGRESS_STEPS || done_bytes == total_bytes {
                reported_bytes = done_bytes;
                post(&FromWorker::Progress { done_bytes, total_bytes });
            }
        };
        let kept = storage::find(model, file).await.filter(|blob| is_intact(blob, file, &mut on_progress));
        let blob = match kept {
            Some(blob) => blob,
            None => {
                // What is kept is incomplete or damaged, and must not be listed as a model.
                storage::remove(model).await;
                is_kept = false;
                download(base_url, file, &mut on_progress).await?
            }
        };
        blobs.0.insert(file.name.clone(), blob);
        earlier_bytes += file.bytes;
    }
    let not_kept = if is_kept { None } else { storage::keep(model, &blobs).await.err() };
    Ok((blobs, not_kept))
}
