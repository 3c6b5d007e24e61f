//! The folder that `--out` names. It holds one command's results at a time, and loses none of an earlier one's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;
use workbench::protocol::File;
use workbench::record::Record;

/// Lists the files that the last command wrote.
const LIST: &str = ".sesamoid-files";
const REPORT: &str = Record::REPORT_FILE;
/// The tables and figures of a folder that has no list.
const UNLISTED: &str = "best-fit contrast disagreements diversity-2024 explanation figure1 figure2a figure2b figure2c \
    figure3 fits fits-2024 preferences prompts reproduction reproduction-2024 residuals scorecard-2024 scores \
    separating-pairs strengths table1 verdicts verdicts-by-class";

pub struct Folder<'a> {
    path: &'a Path,
    files: BTreeMap<String, String>,
}

impl<'a> Folder<'a> {
    /// Fails before any work is done if the folder cannot be made.
    pub fn create(path: &'a Path) -> anyhow::Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))?;
        crate::asking::outlive_the_terminal();
        Ok(Self { path, files: BTreeMap::new() })
    }

    pub fn add(&mut self, name: &str, text: String) {
        let mut free = name.to_owned();
        while crate::input::was_read(&self.path.join(&free)) {
            free.insert_str(0, "new-");
        }
        if free != name {
            say!("{name} is this command's input, so the result of that name is {free}.");
        }
        self.files.insert(free, text);
    }

    /// Adds a report's files, and writes them all.
    pub fn write(mut self, files: Vec<File>) -> anyhow::Result<()> {
        for File { name, text } in files {
            self.add(&name, text);
        }
        self.add(LIST, self.files.keys().map(|name| format!("{name}\n")).collect());

        // Everything is written aside first, so that a full disk leaves the earlier results whole.
        let cannot_write = |name: &str| format!("cannot write {}", self.path.join(name).display());
        let staging = tempfile::tempdir_in(self.path).with_context(|| cannot_write(REPORT))?;
        for (name, text) in &self.files {
            fs::write(staging.path().join(name), text).with_context(|| cannot_write(name))?;
        }
        let earlier = self
            .set_earlier_aside()
            .with_context(|| format!("cannot move the earlier results in {}", self.path.display()))?;
        for name in self.files.keys() {
            fs::rename(staging.path().join(name), self.path.join(name)).with_context(|| cannot_write(name))?;
        }
        if let Some(earlier) = earlier {
            say!("The folder held other results, which are now in {}.", earlier.display());
        }
        say!("Wrote {}, with its figures and tables beside it.", self.path.join(REPORT).display());
        Ok(())
    }

    /// The files of an earlier command, and any others that this one would replace.
    fn earlier_files(&self) -> Vec<String> {
        let mut names: Vec<String> = self.files.keys().cloned().collect();
        if let Ok(list) = fs::read_to_string(self.path.join(LIST)) {
            names.extend(list.lines().filter(|name| !name.contains(['/', '\\'])).map(str::to_owned));
        } else if self.path.join(REPORT).exists() {
            names.extend(UNLISTED.split(' ').flat_map(|stem| [format!("{stem}.csv"), format!("{stem}.svg")]));
            names.extend(["run.json", "similarities.json"].map(str::to_owned));
        }
        names.sort();
        names.dedup();
        names.retain(|name| self.path.join(name).is_file());
        names
    }

    /// Moves earlier results into a folder of their own, unless they are the same as the new ones.
    fn set_earlier_aside(&self) -> io::Result<Option<PathBuf>> {
        let names = self.earlier_files();
        let is_same = |name: &String| fs::read_to_string(self.path.join(name)).ok().as_ref() == self.files.get(name);
        if names.iter().all(is_same) {
            return Ok(None);
        }
        let mut places = (1..).map(|number| self.path.join(format!("earlier-{number}")));
        let aside = places.find(|place| !place.exists()).expect("some number is free");
        fs::create_dir(&aside)?;
        for name in names {
            let path = self.path.join(&name);
            // This command's own input stays where its command line says that it is.
            if crate::input::was_read(&path) {
                fs::copy(path, aside.join(name))?;
            } else {
                fs::rename(path, aside.join(name))?;
            }
        }
        Ok(Some(aside))
    }
}
