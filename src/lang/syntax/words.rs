//! Splits a line into words, forgiving the ways in which people type them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::base::diagnostic::{Checked, Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::text::{is_steering, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A word or sign that the grammar spells out.
    Known,
    Name,
    Number,
    Text,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub span: Span,
    /// Whether it stands for itself here, and is no part of a wording.
    pub is_kept: bool,
}

impl Token {
    /// A word, a number or a sign.
    pub fn new(text: &str, span: Span) -> Token {
        let kind = match text.chars().next() {
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => Kind::Number,
            Some(first) if is_letter(first) && !vocabulary().contains(text) => Kind::Name,
            _ => Kind::Known,
        };
        Token { kind, text: text.to_owned(), span, is_kept: false }
    }

    /// The text that some tokens came from. A wording may have changed their order.
    pub fn span_of(tokens: &[Token]) -> Span {
        let spans = tokens.iter().map(|token| token.span);
        spans
            .reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end), ..a })
            .unwrap_or_default()
    }

    /// Whether a wording may be about it.
    pub fn is_free(&self) -> bool {
        self.kind != Kind::Text && !self.is_kept
    }

    /// What the grammar sees.
    pub fn symbol(&self) -> &str {
        match self.kind {
            Kind::Known | Kind::Number => &self.text,
            Kind::Name => "@",
            Kind::Text if self.text.ends_with('?') => "$?",
            Kind::Text => "$",
        }
    }

    pub fn is(&self, word: &str) -> bool {
        self.kind == Kind::Known && self.text == word
    }
}

/// Words that the grammar has gained since files could first be stored. Such a file may have one as a name.
pub const LATER: [&str; 10] =
    ["both", "falls", "left", "nobody", "players", "racing", "right", "rules", "stone", "worth"];

/// Every word of the language that cannot be a name, read from the grammar so that the two cannot drift apart.
pub fn vocabulary() -> &'static BTreeSet<&'static str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("../../../grammar/mancala.pest").lines();
        let rules = lines.filter(|line| !line.starts_with("//"));
        let literals = rules.flat_map(|line| line.split('"').skip(1).step_by(2));
        literals
            .map(str::trim)
            .filter(|word| word.starts_with(char::is_alphabetic) && !LATER.contains(word))
            .collect()
    });
    &WORDS
}

/// The one spelling of a word or name.
pub fn fold(word: &str) -> String {
    let word: String = match word.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => word.to_ascii_lowercase(),
        false => crate::base::text::clean(word).to_lowercase().chars().map(plain).collect(),
    };
    match word.as_str() {
        "anti-clockwise" | "counterclockwise" | "counter-clockwise" => "anticlockwise".to_owned(),
        _ => word,
    }
}

fn plain(c: char) -> char {
    match c {
        '‘' | '’' | 'ʼ' => '\'',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        _ => c,
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{AD}')
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
}

/// The words of `line`, which lies at `at`, up to any comment.
pub fn split(line: &str, at: Span) -> Checked<Vec<Token>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = line.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next().filter(|&c| c != '#') {
        let start = at.start + line.len() - rest.len();
        let span = |length: usize| Span { start, end: start + length, ..at };
        if tokens.len() == limits::LINE_WORDS {
            let message = format!("this line has more than {} words", limits::LINE_WORDS);
            let problem = Diagnostic::error(Code::OverLimit, span(first.len_utf8()), message);
            return Err(problem.help("split it, or name its parts with `define`"));
        }
        let on_board_line = tokens.iter().any(|token| token.is("board"));
        let (kind, text, length) = match first {
            '"' | '“' | '”' | '„' | '«' => quotation(rest, span)?,
            'x' | 'X' | '×'
                if on_board_line && !rest[first.len_utf8()..].starts_with(char::is_alphabetic) =>
            {
                (Kind::Known, "by".to_owned(), first.len_utf8())
            }
            '.' if is_closing(&rest[1..]) => (Kind::Known, ".".to_owned(), 1),
            _ if is_letter(first) => word(rest, on_board_line, span)?,
            _ => sign(rest, first).ok_or_else(|| stray(first, span(first.len_utf8())))?,
        };
        tokens.push(Token { kind, text, span: span(length), is_kept: false });
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok(tokens)
}

fn is_closing(rest: &str) -> bool {
    rest.trim_start_matches(is_blank).chars().next().is_none_or(|c| c == '#')
}

type Piece = (Kind, String, usize);

fn quotation(rest: &str, span: impl Fn(usize) -> Span) -> Checked<Piece> {
    let opening = rest.chars().next().map_or(0, char::len_utf8);
    let inside = &rest[opening..];
    let unescaped = |&(at, _): &(usize, &str)| !inside[..at].ends_with('\\');
    // Curly quotes are plain text between straight ones.
    let straight = inside.match_indices('"').find(unescaped).filter(|_| rest.starts_with('"'));
    let closing = straight.or_else(|| inside.match_indices(['"', '”', '“', '»']).find(unescaped));
    let Some((end, mark)) = closing else {
        return Err(Diagnostic::error(Code::Unbalanced, span(rest.len()), "this text has no closing quote"));
    };
    let text = inside[..end].replace("\\\"", "\"").replace(['‘', '’'], "'").replace(char::is_whitespace, " ");
    let length = opening + end + mark.len();
    match text.chars().find(|&c| is_steering(c)) {
        Some(c) => Err(stray(c, span(length))),
        None => Ok((Kind::Text, text.trim().to_owned(), length)),
    }
}

fn word(rest: &str, on_board_line: bool, span: impl Fn(usize) -> Span) -> Checked<Piece> {
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    if digits > 0 && (on_board_line || !rest[digits..].starts_with(is_letter)) {
        let number = rest[..digits].parse::<i32>().ok().filter(|&number| number <= limits::NUMBER);
        let too_large = || {
            Diagnostic::error(
                Code::OverLimit,
                span(digits),
                format!("numbers may be {} at most", limits::NUMBER),
            )
        };
        return Ok((Kind::Number, number.ok_or_else(too_large)?.to_string(), digits));
    }
    let joins = |at: usize, c: char| {
        let is_possessive = plain(c) == '\'' && rest[..at].ends_with(['s', 'S']);
        is_possessive || matches!(plain(c), '-' | '\'') && rest[at + c.len_utf8()..].starts_with(is_letter)
    };
    let end = rest.char_indices().find(|&(at, c)| !is_letter(c) && !joins(at, c));
    let length = end.map_or(rest.len(), |(at, _)| at);
    let text = fold(&rest[..length]);
    if text.chars().count() > limits::NAME_LETTERS {
        return Err(Diagnostic::error(
            Code::OverLimit,
            span(length),
            format!("a name may have {} letters at most", limits::NAME_LETTERS),
        ));
    }
    let kind = if vocabulary().contains(text.as_str()) { Kind::Known } else { Kind::Name };
    Ok((kind, text, length))
}

fn sign(rest: &str, first: char) -> Option<Piece> {
    let pairs = [
        ("<=", "<="),
        (">=", ">="),
        ("!=", "!="),
        ("==", "="),
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
        ("×", "*"),
    ];
    if let Some((typed, meant)) = pairs.into_iter().find(|(typed, _)| rest.starts_with(typed)) {
        return Some((Kind::Known, meant.to_owned(), typed.len()));
    }
    "=<>+-*/,;:()[]".contains(plain(first)).then(|| (Kind::Known, plain(first).to_string(), first.len_utf8()))
}

fn stray(c: char, span: Span) -> Diagnostic {
    let problem = Diagnostic::error(
        Code::UnexpectedCharacter,
        span,
        format!("the character {} has no meaning here", quoted(&c.to_string())),
    );
    match plain(c) {
        '\'' => problem.help("text goes between double quotes"),
        '.' => problem.help("numbers are whole, and a full stop can only close a line"),
        '\0' => problem.help("this does not look like a text file"),
        _ => problem,
    }
}

pub fn check_parentheses(tokens: &[Token]) -> Checked<()> {
    let mut open: Vec<Span> = Vec::new();
    for token in tokens {
        if token.is("(") {
            open.push(token.span);
        }
        if open.len() > limits::PARENTHESES {
            let message = format!("parentheses may be {} deep at most", limits::PARENTHESES);
            return Err(Diagnostic::error(Code::OverLimit, token.span, message)
                .help("name the inner part with `define`"));
        }
        if token.is(")") && open.pop().is_none() {
            return Err(Diagnostic::error(Code::Unbalanced, token.span, "this `)` closes nothing"));
        }
    }
    open.pop()
        .map_or(Ok(()), |span| Err(Diagnostic::error(Code::Unbalanced, span, "this `(` is never closed")))
}
