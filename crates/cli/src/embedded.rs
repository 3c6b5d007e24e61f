//! The one folder that the program holds: the built site, or else only its data.

use anyhow::Context;
use induction::Representation;
use induction::analysis::Catalogue;
use induction::bundled::Bundled;
use induction::follow_up::FollowUp;
use induction::stored::Stored;

#[derive(rust_embed::Embed)]
#[cfg_attr(feature = "site", folder = "../../dist")]
#[cfg_attr(not(feature = "site"), folder = "../../public")]
pub struct Site;

/// A file under `data/`. A built site keeps that folder inside one named after the build.
fn data<T: Stored>(name: &str) -> anyhow::Result<T> {
    let wanted = format!("data/{name}.json");
    let file = Site::iter().find(|path| path.ends_with(&wanted)).and_then(|path| Site::get(&path));
    Ok(T::from_json(&file.with_context(|| format!("this program was built without {wanted}"))?.data)?)
}

pub fn catalogue() -> anyhow::Result<Catalogue> {
    data("catalogue")
}

pub fn follow_up() -> anyhow::Result<FollowUp> {
    Ok(data::<Bundled<FollowUp>>("follow-up")?.table)
}

pub fn run(id: &str) -> anyhow::Result<induction::Run> {
    data(&format!("runs/{id}"))
}

/// Every recorded model's similarities, with its id.
pub fn representations() -> anyhow::Result<Vec<(String, Representation)>> {
    catalogue()?
        .representations
        .into_iter()
        .map(|recorded| Ok((recorded.id.clone(), data(&format!("similarities/{}", recorded.id))?)))
        .collect()
}
