//! Text as people save and type it, and words for messages.

use std::io::Read;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::source::Source;

/// Why a text file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// It is missing, or the system refused.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The path names a folder.
    #[error("it is a folder, not a file")]
    Folder,
    /// It has more bytes than this limit.
    #[error("it is larger than the limit of {} KiB", .0 / 1024)]
    TooLarge(usize),
    /// Its bytes are not text.
    #[error("line {line}, column {column} is not UTF-8 text; save the file as plain text in UTF-8")]
    Encoding {
        /// The line of the first bad byte, from 1.
        line: usize,
        /// Its column, in characters from 1.
        column: usize,
    },
}

/// The cleaned text of at most `limit` bytes: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(input: impl Read, limit: usize) -> Result<String, Unreadable> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(Unreadable::TooLarge(limit));
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let text = clean(&text);
    if is_damaged && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let source = Source::new("", text);
        return Err(Unreadable::Encoding { line: source.line_of(at), column: source.column_of(at) });
    }
    Ok(text)
}

/// One spelling for line ends and accents, and no byte-order mark.
pub fn clean(text: &str) -> String {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let text = if is_nfc(&text) { text } else { text.nfc().collect() };
    let chars = text.trim_end_matches('\u{1A}').chars().filter(|&c| c != '\u{FEFF}');
    chars.map(|c| if matches!(c, '\r' | '\u{2028}' | '\u{2029}') { '\n' } else { c }).collect()
}

/// Whether a terminal would act on a character instead of showing it: a control or a change of direction.
pub fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text from outside, made safe to print.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if is_steering(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// Text from outside, made safe and short, between backticks.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    format!("`{}{}`", printable(&short), if short.len() < text.len() { "…" } else { "" })
}

/// The candidates that `word` could be a misspelling of, nearest first.
pub fn near<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let length = word.chars().count();
    if length > 60 {
        return Vec::new();
    }
    let mut found: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= 1 + length / 5)
        .map(|candidate| (strsim::damerau_levenshtein(word, candidate), candidate))
        .filter(|&(slips, _)| slips < length && slips <= 1 + length / 5)
        .collect();
    found.sort_unstable();
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A guess at what `word` was meant to be, or else the whole list, introduced by `plural`.
pub fn suggest<'a>(word: &str, plural: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match near(word, known.iter().copied()).first() {
        Some(guess) => format!("did you mean `{guess}`?"),
        None if known.is_empty() => format!("there are no {plural}"),
        None => format!("the {plural} are {}", list(known.iter().map(|word| quoted(word)), "and")),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// With its first letter as a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 seed`, `1,200 seeds`.
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1,200,000`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
