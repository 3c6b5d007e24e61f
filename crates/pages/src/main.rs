//! Writes the real pages into a site that Trunk has staged.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let site = PathBuf::from(env::args_os().nth(1).context("name the folder of the staged site")?);
    let frame = fs::read_to_string(site.join("index.html"))?;
    for (path, text) in sesamoid_pages::files(&frame, &site.join("app"))? {
        let file = site.join(path);
        fs::create_dir_all(file.parent().context("a file has a folder")?)?;
        fs::write(file, text)?;
    }
    Ok(())
}
