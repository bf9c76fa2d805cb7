//! The `[Name "value"]` lines that Oware Game Notation and PGN begin with.

use std::collections::HashSet;

use super::{Record, Replay, scan};
use crate::base::player::Player;
use crate::base::state::Outcome;
use crate::base::text::printable;
use crate::game::library;
use crate::game::variant::parse_settings;

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
pub const UNKNOWN: &str = "?";
pub const RESULT: &str = "Result";
/// What `.bao` calls it.
pub const WINNER: &str = "winner";
/// The tags that come before the players.
const OCCASION: [&str; 4] = ["Event", "Site", "Date", "Round"];
const RESULTS: [(&str, Outcome); 4] = [
    ("1-0", Outcome::Won(Player::South)),
    ("0-1", Outcome::Won(Player::North)),
    ("1/2-1/2", Outcome::Draw),
    ("½-½", Outcome::Draw),
];

impl Record {
    /// The result that the players gave, which they may have come to by resigning or by agreement.
    pub fn stated_result(&self) -> Option<Outcome> {
        let winner = |name: &str| Player::BOTH.into_iter().find(|it| it.word().eq_ignore_ascii_case(name));
        self.tag(RESULT).and_then(result).or_else(|| self.tag(WINNER).and_then(winner).map(Outcome::Won))
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

/// `1-0`, `0-1` or `1/2-1/2`.
pub fn result(text: &str) -> Option<Outcome> {
    let text = scan::fields(text).join("-");
    RESULTS.iter().find(|(written, _)| *written == text).map(|&(_, outcome)| outcome)
}

pub fn result_text(outcome: Option<Outcome>) -> &'static str {
    RESULTS.iter().find(|&&(_, it)| Some(it) == outcome).map_or("*", |(written, _)| written)
}

/// The name and the value of the tag that `text` begins with, and its length.
pub fn read(text: &str) -> Option<(&str, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let name = inside.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next()?;
    let mut chars = inside[name.len()..].trim_start().chars();
    let open = chars.next().filter(|c| QUOTES.contains(c) && !name.is_empty())?;
    let end = |after: &str| Some(text.len() - after.trim_start().strip_prefix(']')?.len());
    let ends_line =
        |&end: &usize| text[end..].trim_start_matches([' ', '\t']).starts_with('\n') || end == text.len();
    let mut value = String::new();
    loop {
        match (chars.next()?, chars.as_str()) {
            // Aualé takes a backslash that ends a value for itself.
            ('\\', rest) if rest.strip_prefix('"').and_then(end).filter(ends_line).is_some() => {
                value.push('\\')
            }
            ('\\', rest) if rest.starts_with(['"', '\\']) => value.extend(chars.next()),
            (c, rest) if c == '"' || open != '"' && QUOTES.contains(&c) => {
                return Some((name, value.trim().replace('\n', " "), end(rest)?));
            }
            (c, _) => value.push(c),
        }
    }
}

/// Takes a tag that has no meaning of its own in the notation, or names one of the `seats`.
/// A later one of the same name is left for [`keep_last`].
pub fn take(record: &mut Record, game: &str, seats: [&str; 2], name: &str, value: &str) {
    let seat = seats.iter().position(|seat| seat.eq_ignore_ascii_case(name));
    let options = name.eq_ignore_ascii_case("options").then(|| options(game, value)).flatten();
    match (seat, options) {
        _ if matches!(value, "" | UNKNOWN) || value == "*" && name.eq_ignore_ascii_case(RESULT) => {}
        (Some(seat), _) => record.players[seat] = Some(value.to_owned()),
        (_, Some(options)) => record.options = options,
        _ => record.tags.push((name.to_owned(), value.to_owned())),
    }
}

/// Of tags with one name, the last counts.
pub fn keep_last(record: &mut Record) {
    let mut seen = HashSet::new();
    record.tags.reverse();
    record.tags.retain(|(name, _)| seen.insert(name.clone()));
    record.tags.reverse();
}

/// An `Options` tag is ours only if it sets options or parameters of the game, which need not be compiled to tell.
fn options(game: &str, value: &str) -> Option<Vec<(String, String)>> {
    let (pairs, rules) = (parse_settings(value).ok()?, library::find(game, None).ok()?.source.text);
    let declares = |kind: &str, name: &str| rules.contains(&format!("\n{kind} {} ", name.to_lowercase()));
    let is_option = |(name, _): &(String, String)| declares("option", name) || declares("parameter", name);
    (!pairs.is_empty() && pairs.iter().all(is_option)).then_some(pairs)
}

/// The tags of a game, from the occasion on. `result` takes the place of the record's own, if it is not `*`.
pub fn write(replay: &Replay, seats: [&str; 2], result: &str, fen: Option<String>) -> String {
    let (record, variant) = (&replay.record, replay.start.variant());
    let mut own: Vec<&(String, String)> = record.tags.iter().collect();
    let mut pull = |name: &str, is_wanted: &dyn Fn(&str) -> bool| {
        let at =
            own.iter().position(|(known, value)| known.eq_ignore_ascii_case(name) && is_wanted(value))?;
        Some(own.remove(at).1.as_str())
    };
    let mut text: String = OCCASION.iter().map(|name| line(name, pull(name, &|_| true))).collect();
    text.extend(seats.iter().zip(&record.players).map(|(seat, player)| line(seat, player.as_deref())));
    text += &line(RESULT, pull(RESULT, &|own| result == "*" || own == result).or(Some(result)));
    text.extend(fen.map(|fen| line("FEN", Some(&fen))));
    let label = variant.label();
    let changes = label.split_once(':').map(|(_, changes)| changes);
    text.extend(changes.map(|changes| line("Options", Some(changes))));

    // A name that has come before, or that would be taken for one of ours, gets a number.
    let mut taken: HashSet<String> = OCCASION
        .iter()
        .chain(&seats)
        .chain(&[RESULT, "Variant", "FEN"])
        .map(|name| name.to_lowercase())
        .collect();
    for (place, (name, value)) in (2..).zip(own) {
        let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !c.is_alphabetic(), "_");
        let is_ours = |name: &str| {
            name.is_empty()
                || name.eq_ignore_ascii_case("options")
                    && (changes.is_some() || options(variant.name(), value).is_some())
        };
        while is_ours(&name) || !taken.insert(name.to_lowercase()) {
            name += &format!("_{place}");
        }
        text += &line(&name, Some(value));
    }
    text
}

pub fn line(name: &str, value: Option<&str>) -> String {
    let value = printable(value.unwrap_or(UNKNOWN)).replace('\\', "\\\\");
    // Aualé ends a value at any quote that a bracket follows, even if it is escaped.
    let quote = |part: &str| if part.trim_start().starts_with(']') { "”" } else { "\\\"" };
    let parts =
        value.split('"').enumerate().flat_map(|(at, part)| [if at > 0 { quote(part) } else { "" }, part]);
    format!("[{name} \"{}\"]\n", parts.collect::<String>())
}
