//! Runs the workbench off the page's thread, and fetches the files that it asks for.

use web_sys::Blob;
use workbench::protocol::{Call, Posted};
use workbench::{Resource, Stop, Workbench};

use crate::messages::{bytes_of, fetch, post, serve};

pub fn serve_workbench(answer: fn(&mut Workbench, &str, &str) -> Result<String, Stop>) {
    let mut workbench = Workbench::default();
    workbench.on_progress = Some(|done, total| post(&Posted::Progress { done, total }, &[]));
    serve(async move |call: Call, blobs: Vec<Blob>| {
        workbench.begin(&call.datasets);
        let outcome = loop {
            match answer(&mut workbench, &call.name, &call.request) {
                Ok(reply) => break Ok(reply),
                Err(Stop::Failed(failure)) => break Err(failure),
                Err(Stop::Needs(resource)) => {
                    let bytes = load(&resource, &call, &blobs).await;
                    workbench.provide(resource, bytes.as_deref().map_err(String::clone));
                }
            }
        };
        match outcome {
            Ok(reply) => post(&Posted::Finished(Ok(())), &[reply.into()]),
            Err(failure) => post(&Posted::Finished(Err(failure)), &[]),
        }
    });
}

async fn load(resource: &Resource, call: &Call, blobs: &[Blob]) -> Result<Vec<u8>, String> {
    if let Some(path) = resource.path() {
        return fetch(&path).await;
    }
    let blob = call.datasets.iter().zip(blobs).find(|(card, _)| *resource == Resource::Own(card.name.clone()));
    let bytes = bytes_of(blob.ok_or("That data has been removed.")?.1).await;
    bytes.map_err(|cause| format!("Your data is unavailable: {cause}."))
}
