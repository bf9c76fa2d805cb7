//! Turns the ordinary ways of saying a rule into the plain one, by `grammar/wordings.txt`.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::names::Names;
use super::pattern::{Lists, Match, Pattern, Searched, marks};
use super::tree::Rule;
use super::words::{Kind, Token, vocabulary};
use crate::base::diagnostic::{Checked, Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;

/// How many parts of patterns may be tried on a line: some ten times what the longest needs.
const TRIES: usize = 500_000;

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

struct Wording {
    pattern: Pattern,
    meaning: Meaning,
}

enum Meaning {
    Plain(Vec<&'static str>),
    /// Says how to write each of the two.
    Twofold(&'static str),
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| read_wordings(|_| true));
/// Those that also hold in a line that parses. A file in plain words loads sooner for needing no others.
static ALWAYS: LazyLock<Vec<Wording>> = LazyLock::new(|| read_wordings(|arrow| arrow == " ==>"));

fn read_wordings(is_wanted: fn(&str) -> bool) -> Vec<Wording> {
    let (mut lists, mut wordings) = (Lists::new(), Vec::new());
    for line in include_str!("../../../grammar/wordings.txt").lines().filter(|line| !line.starts_with('#')) {
        let arrow =
            [" ==>", " =>", " ?? "].into_iter().find_map(|arrow| Some((arrow, line.split_once(arrow)?)));
        if let Some((arrow, (pattern, rest))) = arrow {
            let plain = Meaning::Plain(rest.split_whitespace().collect());
            let meaning = if arrow == " ?? " { Meaning::Twofold(rest) } else { plain };
            wordings.extend(
                is_wanted(arrow).then(|| Wording { pattern: Pattern::new(pattern, &lists), meaning }),
            );
        } else if let Some((name, words)) = line.split_once(" = ") {
            lists.insert(name, words.split(' ').collect());
        }
    }
    wordings
}

/// The words that only the wordings know.
pub fn ordinary_words() -> &'static BTreeSet<&'static str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let words = WORDINGS.iter().flat_map(|wording| wording.pattern.words()).chain(UNITS).chain(TENS);
        let is_new = |word: &&str| !vocabulary().contains(word) && !Names::stock().declared.contains(*word);
        words.chain(["hundred"]).filter(|word| word.starts_with(char::is_alphabetic)).filter(is_new).collect()
    });
    &WORDS
}

/// `seven`, `twenty`, `twenty-four`.
fn number_word(word: &str) -> Option<usize> {
    let unit = |word: &str| UNITS.iter().position(|unit| *unit == word);
    let tens = |word: &str| TENS.iter().position(|tens| *tens == word).map(|at| 20 + 10 * at);
    match word.split_once('-') {
        Some((first, second)) => Some(tens(first)? + unit(second).filter(|unit| (1..10).contains(unit))?),
        None => unit(word).or(tens(word)),
    }
}

fn is_ordinary(word: &str) -> bool {
    !Names::stock().declared.contains(word) && ordinary_words().contains(word) || number_word(word).is_some()
}

/// A line on its way to plain words. It stands between `^` or `:`, and `$`.
pub struct Draft<'a> {
    /// A value's or a choice's word, and any labels.
    head: Vec<Token>,
    tokens: Vec<Token>,
    names: &'a Names,
}

impl<'a> Draft<'a> {
    pub fn new(rule: Rule, tokens: &[Token], names: &'a Names, locals: &[String]) -> Draft<'a> {
        let (head, body) = tokens.split_at(head_length(rule, tokens).min(tokens.len()));
        let edge =
            |at: Option<&Token>, text| Token::new(text, at.map(|token| token.span).unwrap_or_default());
        let opening = match rule {
            Rule::effect_line => ":",
            Rule::alternative_line => "choice",
            _ => "^",
        };
        let mut tokens = [&[edge(body.first(), opening)], body, &[edge(tokens.last(), "$")]].concat();
        // Whether each open parenthesis holds arguments, whose commas make no list.
        let mut calls = Vec::new();
        for at in 1..tokens.len() - 1 {
            let is = |step: isize, words: &[&str]| {
                let token = at.checked_add_signed(step).and_then(|at| tokens.get(at));
                token.is_some_and(|token| words.iter().any(|word| token.is(word)))
            };
            let token = &tokens[at];
            // The value in `[option] is VALUE`, and not the first word of a comparison.
            let is_value = (is(-2, &["]"]) && is(-1, &["is"])
                || is(-3, &["]"]) && is(-2, &["is"]) && is(-1, &["not"]))
                && !["than", "least", "most", "to", "["].contains(&tokens[at + 1].text.as_str())
                && tokens[at + 1].kind != Kind::Number;
            let is_kept = is_value
                || token.kind == Kind::Name
                    && (names.declared.contains(&token.text) || locals.contains(&token.text))
                || is(-1, &["["])
                || at == 1 && is(0, &["counter"])
                || at == 1 && is(0, &["stone"]) && names.declared.contains(&tokens[2].text)
                || at == 2 && is(-1, &["option", "parameter", "accept"])
                || is(0, &[","]) && calls.last() == Some(&true);
            if is(0, &["("]) {
                calls.push(tokens[at - 1].kind == Kind::Name || is(-1, &["min", "max"]));
            } else if is(0, &[")"]) {
                calls.pop();
            }
            tokens[at].is_kept = is_kept;
        }
        Draft { head: head.to_vec(), tokens, names }
    }

    /// Whether it has a word that only a wording can explain, or an effect's name where holes would stand.
    pub fn has_ordinary_word(&self) -> bool {
        self.tokens.windows(2).filter(|pair| pair[1].kind == Kind::Name).any(|pair| {
            let word = pair[1].text.as_str();
            !pair[1].is_kept && !self.names.borrowed.contains(word) && is_ordinary(word)
                || pair[0].is("and") && self.names.is_effect(word)
        })
    }

    pub fn unknown_words(&self) -> Vec<Span> {
        let names = self.tokens[1..].iter().filter(|token| token.kind == Kind::Name && !token.is_kept);
        let is_known = |word: &str| is_ordinary(word) || Names::stock().declared.contains(word);
        names.filter(|token| !is_known(&token.text)).map(|token| token.span).collect()
    }

    /// Applies the wordings that hold in any line, and says whether one did.
    pub fn mend_what_parses(&mut self) -> Checked<bool> {
        self.apply(ALWAYS.iter())
    }

    pub fn into_plain(mut self) -> Checked<Vec<Token>> {
        self.read_numbers();
        self.apply(WORDINGS.iter())?;
        self.head.extend_from_slice(&self.tokens[1..self.tokens.len() - 1]);
        Ok(self.head)
    }

    fn read_numbers(&mut self) {
        // The number that words have just spelt, which the next may go on with.
        let mut so_far: Option<usize> = None;
        for token in std::mem::take(&mut self.tokens) {
            let word = Some(token.text.as_str()).filter(|_| token.is_free());
            let (longer, alone) = match (so_far, word.and_then(number_word)) {
                (Some(tens), Some(unit @ 1..10)) if tens % 100 >= 20 && tens % 10 == 0 => {
                    (Some(tens + unit), None)
                }
                (Some(hundreds @ 100..), Some(rest)) if hundreds % 100 == 0 => (Some(hundreds + rest), None),
                (Some(unit @ 1..10), None) if word == Some("hundred") => (Some(100 * unit), None),
                (_, number) => (None, number.or((word == Some("hundred")).then_some(100))),
            };
            so_far = longer.or(alone);
            let first = longer.and_then(|_| self.tokens.pop()).map_or(token.span, |first| first.span);
            self.tokens.push(
                so_far.map(|number| Token::new(&number.to_string(), first.to(token.span))).unwrap_or(token),
            );
        }
    }

    fn apply<'w>(&mut self, wordings: impl Iterator<Item = &'w Wording>) -> Checked<bool> {
        let (tries, mut is_changed) = (Cell::new(TRIES), false);
        let marked = |tokens: &[Token]| marks(tokens.iter().map(|token| &*token.text));
        let mut words = marked(&self.tokens);
        for Wording { pattern, meaning, .. } in wordings {
            if !pattern.may_fit(words) {
                continue;
            }
            let mut start = 0;
            while start < self.tokens.len() {
                let line = Searched { tokens: &self.tokens, names: self.names, tries: &tries };
                start += 1;
                let Some(found) = pattern.at(start - 1, &line) else { continue };
                let (focus, span) = (found.focus(), Token::span_of(&self.tokens[found.focus()]));
                let plain = match meaning {
                    Meaning::Plain(words) => self.written_out(words, &found, span),
                    Meaning::Twofold(both) => {
                        return Err(Diagnostic::error(Code::Ambiguous, span, "this could mean two things")
                            .help(*both));
                    }
                };
                if !plain.iter().map(|it| &it.text).eq(self.tokens[focus.clone()].iter().map(|it| &it.text)) {
                    words |= marked(&plain);
                    self.tokens.splice(focus, plain);
                    (start, is_changed) = (0, true);
                }
            }
        }
        if tries.get() == 0 || self.head.len() + self.tokens.len() - 2 > limits::LINE_WORDS {
            let problem = Diagnostic::error(
                Code::OverLimit,
                Token::span_of(&self.tokens),
                "this line is too long to read",
            );
            return Err(problem.help("split it, or name its parts with `define`"));
        }
        Ok(is_changed)
    }

    fn written_out(&self, words: &[&str], found: &Match, span: Span) -> Vec<Token> {
        let new = |text: &str| vec![Token::new(text, span)];
        let each = words.iter().flat_map(|word| {
            let Some((name, step)) = word.strip_prefix('@').map(|rest| rest.split_at(1)) else {
                return new(word);
            };
            let kept = &self.tokens[found.named(name)];
            let digits = kept
                .first()
                .filter(|token| token.kind == Kind::Number)
                .and_then(|it| it.text.parse::<u16>().ok());
            match (step.parse::<i16>(), digits) {
                (Err(_), _) => kept.to_vec(),
                (Ok(step), Some(number)) if let Some(sum) = number.checked_add_signed(step) => {
                    new(&sum.to_string())
                }
                _ => [new("("), kept.to_vec(), new(&step[..1]), new("1"), new(")")].concat(),
            }
        });
        each.collect()
    }
}

fn head_length(rule: Rule, tokens: &[Token]) -> usize {
    let is = |at: usize, word: &str| tokens.get(at).is_some_and(|token| token.is(word));
    let mut at = match rule {
        Rule::statement_line => 0,
        Rule::value_line => tokens.iter().position(|token| token.is(":")).map_or(1, |colon| colon + 1),
        Rule::effect_line => return 0,
        _ => return 1,
    };
    let is_label = |at: usize| is(at, "(") && is(at + 2, ")");
    let is_edit = ["replace", "before", "after", "remove", "ruling"].iter().any(|word| is(at, word));
    at += usize::from(is_edit && is_label(at + 1));
    while is_label(at) {
        at += 3;
    }
    at
}
