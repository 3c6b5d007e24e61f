//! The stated limits on input. Anything past one is refused before work starts on it.

/// Premises in one argument.
pub const MAX_PREMISES: usize = 500;
/// Characters in one category's name.
pub const MAX_WORD_CHARS: usize = 100;
/// Items in one similarity table, feature table or taxonomy.
pub const MAX_ITEMS: usize = 3_000;
/// Levels of classes above an item.
pub const MAX_TAXONOMY_DEPTH: usize = 32;
/// Bytes in a file that is read whole. The authors' embeddings take about half of this.
pub const MAX_FILE_BYTES: usize = 256_000_000;
/// Bytes in one row of a table.
pub const MAX_ROW_BYTES: usize = 32_000_000;
/// Rows in a table that is read whole.
pub const MAX_ROWS: usize = 2_000_000;
/// Cells in a table that is read whole.
pub const MAX_CELLS: usize = 20_000_000;
/// Cells in one row of a table.
pub const MAX_COLUMNS: usize = 50_000;
/// Columns in a survey's export.
pub const MAX_SURVEY_COLUMNS: usize = 5_000;
/// Generated pairs for each phenomenon.
pub const MAX_PAIR_COUNT: usize = 1_000;
/// Characters in a sentence that an author types over ours.
pub const MAX_SENTENCE_CHARS: usize = 200;
/// Characters in a cover story.
pub const MAX_CONTEXT_CHARS: usize = 1_000;
/// Characters in a prompt template.
pub const MAX_TEMPLATE_CHARS: usize = 10_000;

/// At most `max_chars` of `text`, ending in `…` if it was cut, so that a message never echoes a flood.
pub fn cut(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    text.chars().take(max_chars.saturating_sub(1)).chain(['…']).collect()
}

/// The text with each character spelt out that would command a terminal, spoil an SVG or turn the text after it round.
pub fn plain(text: &str) -> std::borrow::Cow<'_, str> {
    let is_odd = |c: char| match c {
        '\n' | '\r' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    if !text.contains(is_odd) {
        return text.into();
    }
    let mut spelt = String::new();
    for c in text.chars() {
        match c {
            _ if !is_odd(c) => spelt.push(c),
            _ if c.is_whitespace() => spelt.push(' '),
            _ => spelt.extend(c.escape_unicode()),
        }
    }
    spelt.into()
}
