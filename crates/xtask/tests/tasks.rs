//! Each task's refusals, and the catalogue from start to finish.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a task said, if it failed.
fn refusal(folder: &Path, words: &[&str]) -> Option<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).args(words).current_dir(folder).output().expect("it starts");
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn copy(from: &str, to: PathBuf) {
    fs::create_dir_all(to.parent().expect("it is in a folder")).expect("the folder is writable");
    fs::copy(project().join(from), to).expect("the file is in the project");
}

fn data_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    fs::create_dir(folder.path().join("similarities")).expect("the folder is writable");
    copy("public/templates/run.json", folder.path().join("runs/mine.json"));
    folder
}

#[test]
fn a_catalogue_is_written_and_checked() {
    let data = data_folder();
    let check = || refusal(data.path(), &["catalogue", ".", "--check"]);
    assert!(check().unwrap().contains("catalogue.json"));
    assert_eq!((refusal(data.path(), &["catalogue", "."]), check()), (None, None));
    copy("public/templates/run.json", data.path().join("runs/another.json"));
    assert!(check().unwrap().contains("out of date"));
}

#[test]
fn a_run_that_is_filed_under_a_study_must_ask_whole_parts_of_it() {
    let data = data_folder();
    for file in ["studies/2024.json", "study-runs/2024/smollm2-1.7b-instruct.json"] {
        copy(&format!("public/data/{file}"), data.path().join(file));
    }
    assert_eq!(refusal(data.path(), &["catalogue", "."]), None);
    assert!(fs::read_to_string(data.path().join("catalogue.json")).unwrap().contains("smollm2-1.7b-instruct"));
    copy("public/templates/run.json", data.path().join("study-runs/2024/other.json"));
    assert!(refusal(data.path(), &["catalogue", "."]).unwrap().contains("does not ask what that study asks"));
}

#[test]
fn a_wrong_folder_is_refused_by_name() {
    let (elsewhere, project) = (tempfile::tempdir().unwrap(), project().display().to_string());
    let said = |words: &[&str]| refusal(elsewhere.path(), words).unwrap();
    assert!(said(&["bundle", "."]).contains("--project"));
    assert!(said(&["bundle", ".", "--check", "--project", &project]).contains("osherson_phenomena.csv"));
    assert!(said(&["everyday"]).contains("WORDNET_DIR"));
    assert!(said(&["everyday", ".", "--check"]).contains("pass --project"));
    assert!(said(&["everyday", ".", "--check", "--project", &project]).contains("data.noun"));
    fs::write(elsewhere.path().join("data.noun"), "not a database\n").unwrap();
    assert!(said(&["everyday", ".", "--check", "--project", &project]).contains("not laid out as WordNet"));
}
