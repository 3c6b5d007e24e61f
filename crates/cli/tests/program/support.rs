use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_sesamoid");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A user's folder, with copies of the templates and a cache of its own.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().expect("a temporary folder can be made"));
        for template in std::fs::read_dir(in_project("public/templates")).expect("the templates exist").flatten() {
            std::fs::copy(template.path(), desk.0.path().join(template.file_name())).expect("a template can be copied");
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), content).expect("the folder is writable");
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("the file was written")
    }

    /// A shell's command line, in which `sesamoid` is the program under test.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("sesamoid() {{ exec \"$0\" \"$@\"; }}\n{line}"), PROGRAM])
            .current_dir(self.0.path());
        command.env("SESAMOID_CACHE", self.path("cache")).env_remove("OPENAI_API_KEY").stdin(Stdio::null());
        command
    }

    /// Starts the program with pipes for its input and output.
    pub fn start(&self, line: &str) -> Started {
        Started(
            self.command(line)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("sh starts"),
        )
    }

    /// Runs a line, and checks its exit status.
    #[track_caller]
    pub fn run(&self, status: i32, line: &str) -> Printed {
        let output = self.command(line).output().expect("sh starts");
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).expect("the output is UTF-8"));
        assert_eq!(output.status.code(), Some(status), "{line}\n{err}");
        Printed { out, err }
    }

    /// Checks that a line prints no result, and ends with this status and a short message that has this phrase.
    #[track_caller]
    pub fn refuses(&self, status: i32, line: &str, phrase: &str) {
        let Printed { out, err } = self.run(status, line);
        assert!(out.is_empty() && err.contains(phrase) && err.len() < 700, "{line}\n{out}\n{err}");
    }
}

/// A running program, which is killed when this is dropped.
pub struct Started(pub Child);

impl Started {
    /// Sends Ctrl-C, and gives the exit status.
    pub fn interrupt(&mut self) -> Option<i32> {
        Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]).status().expect("sh starts");
        let _still_open = self.0.stdin.take();
        self.0.wait().expect("the program was started").code()
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

pub struct Printed {
    pub out: String,
    pub err: String,
}

pub type Row = BTreeMap<String, String>;

pub fn rows(table: &str) -> Vec<Row> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().collect::<Result<_, _>>().expect("the table is CSV")
}

impl Printed {
    pub fn column(&self, name: &str) -> Vec<String> {
        rows(&self.out).iter().map(|row| row[name].clone()).collect()
    }
}

#[track_caller]
pub fn assert_near(cell: &str, expected: f64, tolerance: f64) {
    assert!(
        cell.parse().is_ok_and(|actual: f64| (actual - expected).abs() <= tolerance),
        "\"{cell}\" is not {expected}"
    );
}
