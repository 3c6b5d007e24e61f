//! Stand-ins, in a record, for the participants whom a `--where` names. Only the table itself says who each is.

use import::codebook::{Codebook, Entry, Role};
use import::{Findings, Grid};
use induction::names::squash;
use workbench::record::Input;

const PREFIX: &str = "person-";

fn digest(text: &str) -> String {
    Input::new(String::new(), text.as_bytes()).sha256
}

/// Made from the whole table, so that nobody without it can try out names.
fn secret_of(grid: &Grid) -> String {
    digest(&grid.texts().collect::<String>())
}

fn alias(secret: &str, name: &str) -> String {
    format!("{PREFIX}{:.16}", digest(&format!("{secret}{}", squash(name))))
}

/// Each participant that the codebook names, with their stand-in.
pub fn of_participants(codebook: &Codebook, findings: &Findings, grid: &Grid) -> Vec<(String, String)> {
    let mut aliases = Vec::new();
    for entry in &codebook.entries {
        let (Entry::Where(header, name) | Entry::WhereNot(header, name)) = entry else { continue };
        let mut columns = findings.columns.iter().filter(|column| column.role == Role::Participant);
        if columns.any(|column| squash(&column.name) == squash(header)) {
            aliases.push((name.clone(), alias(&secret_of(grid), name)));
        }
    }
    aliases
}

/// The codebook with the table's own names in place of any stand-ins.
pub fn resolved(codebook: &Codebook, grid: &Grid) -> Codebook {
    let mut codebook = codebook.clone();
    for entry in &mut codebook.entries {
        let (Entry::Where(_, value) | Entry::WhereNot(_, value)) = entry else { continue };
        if value.starts_with(PREFIX) {
            let secret = secret_of(grid);
            if let Some(name) = grid.texts().find(|text| alias(&secret, text) == *value) {
                name.clone_into(value);
            }
        }
    }
    codebook
}
