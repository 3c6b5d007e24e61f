//! Where `serve` keeps its classes, and what it does when the disk is full.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use crate::support::{Desk, Started, in_project};

const CODES: &str = "/api/v1/classes/69fuapmd/codes";
const KEY: &str = "tufivg3apvnvsaqbt9utg0a86ni0mbvn";
const NEW_CODE: &str = "SES1-003G-001G-742N-BAG2";
/// No file can grow or be written, as on a full disk.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 0;";

struct Served {
    program: Started,
    address: String,
}

impl Served {
    /// As a user who names no folder, after `preparation` in their shell.
    fn start(desk: &Desk, preparation: &str) -> Self {
        let folders = "unset SESAMOID_CACHE; export XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data;";
        let mut program = desk.start(&format!("{folders} {preparation} sesamoid serve --no-models --port 0"));
        let mut greeting = String::new();
        BufReader::new(program.0.stdout.as_mut().expect("it is piped")).read_line(&mut greeting).expect("it is text");
        Self { program, address: greeting.split('/').nth(2).expect("it says where it is").to_owned() }
    }

    fn ask(&self, method: &str, body: &str) -> String {
        let mut connection = TcpStream::connect(&self.address).expect("it listens");
        let head = format!("Host: localhost\r\nX-Class-Key: {KEY}\r\nContent-Type: application/json");
        let request = format!("{method} {CODES} HTTP/1.0\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        connection.write_all(request.as_bytes()).expect("it reads");
        let mut reply = String::new();
        connection.read_to_string(&mut reply).expect("it replies");
        reply
    }

    fn count_codes(&self) -> usize {
        self.ask("GET", "").matches("SES1").count()
    }

    fn hand_in(&self) -> String {
        self.ask("POST", &format!(r#"{{"code": "{NEW_CODE}"}}"#))
    }
}

/// With a class of two codes where release 0.2.0 kept it.
fn desk_with_a_class() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("cache/sesamoid")).expect("the folder is writable");
    let frozen = std::fs::read(in_project("crates/relay/tests/fixtures/classes-v1.sqlite")).expect("it exists");
    desk.write("cache/sesamoid/classes.sqlite", frozen);
    desk
}

#[test]
fn classes_move_to_the_data_folder_and_outlive_the_cache() {
    let desk = desk_with_a_class();
    let mut served = Served::start(&desk, "");
    assert!(served.hand_in().contains(" 200 "));
    assert_eq!(served.program.interrupt(), Some(0));
    assert!(desk.path("data/sesamoid/classes.sqlite").exists() && !desk.path("cache/sesamoid/classes.sqlite").exists());
    std::fs::remove_dir_all(desk.path("cache")).unwrap();
    assert_eq!(Served::start(&desk, "").count_codes(), 3);
}

#[test]
fn on_a_full_disk_it_serves_what_it_has_and_confirms_nothing() {
    let desk = desk_with_a_class();
    // First before the classes have moved, and then after.
    for _ in 0..2 {
        let served = Served::start(&desk, FULL_DISK);
        assert_eq!(served.count_codes(), 2);
        assert!(served.hand_in().contains(" 503 "));
        assert_eq!(served.count_codes(), 2);
        drop(served);
        assert_eq!(Served::start(&desk, "").count_codes(), 2);
    }
}
