//! What each release printed and wrote, as `scripts/freeze-release.sh` recorded it. Later ones may only add to that.

use std::fs::{read_dir, read_to_string};

use crate::support::{Desk, in_project, rows};

fn columns(header: &str) -> Vec<&str> {
    header.trim_start_matches('\u{feff}').trim_end().split(',').collect()
}

/// `explain` has a row for each model, and so gains one with each new model.
fn without_newer_models(printed: &str, released: &str) -> String {
    let is_newer = |row: &str| row.trim_start().starts_with("Features on ") && !released.contains("Features on ");
    printed.split_inclusive('\n').filter(|row| !is_newer(row)).collect()
}

/// A longer name widens its column.
fn unpadded(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|row| row.split_whitespace().collect()).collect()
}

#[test]
fn every_released_command_gives_what_it_gave() {
    let releases = read_dir(in_project("crates/cli/tests/released")).unwrap().flatten();
    let records: Vec<_> = releases.flat_map(|release| read_dir(release.path())).flatten().flatten().collect();
    assert!(records.len() >= 23);
    for record in records {
        let text = read_to_string(record.path()).unwrap();
        let (head, output) = text.split_once("\n\n").unwrap();
        let [command, status, files @ ..] = &head.lines().collect::<Vec<_>>()[..] else { panic!("{record:?} is cut") };
        let desk = Desk::new();
        let printed = desk.run(status.parse().unwrap(), &format!("sesamoid {command}")).out;
        let printed = without_newer_models(&printed, output);
        if command.contains("--format csv") && !output.is_empty() {
            let (then, now) = (rows(output), rows(&printed));
            assert_eq!(then.len(), now.len(), "{command}");
            assert!(
                columns(printed.lines().next().unwrap()).starts_with(&columns(output.lines().next().unwrap())),
                "{command}"
            );
            for (then, now) in then.iter().zip(now) {
                assert!(then.iter().all(|(column, cell)| now[column] == *cell), "{command}\n{then:?}\n{now:?}");
            }
        } else {
            assert_eq!(unpadded(&printed), unpadded(output), "{command}");
        }
        for file in files {
            let (name, header) = file.split_once(' ').unwrap_or((file, ""));
            let written = desk.read(&format!("out/{name}"));
            let now = columns(written.lines().next().unwrap());
            assert!(
                header.is_empty() || now.starts_with(&columns(header)),
                "{command}: {name} had {header}, not {now:?}"
            );
        }
    }
}
