//! How long the reader takes over each line of a file: `cargo bench -p induction --bench sentences [FILE]`.

use std::time::Instant;

use induction::text::WordClasses;

fn main() -> std::io::Result<()> {
    let text = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(path) => std::fs::read_to_string(path)?,
        None => include_str!("../crates/induction/tests/fixtures/sentences.txt").to_owned(),
    };
    let start = Instant::now();
    let classes = WordClasses::bundled();
    println!("loading the word classes: {:?}", start.elapsed());
    let mut times = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let typed =
            [" = ", " ? ", " ! "].iter().find_map(|sign| line.rsplit_once(sign)).map_or(line, |(typed, _)| typed);
        let start = Instant::now();
        std::hint::black_box(classes.hear(typed, &[]));
        times.push((start.elapsed(), typed));
    }
    times.sort();
    if let Some((longest, typed)) = times.last() {
        println!("{} sentences: median {:?}, longest {longest:?} ({typed})", times.len(), times[times.len() / 2].0);
    }
    Ok(())
}
