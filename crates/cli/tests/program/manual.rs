//! Every `sesamoid` line in a `sh` block of the README and the manual works as printed.

use std::io::{BufRead, BufReader, Read, Write};

use crate::support::{Desk, in_project};

fn examples(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.flat_map(str::lines).filter(|line| line.starts_with("sesamoid "))
}

/// Starts the server on a free port in place of the example's, asks for its health, and stops it with Ctrl-C.
fn serves(desk: &Desk, line: &str) {
    let mut words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "#").collect();
    if let Some(at) = words.iter().position(|&word| word == "--port") {
        words.drain(at..at + 2);
    }
    let mut server = desk.start(&format!("{} --port 0", words.join(" ")));
    let mut greeting = String::new();
    BufReader::new(server.0.stdout.as_mut().expect("the output is piped"))
        .read_line(&mut greeting)
        .expect("it is text");
    let address = greeting.split('/').nth(2).unwrap_or_else(|| panic!("{line} printed no address")).trim();
    let mut connection = std::net::TcpStream::connect(address).expect("the server listens");
    let mut reply = String::new();
    write!(connection, "GET /api/v1/health HTTP/1.0\r\nHost: {address}\r\n\r\n").expect("the server reads");
    connection.read_to_string(&mut reply).expect("the server replies");
    assert!(reply.contains(" 200 OK"), "{line}: {reply}");
    assert_eq!(server.interrupt(), Some(0), "{line}");
}

#[test]
fn every_example_runs() {
    let manual = std::fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        manual.filter(|path| path.extension().is_some_and(|found| found == "md")).chain([in_project("README.md")])
    {
        let desk = Desk::new();
        for line in examples(&std::fs::read_to_string(page).unwrap()) {
            if line.starts_with("sesamoid serve") {
                serves(&desk, line);
            } else {
                desk.run(0, line);
            }
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} examples were found");
}
