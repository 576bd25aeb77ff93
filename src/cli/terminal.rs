//! Messages to stderr and results to stdout. Names come from files, so they may hold anything.

use std::{
    fmt::Display,
    io::{self, Write},
};

use unicode_width::UnicodeWidthStr;

use super::Failure;

/// Spells out the characters that would drive a terminal or reorder its text.
pub fn printable(text: impl Display) -> String {
    let is_active = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spell = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.into() };
    text.to_string().chars().map(spell).collect()
}

/// One line on stderr.
pub fn say(level: &str, message: impl Display) {
    drop(writeln!(io::stderr(), "{level}: {}", printable(message)));
}

/// For a message whose line breaks are its own.
pub fn say_lines(level: &str, message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    drop(writeln!(io::stderr(), "{level}: {}", lines.join("\n")));
}

pub fn print(result: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{}", result.to_string().trim_end()).map_err(Failure::of_stdout)
}

pub fn print_json(json: &serde_json::Value) -> Result<(), Failure> {
    // JSON escapes only the first 32 control characters by itself.
    let spell = |c: char| if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    print(format!("{json:#}").chars().map(spell).collect::<String>())
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(indent: usize, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(printable)).collect();
    // One long cell does not push all the others aside.
    let width = |column: usize| rows.iter().map(|row| row[column].width()).filter(|&n| n <= 48).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded =
            |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2);
        let cells: String = row.iter().zip(widths).map(padded).collect();
        format!("{:indent$}{}\n", "", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// A number as JSON, without the noise digits that widening an `f32` adds.
pub fn number(value: f32) -> serde_json::Value {
    value.to_string().parse().unwrap_or_default()
}
