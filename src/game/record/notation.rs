//! Which notation a text is in, and which one a file's name asks for.

use std::path::Path;

use super::{bao, has_extension, native, toguz};
use crate::base::limits;
use crate::base::loader::Loader;
use crate::game::variant::Variant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Our own record.
    Toml,
    /// Oware Game Notation. Engine lines and field notes are read along with it.
    #[default]
    Ogn,
    /// Toguz Kumalak's PGN. A score sheet is read as one that has no tags.
    Pgn,
    Sheet,
    Bao,
}

impl Notation {
    /// The name counts only where the text leaves it open.
    pub fn of_text(path: &Path, text: &str) -> Notation {
        match () {
            () if native::begins(text) => Notation::Toml,
            () if bao::begins(text) => Notation::Bao,
            () if toguz::begins(text) => Notation::Pgn,
            () if has_extension(path, "toml") && !begins_with_tag(text) => Notation::Toml,
            () if has_extension(path, "bao") && !begins_with_tag(text) => Notation::Bao,
            () => Notation::Ogn,
        }
    }

    pub fn for_saving(path: &Path, variant: &Variant) -> Notation {
        match () {
            () if has_extension(path, "ogn") => Notation::Ogn,
            () if has_extension(path, "pgn") => Notation::Pgn,
            () if has_extension(path, "bao") => Notation::Bao,
            () if has_extension(path, "txt") && is_library_game(variant, toguz::GAME) => Notation::Sheet,
            () => Notation::Toml,
        }
    }
}

/// Whether a file holds saved games, and not rules or a study. It may still have mistakes.
pub fn is_file_of_games(path: &Path, loader: &dyn Loader) -> bool {
    // A pipe can be read only once.
    let can_look = !has_extension(path, "mancala") && loader.is_file(path) && !loader.is_stream(path);
    ["ogn", "pgn", "bao"].iter().any(|extension| has_extension(path, extension))
        || can_look && loader.read(path, limits::RECORD_BYTES).is_ok_and(|text| holds_games(path, &text))
}

fn holds_games(path: &Path, text: &str) -> bool {
    let is_version =
        |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("record"));
    let is_engine_line = |line: &str| {
        line.starts_with("position ")
            || line.split(' ').next().is_some_and(|fen| fen.matches('-').count() == 14)
    };
    match Notation::of_text(path, text) {
        Notation::Toml => text.lines().any(is_version),
        Notation::Ogn => begins_with_tag(text) || is_engine_line(first_line(text)),
        Notation::Pgn | Notation::Sheet | Notation::Bao => true,
    }
}

/// Players' notations have no way to name any other rules.
pub(super) fn is_library_game(variant: &Variant, name: &str) -> bool {
    variant.path().is_none() && !variant.is_earlier() && variant.name() == name
}

/// The first that is neither empty nor a comment.
pub(super) fn first_line(text: &str) -> &str {
    text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(['#', '%'])).unwrap_or("")
}

fn begins_with_tag(text: &str) -> bool {
    super::tags::read(first_line(text)).is_some()
}
