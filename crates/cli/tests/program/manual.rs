//! The README and the manual: every `sesamoid` line in a `sh` block works as printed, and every link leads somewhere.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use crate::support::{Desk, in_project};

fn pages() -> impl Iterator<Item = PathBuf> {
    let files =
        std::fs::read_dir(in_project("docs")).expect("there is a manual").map_while(Result::ok).map(|file| file.path());
    files.filter(|path| path.extension().is_some_and(|found| found == "md")).chain([in_project("README.md")])
}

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
    let mut count = 0;
    for page in pages() {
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

#[test]
fn every_link_to_a_file_or_a_heading_leads_to_one() {
    let anchor = |heading: &str| heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    let mut count = 0;
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", page.display());
            let has_heading = || std::fs::read_to_string(&target).unwrap().lines().any(|line| anchor(line) == heading);
            assert!(heading.is_empty() || has_heading(), "{} links to {link}", page.display());
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} links were found");
}
