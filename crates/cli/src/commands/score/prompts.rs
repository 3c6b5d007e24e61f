//! `score --show-prompts`.

use std::io::Write;
use std::process::ExitCode;

use induction::{Prompt, Question};

use super::reading::Chunk;

/// Prints each row's prompts under a heading. A row that is no argument fails the command, as it would a real run.
pub fn show(
    chunks: impl Iterator<Item = anyhow::Result<Chunk>>,
    prompts: &[(String, Prompt)],
) -> anyhow::Result<ExitCode> {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let (mut row, mut status) = (0, ExitCode::SUCCESS);
    for chunk in chunks {
        for line in chunk?.iter() {
            row += 1;
            let argument = match &line.argument {
                Ok(argument) => argument,
                Err(unread) => {
                    say!("Row {row} would not be sent: {}", unread.reason);
                    status = ExitCode::FAILURE;
                    continue;
                }
            };
            for (label, prompt) in prompts {
                let text = match prompt.ask(argument) {
                    Question::Continuation { context, continuation } => format!("{context}[{continuation}]"),
                    question => question.completion_text(),
                };
                writeln!(out, "# Row {row}, prompt {label}\n{text}\n")?;
            }
        }
    }
    out.flush()?;
    Ok(status)
}
