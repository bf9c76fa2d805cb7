//! Plays examples and random games, to see which rules fire and whether two readings ever differ.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::base::rng::Rng;
use crate::engine::{Mask, Match, Seeds, with_width};
use crate::game::examples;
use crate::game::play::{Game, Setup};
use crate::game::variant::{Variant, parse_settings};

pub const SEED: u64 = 1;
/// Moves and laps that a search may take. It stops as soon as it has found what it looks for.
const WORK: u64 = 1_500_000;
/// Moves after which the first game is given up. Each later one may go on longer.
const FIRST_GAME_MOVES: u64 = 500;
/// Laps that cost as much as one move of `extra_work`.
const LAPS_A_MOVE: u64 = 8;

/// A file of the variant, and a line of it.
pub type Line = (usize, usize);

/// A stretch of play from one of the file's examples.
#[derive(Clone, Default)]
pub struct ExampleGame {
    settings: Vec<(String, String)>,
    from: Option<String>,
    moves: Vec<String>,
}

impl ExampleGame {
    pub fn all(variant: &Variant) -> Vec<ExampleGame> {
        let mut games = Vec::new();
        for example in variant.examples() {
            let mut game = ExampleGame::default();
            for (key, text) in &example.steps {
                match &*key.text {
                    "with" => game.settings.extend(parse_settings(&text.text).unwrap_or_default()),
                    "from" => {
                        games.push(game.clone());
                        (game.from, game.moves) = (Some(text.text.clone()), Vec::new());
                    }
                    "moves" => game.moves.extend(examples::names(&text.text).map(str::to_owned)),
                    _ => {}
                }
            }
            games.push(game);
        }
        games
    }

    fn start(&self, variant: &Variant) -> Option<Game> {
        Game::start(variant, &Setup { from: self.from.clone(), plain: true, ..Setup::default() }).ok()
    }

    /// Plays the moves for as long as they are legal, and shows `see` each position.
    fn replay(&self, game: &mut Game, mut see: impl FnMut(&Game)) {
        see(game);
        for name in &self.moves {
            if game.find_move(name).and_then(|choice| game.play(choice)).is_err() {
                return;
            }
            see(game);
        }
    }
}

/// The most moves and the most work for the game with this number.
fn allowance(number: u64) -> (u64, u64) {
    (FIRST_GAME_MOVES * (number + 1), WORK)
}

/// Plays one random game on from where `game` stands, until it ends or has used up its moves or its
/// work. Gives its moves, and the work that it took.
pub fn play_out<S: Seeds>(
    game: &mut Match<S>,
    number: u64,
    (most_moves, most_work): (u64, u64),
    mut see: impl FnMut(&Match<S>),
) -> (u64, u64) {
    let mut rng = Rng::new(SEED, number);
    // The laps of runaway rules are not counted, so only `extra_work` tells of them.
    let work = |game: &Match<S>| {
        1 + game.position.moves + game.context.laps.max(LAPS_A_MOVE * game.context.extra_work)
    };
    see(game);
    while game.position.legal.any() && game.position.moves < most_moves && work(game) < most_work {
        game.play(rng.pick(game.position.legal));
        see(game);
    }
    // Setting a game up costs about as much as a hundred moves.
    (game.position.moves, work(game) + 100)
}

/// Opens the game again, so that the rules that fire before the first move are noted too.
fn note_firing(game: &mut Game) {
    with_width!(&mut game.inner, game => {
        game.note_firing();
        game.position = game.start;
        game.open();
    });
}

fn remove_noted(game: &Game, idle: &mut BTreeSet<Line>) {
    for line in with_width!(&game.inner, game => game.fired()) {
        idle.remove(&line);
    }
}

/// Takes the rules that fire out of `idle`. Gives the number of random moves played.
pub fn remove_fired(variant: &Variant, examples: &[ExampleGame], idle: &mut BTreeSet<Line>) -> u64 {
    for example in examples {
        let Some(mut game) = variant.with_all(&example.settings).ok().and_then(|it| example.start(&it))
        else {
            continue;
        };
        note_firing(&mut game);
        example.replay(&mut game, |_| ());
        remove_noted(&game, idle);
    }
    let mut start = Game::begin(variant, &Setup { plain: true, ..Setup::default() }, None);
    note_firing(&mut start);
    let (mut number, mut moves, mut work) = (0, 0, 0);
    while !idle.is_empty() && work < WORK {
        let mut game = start.clone();
        let (played, cost) =
            with_width!(&mut game.inner, game => play_out(game, number, allowance(number), |_| ()));
        (number, moves, work) = (number + 1, moves + played, work + cost);
        remove_noted(&game, idle);
    }
    moves
}

/// How many random moves two readings played alike, or `None` if they differed. None are needed if the
/// rules are the same.
pub fn play_alike(a: &Variant, b: &Variant, examples: &[ExampleGame]) -> Option<u64> {
    if a.rules() == b.rules() {
        return Some(0);
    }
    let differs = |example: &ExampleGame| {
        // The example's other settings hold for both, since an option may matter only beside another.
        let is_shared = |(name, _): &&(String, String)| {
            a.settings().iter().zip(b.settings()).any(|(a, b)| a.is_called(name) && a.value == b.value)
        };
        let shared: Vec<_> = example.settings.iter().filter(is_shared).cloned().collect();
        let [a, b] = [a, b].map(|variant| {
            let (mut game, mut seen) = (example.start(&variant.with_all(&shared).ok()?)?, Vec::new());
            example.replay(&mut game, |game| seen.push(with_width!(&game.inner, game => digest(0, game))));
            Some(seen)
        });
        a != b
    };
    let starts = [a, b].map(Game::new);
    let (mut number, mut moves, mut work) = (0, 0, 0);
    while work < WORK {
        let [(first, (played, cost)), (second, _)] = starts.clone().map(|mut game| {
            let mut hash = 0;
            let cost =
                with_width!(&mut game.inner, game => play_out(game, number, allowance(number), |now| hash = digest(hash, now)));
            (hash, cost)
        });
        // Most readings differ in the first game, which saves compiling the examples for them.
        if first != second || number == 0 && examples.iter().any(differs) {
            return None;
        }
        (number, moves, work) = (number + 1, moves + played, work + cost);
    }
    Some(moves.max(1))
}

/// Adds to a hash all that a player could see of the position.
fn digest<S: Seeds>(hash: u64, game: &Match<S>) -> u64 {
    let position = &game.position;
    let seen = (
        position.stores,
        position.legal,
        position.mover,
        position.outcome(),
        position.marks_hash(&Default::default()),
    );
    BuildHasherDefault::<DefaultHasher>::default().hash_one((position.holes.digest(hash), seen))
}
