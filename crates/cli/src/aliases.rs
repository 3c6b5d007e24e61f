//! Stand-ins, in a record, for the participants whom a `--where` names. Only the table itself says who each is.

use import::codebook::{Codebook, Entry, Role};
use import::{Findings, Grid};
use induction::names::squash;
use workbench::record::Input;

const PREFIX: &str = "person-";
const YES_OR_NO: [&str; 7] = ["", "0", "1", "true", "false", "yes", "no"];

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

/// Each value of a filter that could name someone, with its stand-in: any but a condition, a label or a plain yes or no.
pub fn of_participants(codebook: &Codebook, findings: &Findings, grid: &Grid) -> Vec<(String, String)> {
    let mut aliases = Vec::new();
    for entry in &codebook.entries {
        let (Entry::Where(header, name) | Entry::WhereNot(header, name)) = entry else { continue };
        let mut columns = findings.columns.iter().filter(|column| matches!(column.role, Role::Condition | Role::Label));
        let is_of_the_design = columns.any(|column| squash(&column.name) == squash(header)) && !name.contains('@');
        if !is_of_the_design && !YES_OR_NO.contains(&squash(name).as_str()) {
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
