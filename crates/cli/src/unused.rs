//! Names each flag that was given and had no effect.

use std::sync::{Mutex, OnceLock};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// The heading and the name of each flag on the command line that has not been reported yet.
static GIVEN: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());
/// Every flag that the command has.
static OFFERED: OnceLock<Vec<String>> = OnceLock::new();

pub fn remember(program: &Command, matches: &ArgMatches) {
    let Some((name, matches)) = matches.subcommand() else { return };
    let mut given = GIVEN.lock().expect("nothing panics under this lock");
    let flags = || program.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
    OFFERED.get_or_init(|| flags().filter_map(|flag| flag.get_long().map(str::to_owned)).collect());
    for flag in flags() {
        if let (Some(long), Some(ValueSource::CommandLine)) =
            (flag.get_long(), matches.value_source(flag.get_id().as_str()))
        {
            given.push((flag.get_help_heading().unwrap_or_default().to_owned(), long.to_owned()));
        }
    }
}

/// Whether a message may advise this flag.
pub fn is_offered(flag: &str) -> bool {
    OFFERED.get().is_some_and(|flags| flags.iter().any(|offered| offered == flag))
}

/// Each of `names` is a flag, or the heading under which `--help` lists several.
pub fn report(names: &[&str], why: &str) {
    let mut given = GIVEN.lock().expect("nothing panics under this lock");
    for (_, flag) in
        given.extract_if(.., |(heading, flag)| names.contains(&heading.as_str()) || names.contains(&flag.as_str()))
    {
        say!("--{flag} had no effect: {why}.");
    }
}

/// The flags under this heading have had their effect.
pub fn forget(heading: &str) {
    GIVEN.lock().expect("nothing panics under this lock").retain(|(own, _)| own != heading);
}
