//! Many recorded games, each replayed and checked.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::{Record, RecordWarning};
use crate::base::error::Error;
use crate::base::loader::{Loader, NoFiles};
use crate::base::state::Outcome;
use crate::game::play::{Game, Move};
use crate::game::variant::Variant;

/// The games of one file, each played as far as it is legal. Cloning one is cheap.
/// It can stand in a comparison as one of the [samples](crate::analysis::Design::samples).
///
/// ```
/// use jerin_run::game::Collection;
///
/// let club = Collection::parse("club.txt", "1. 76 98\n2. 99 77x\n\n1. 76 61\n")?;
/// assert_eq!(club.games()[0].moves.len(), 4);
/// assert!(club.games()[1].illegal.as_ref().is_some_and(|why| why.starts_with("North's move 1")));
/// # Ok::<(), jerin_run::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    name: String,
    games: Arc<[CheckedGame]>,
}

/// What came of replaying one game of a [`Collection`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckedGame {
    /// The rules, unless they could not be loaded.
    pub variant: Option<Variant>,
    /// Whether it is a whole game from the usual start, and not one from a position or of a few rounds.
    pub has_usual_start: bool,
    /// The moves that could be played.
    pub moves: Vec<Move>,
    /// What they are called.
    pub names: Vec<String>,
    /// How it came out by the rules. `None` if the record stops sooner.
    pub outcome: Option<Outcome>,
    /// The [result that its players gave](Record::stated_result).
    pub stated_result: Option<Outcome>,
    /// Where the record and the rules disagree.
    pub warnings: Vec<RecordWarning>,
    /// Why it cannot be played to the end of its record: an illegal move, or a mistake in its text.
    pub illegal: Option<String>,
    /// The line of that fault, or else the one on which the game begins, if it was read from a text.
    pub line: Option<usize>,
}

impl Collection {
    /// The games in a file.
    ///
    /// # Errors
    /// As for [`Record::read`].
    pub fn read(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Collection, Error> {
        Ok(Collection::new(&path.as_ref().to_string_lossy(), &Record::read(&path, loader)?, loader))
    }

    /// The games in a text, played by the library's rules. Messages and reports call it `name`.
    ///
    /// # Errors
    /// As for [`Record::parse`].
    pub fn parse(name: &str, text: &str) -> Result<Collection, Error> {
        Ok(Collection::new(name, &Record::parse(name, text)?, &NoFiles))
    }

    /// Replays each record by the rules that it names, which are loaded once for all that share them.
    pub fn new(name: &str, records: &[Record], loader: &dyn Loader) -> Collection {
        Collection::with_rules(name, records, &|record| record.load_variant(loader))
    }

    /// The same, with the rules that `load` gives, as [`Record::load_variant_with`] does.
    /// It is asked once for all the records that name the same rules and options.
    pub fn with_rules(name: &str, records: &[Record], load: &Load<'_>) -> Collection {
        let (mut loaded, mut latest) = (HashMap::new(), None);
        let games = records.iter().map(|record| {
            let rules = (&record.variant, &record.file, &record.options, record.fingerprint);
            let rules = loaded.entry(rules).or_insert_with(|| {
                let (variant, warnings) = load(record).map_err(|error| error.to_string())?;
                Ok((variant.fingerprint(), variant, warnings))
            });
            let line = record.line_of(
                record.moves.first().filter(|_| record.is_toml).map_or(record.at, |it| it.span.start),
            );
            let unplayed =
                CheckedGame { line, stated_result: record.stated_result(), ..CheckedGame::default() };
            check(record, rules, &mut latest, &unplayed)
                .unwrap_or_else(|why| CheckedGame { illegal: Some(why), ..unplayed })
        });
        Collection { name: name.to_owned(), games: games.collect() }
    }

    /// What it is called: its file, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its games, in order.
    pub fn games(&self) -> &[CheckedGame] {
        &self.games
    }
}

type Load<'a> = dyn Fn(&Record) -> Result<(Variant, Vec<RecordWarning>), Error> + 'a;

/// `latest` is the start of the game before, with the hash of its rules. To make one takes far longer than
/// to play a game.
fn check(
    record: &Record,
    rules: &Result<(u64, Variant, Vec<RecordWarning>), String>,
    latest: &mut Option<(u64, Game)>,
    unplayed: &CheckedGame,
) -> Result<CheckedGame, String> {
    if let Some(damage) = &record.damage {
        let (illegal, line) = (Some(damage.message.clone()), record.line_of(damage.span.start));
        return Ok(CheckedGame { illegal, line, ..unplayed.clone() });
    }
    let ((hash, variant, warnings), setup) = (rules.as_ref()?, &record.setup);
    let is_same = |(other, start): &(u64, Game)| other == hash && start.setup() == setup;
    let (_, start) = match latest.take().filter(is_same) {
        Some(same) => latest.insert(same),
        None => latest.insert((*hash, Game::start(variant, setup).map_err(|error| error.to_string())?)),
    };
    let (replay, fault) = record.play_from(start.clone());
    Ok(CheckedGame {
        variant: Some(variant.clone()),
        has_usual_start: setup.from.is_none() && setup.rounds.is_none(),
        outcome: replay.end.outcome().filter(|&outcome| outcome != Outcome::Unfinished),
        warnings: [warnings.clone(), replay.warnings].concat(),
        names: replay.record.moves.into_iter().take(replay.moves.len()).map(|noted| noted.name).collect(),
        moves: replay.moves,
        line: fault.as_ref().and_then(|(_, at)| record.line_of(at.start)).or(unplayed.line),
        illegal: fault.map(|(error, _)| error.to_string()),
        stated_result: unplayed.stated_result,
    })
}
