//! A record together with the game that its moves lead to.

use std::path::Path;

use super::notation::Notation;
use super::turn::Taken;
use super::{NotedBoard, NotedMove, Played, Record, bao, native, ogn, tags, toguz};
use crate::base::error::Error;
use crate::base::limits;
use crate::base::loader::{Loader, NoFiles};
use crate::base::source::Span;
use crate::base::state::Outcome;
use crate::base::text::{plural, quoted};
use crate::game::play::{Game, Move, Setup};
use crate::game::variant::Variant;

/// A game with its record: one that was [read](Record::replay), or a [new](Replay::new) one.
/// It can be played on, and written down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// What is said of the game. Its moves may go on past those that could be played.
    pub record: Record,
    /// The game before the first move.
    pub start: Game,
    /// The moves that were played.
    pub moves: Vec<Move>,
    /// The game after them.
    pub end: Game,
    /// Where the record and the rules disagree.
    pub warnings: Vec<RecordWarning>,
    /// Why the record's next move could not be played.
    pub illegal: Option<Error>,
}

/// A way in which a record and its rules disagree, though it can still be replayed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains it and its fields")]
pub enum RecordWarning {
    #[error("the record sets {}, which these rules lack", quoted(name))]
    UnknownSetting { name: String },
    #[error(
        "the library has been corrected since this game was saved; it is replayed by {} in the earlier \
         edition ({edition}) that it was played by",
        quoted(variant)
    )]
    EarlierEdition { variant: String, edition: String },
    #[error(
        "the rules have changed since this game was saved; it is replayed by {} as it is now",
        quoted(variant)
    )]
    RulesChanged { variant: String },
    #[error("the game ended with move {last}; the record has {}", plural(*more, "more move"))]
    PlayedOn { last: usize, more: usize },
    #[error("move {number}, {}: {cause}", quoted(name))]
    MoveDiffers { number: usize, name: String, cause: String },
    #[error("{}{turn}: {cause}", line.map(|line| format!("line {line}, ")).unwrap_or_default())]
    TurnDiffers { line: Option<usize>, turn: String, cause: String },
    #[error("at the end, {cause}")]
    EndDiffers { cause: String },
}

/// Why a game cannot be written down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Oware Game Notation has no place for the game's rules or its start.
    #[error("an .ogn file holds only the library's Oware, with no limit of rounds; save this game as .toml")]
    NotOware,
    /// Nor has PGN.
    #[error(
        "a .pgn file holds only the library's Toguz Kumalak, with no limit of rounds; save this game as .toml"
    )]
    NotToguzKumalak,
    /// Nor has a score sheet.
    #[error(
        "a score sheet holds only a game from the usual start by the usual rules; save this one as .pgn or .toml"
    )]
    NotForSheet,
    /// Nor has a `.bao` file.
    #[error(
        "a .bao file holds only the library's Bao, from the start of a turn, with no limit of rounds and no \
         option but `takasia` and `small-house`; save this game as .toml"
    )]
    NotBao,
    /// The text would be too long to be read again.
    #[error("the record would be larger than the limit of {} KiB", limits::RECORD_BYTES / 1024)]
    TooLarge,
}

impl Record {
    /// Plays the moves as far as they are legal, and checks the game against all that was noted.
    ///
    /// # Errors
    /// If the record has a [mistake](Record::mistake), or its starting position does not fit the variant.
    /// An illegal move is in [`Replay::illegal`].
    pub fn replay(&self, variant: &Variant) -> Result<Replay, Error> {
        self.mistake().map_or(Ok(()), Err)?;
        let (replay, fault) = self.play_from(Game::start(variant, &self.setup)?);
        Ok(Replay { illegal: fault.map(|(error, at)| self.locate(error, at)), ..replay })
    }

    /// An illegal move is given apart, with its place. To show it there takes a copy of the whole text.
    pub(super) fn play_from(&self, start: Game) -> (Replay, Option<(Error, Span)>) {
        let mut replay = Replay { record: self.clone(), ..Replay::at(start) };
        let (mut rest, mut fault) = (std::mem::take(&mut replay.record.moves).into_iter(), None);
        while let Some(noted) = rest.as_slice().first() {
            if self.plays_on && replay.end.outcome().is_some() {
                replay.warnings.push(RecordWarning::PlayedOn { last: replay.moves.len(), more: rest.len() });
                break;
            }
            if let Err(error) = replay.follow(noted) {
                fault = Some((error, noted.span));
                replay.end = replay.played_again();
                break;
            }
            rest.next();
        }
        if rest.len() == 0 {
            let mismatch = self.mismatch_at_end(&replay.start, &replay.end);
            replay.warnings.extend(mismatch.map(|cause| RecordWarning::EndDiffers { cause }));
        }
        replay.record.moves.extend(rest);
        (replay, fault)
    }

    /// The record with each choice within a turn as a move of its own, as far as its own rules can play it.
    pub(crate) fn spelt_out(&self) -> Record {
        let replay = || self.replay(&self.load_variant(&NoFiles).ok()?.0).ok();
        (self.notation == Notation::Bao).then(replay).flatten().map_or_else(|| self.clone(), |it| it.record)
    }

    /// Keeps only the first moves, and forgets what was said of the game's end.
    pub fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        (self.result, self.score, self.last) = (None, None, None);
        self.tags
            .retain(|(name, _)| ![tags::RESULT, tags::WINNER].iter().any(|it| it.eq_ignore_ascii_case(name)));
    }

    /// How a game that has had all the moves differs from what is said of its end.
    pub(crate) fn mismatch_at_end(&self, start: &Game, game: &Game) -> Option<String> {
        let board = game.board();
        // Players who stop early settle the result, and share out the seeds, as they please.
        let stated =
            self.stated_result().filter(|_| game.outcome().is_some_and(|it| it != Outcome::Unfinished));
        let result = self.result.into_iter().chain(stated).find(|&result| game.outcome() != Some(result));
        let result = result.map(|result| {
            let found = game.outcome().map_or("the game is not over".to_owned(), |outcome| {
                format!("the result is `{}`", outcome.word())
            });
            format!("{found}, but `{}` is noted", result.word())
        });
        let is_wrong = |&score: &[u32; 2]| score != board.stores && Some(score) != standing(start, game);
        let score = self.score.filter(|_| game.outcome().is_some()).filter(is_wrong).map(NotedBoard::score);
        let damage = self.damage.as_ref().map(|damage| damage.message.clone());
        damage
            .or(result)
            .or_else(|| self.last.iter().chain(&score).find_map(|noted| noted.mismatch(&board, game)))
    }
}

/// The stores of a finished game before its last seeds were handed out, which is how Aualé scores a win.
fn standing(start: &Game, end: &Game) -> Option<[u32; 2]> {
    let (&last, earlier) = end.moves().split_last()?;
    Played::play(&mut start.after(earlier), last).ok()?.standing
}

impl Replay {
    /// Starts a game whose moves are to be recorded.
    ///
    /// # Errors
    /// If the starting position does not fit the variant.
    pub fn new(variant: &Variant, setup: &Setup) -> Result<Replay, Error> {
        Game::start(variant, setup).map(Replay::at)
    }

    fn at(start: Game) -> Replay {
        let record = Record { setup: start.setup().clone(), ..Record::default() };
        let (moves, warnings) = Default::default();
        Replay { record, end: start.clone(), start, moves, warnings, illegal: None }
    }

    /// The game after its moves, without the part of a turn that proved illegal.
    fn played_again(&self) -> Game {
        self.start.after(&self.moves)
    }

    /// Plays and records what was noted as one move, and warns of whatever the game does not bear out.
    fn follow(&mut self, noted: &NotedMove) -> Result<(), Error> {
        let Some(turn) = &noted.turn else {
            let choice = self.end.find_move(&noted.name)?;
            let played = noted.play(&mut self.end, choice)?;
            self.moves.push(choice);
            self.record.moves.push(noted.clone());
            let (number, mismatch) = (self.moves.len(), noted.mismatch(&played, &self.end));
            let name = || noted.name.clone();
            self.warnings.extend(mismatch.map(|cause| RecordWarning::MoveDiffers {
                number,
                name: name(),
                cause,
            }));
            return Ok(());
        };
        let illegal = |cause| Error::IllegalTurn { turn: turn.cited(), cause };
        let Taken { moves, mismatch } = turn.play(&noted.name, &mut self.end).map_err(illegal)?;
        for (choice, name) in moves {
            self.moves.push(choice);
            self.record.moves.push(NotedMove { span: noted.span, ..NotedMove::new(name) });
        }
        if let Some(last) = self.record.moves.last_mut() {
            last.comment.clone_from(&noted.comment);
        }
        if let Some(cause) = mismatch {
            let line = self.record.line_of(noted.span.start);
            self.warnings.push(RecordWarning::TurnDiffers { line, turn: turn.cited(), cause });
            self.record.omitted = Some("a mark that the play does not bear out");
        }
        Ok(())
    }

    /// Plays a move and records it, in place of anything that the record had from here on.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn play(&mut self, choice: Move) -> Result<(), Error> {
        let name = self.end.name_of(choice);
        self.end.play(choice)?;
        self.record.truncate(self.moves.len());
        self.moves.push(choice);
        self.record.moves.push(NotedMove::new(name));
        self.illegal = None;
        Ok(())
    }

    /// The text for a file at `path`: a players' notation if that ends in `.ogn`, `.pgn` or `.bao`, a score
    /// sheet for Toguz Kumalak in `.txt`, and else our own record. See also [`Replay::left_out`].
    /// Nothing is written. The loader only tells the way from there to the file of the rules.
    ///
    /// # Errors
    /// If the notation cannot hold the game, or the text would be too long.
    pub fn to_text(&self, path: impl AsRef<Path>, loader: &dyn Loader) -> Result<String, WriteError> {
        let text = self.heading(path.as_ref()) + &self.write(path.as_ref(), loader, false)?;
        if text.len() > limits::RECORD_BYTES { Err(WriteError::TooLarge) } else { Ok(text) }
    }

    /// The same for a file of many games, with how many it holds: the first ones, as far as they fit.
    ///
    /// # Errors
    /// If the notation cannot hold a game, or none fits.
    pub fn many_to_text(
        games: impl IntoIterator<Item = Replay>,
        path: impl AsRef<Path>,
        loader: &dyn Loader,
    ) -> Result<(String, usize), WriteError> {
        let (mut text, mut count) = (String::new(), 0);
        for game in games {
            let heading = if count == 0 { game.heading(path.as_ref()) } else { String::new() };
            let more = heading + &game.write(path.as_ref(), loader, true)?;
            if text.len() + more.len() > limits::RECORD_BYTES {
                break;
            }
            (text, count) = (text + &more, count + 1);
        }
        if count == 0 { Err(WriteError::TooLarge) } else { Ok((text, count)) }
    }

    /// What the notation for `path` has no place for, though it can hold the game. The seed, and counts that
    /// were noted along the way, are not listed.
    pub fn left_out(&self, path: impl AsRef<Path>) -> Vec<&'static str> {
        let record = &self.record;
        match Notation::for_saving(path.as_ref(), self.start.variant()) {
            Notation::Sheet => [
                (record.players.iter().any(Option::is_some), "the players"),
                (!record.tags.is_empty(), "tags"),
                (record.moves.iter().any(|noted| noted.comment.is_some()), "comments"),
                (record.score.is_some(), "a score"),
            ]
            .into_iter()
            .filter_map(|(has, what)| has.then_some(what))
            .collect(),
            Notation::Bao => bao::left_out(self).into_iter().chain(record.score.map(|_| "a score")).collect(),
            Notation::Pgn => Vec::from_iter(record.score.map(|_| "a score")),
            Notation::Toml | Notation::Ogn => Vec::new(),
        }
    }

    fn heading(&self, path: &Path) -> String {
        let is_toml = Notation::for_saving(path, self.start.variant()) == Notation::Toml;
        if is_toml { native::heading() } else { String::new() }
    }

    fn write(&self, path: &Path, loader: &dyn Loader, is_one_of_many: bool) -> Result<String, WriteError> {
        let variant = self.start.variant();
        let text = match Notation::for_saving(path, variant) {
            Notation::Toml => {
                let rules = variant.path().map(|rules| relative_path(path, rules, loader));
                return Ok(native::write(self, rules, is_one_of_many));
            }
            Notation::Ogn => ogn::write(self).ok_or(WriteError::NotOware),
            Notation::Pgn => toguz::write_pgn(self).ok_or(WriteError::NotToguzKumalak),
            Notation::Sheet => toguz::write_sheet(self).ok_or(WriteError::NotForSheet),
            Notation::Bao => bao::write(self).ok_or(WriteError::NotBao),
        };
        Ok(text? + if is_one_of_many { "\n" } else { "" })
    }
}

/// The way from a record to its rules, so that the two can be moved or sent together.
fn relative_path(record: &Path, rules: &Path, loader: &dyn Loader) -> String {
    let folder = record.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let rules = loader.canonical(rules);
    let way = pathdiff::diff_paths(&rules, loader.canonical(folder)).unwrap_or(rules);
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
