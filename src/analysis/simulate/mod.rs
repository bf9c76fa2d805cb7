//! Many games between computer players.

mod distinct;
mod kept;
mod pairs;
pub mod runaway;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

pub use distinct::Distinct;
use kept::Kept;
pub use kept::KeptGame;
use pairs::Pairs;
pub use pairs::Score;
pub use runaway::Runaway;

use crate::base::host::Host;
use crate::base::player::Player;
use crate::base::rng::Line;
use crate::base::state::{Outcome, is_zero};
use crate::engine::{Mask, Match, PlayContext, Position, Seeds, with_width};
use crate::game::play::{Game, Move};
use crate::search::agents::{Players, Seats};

/// Moves that a thread plays at random between two reports of progress.
const REPORT_MOVES: u64 = 200_000;
/// So many games are sure to repay compiling the rules, so that is done at once.
const MANY_GAMES: u64 = 500;

/// What the games of a simulation add up to, unfinished ones included.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games played.
    pub games: u64,
    /// How many of them differ from one another.
    pub distinct: u64,
    /// Whether there were too many to remember, so that `distinct` may be too low.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub distinct_is_lower_bound: bool,
    /// Decisions made, lots included.
    pub moves: u64,
    /// Times that seeds were lifted and sown.
    pub laps: u64,
    /// Rounds that ended.
    pub rounds: u64,
    /// Positions that the players searched.
    pub nodes: u64,
    /// How the games came out, by seat.
    pub wins: Wins,
    /// The unfinished games whose rules ran away.
    #[serde(skip_serializing_if = "is_zero")]
    pub runaways: u64,
    /// The games that an agent lost by giving up or by an illegal move.
    #[serde(skip_serializing_if = "is_zero")]
    pub forfeits: u64,
    /// Who lost the first of those, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_forfeit: Option<String>,
    /// How the players did, if they [swapped](Simulation::swap) seats.
    #[serde(flatten)]
    pub score: Option<Score>,
    /// The games in order, if they were to be [kept](Simulation::keep).
    #[serde(skip)]
    pub kept: Vec<KeptGame>,
}

/// Games, by how they came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    /// Won by South.
    pub south: u64,
    /// Won by North.
    pub north: u64,
    /// Drawn.
    pub draw: u64,
    /// Stopped by a limit.
    pub unfinished: u64,
}

impl Wins {
    /// Those that a player won.
    pub fn decided(self) -> u64 {
        self.south.saturating_add(self.north)
    }

    /// Those that were won or drawn.
    pub fn finished(self) -> u64 {
        self.decided().saturating_add(self.draw)
    }

    /// All of them.
    pub fn all(self) -> u64 {
        self.finished().saturating_add(self.unfinished)
    }

    pub(crate) fn add(&mut self, other: Wins) {
        self.south = self.south.saturating_add(other.south);
        self.north = self.north.saturating_add(other.north);
        self.draw = self.draw.saturating_add(other.draw);
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
    }

    pub(crate) fn count(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Won(Player::South) => &mut self.south,
            Outcome::Won(Player::North) => &mut self.north,
            Outcome::Draw => &mut self.draw,
            Outcome::Unfinished => &mut self.unfinished,
        } += 1;
    }
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.games += other.games;
        self.moves += other.moves;
        self.laps += other.laps;
        self.rounds += other.rounds;
        self.nodes += other.nodes;
        self.runaways += other.runaways;
        self.forfeits += other.forfeits;
        self.wins.add(other.wins);
    }
}

/// [`Simulation::run`] for so many games in which the players keep their seats.
///
/// ```
/// use jerin_run::search::Players;
/// use jerin_run::{Game, Serial, Variant, analysis};
///
/// let game = Game::new(&Variant::load("kalah")?);
/// let tally = analysis::simulate(&game, &Players::default(), 100, 1, &Serial, &|_| ())?;
/// assert_eq!(tally.wins.south + tally.wins.north + tally.wins.draw, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the rules run away in a few trial games.
pub fn simulate(
    game: &Game,
    players: &Players,
    games: u64,
    seed: u64,
    host: &dyn Host,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, Runaway> {
    Simulation::new(games, seed).run(game, players, host, progress)
}

/// Which games to play.
///
/// ```
/// use jerin_run::search::{Players, Strategy};
/// use jerin_run::{Game, Serial, Variant, analysis::Simulation};
///
/// let game = Game::new(&Variant::load("kalah")?);
/// let mut simulation = Simulation::new(100, 1);
/// simulation.swap = true;
/// let tally = simulation.run(&game, &Players::new(Strategy::Greedy, Strategy::Random), &Serial, &|_| ())?;
/// assert!(tally.score.is_some_and(|score| score.first.low > 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// How many. With `swap`, an odd number is rounded up.
    pub games: u64,
    /// The random seed.
    pub seed: u64,
    /// Plays each opening twice, the second time with the players in each other's seats.
    pub swap: bool,
    /// Keeps the moves of the first games, as many as could fit in a record: some four million moves.
    pub keep: bool,
}

impl Simulation {
    /// The players keep their seats, and the games are only counted.
    pub fn new(games: u64, seed: u64) -> Simulation {
        Simulation { games, seed, swap: false, keep: false }
    }

    /// Plays `game` out again and again. `progress` is told how many more games have been played.
    ///
    /// Each game depends on the seed and its own number alone, so the tally is the same on any host.
    /// If the host cancels the work, it is of the games played by then.
    ///
    /// # Errors
    /// If the rules run away in a few trial games.
    pub fn run(
        &self,
        game: &Game,
        players: &Players,
        host: &dyn Host,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Tally, Runaway> {
        if self.games >= MANY_GAMES && !game.setup().plain {
            game.tune();
        }
        runaway::check(game.variant())?;
        let mut seatings = vec![players.clone(); 1 + usize::from(self.swap)];
        if let [_, swapped] = &mut seatings[..] {
            std::mem::swap(&mut swapped.south, &mut swapped.north);
        }
        let (openings, next) = (self.games.div_ceil(seatings.len() as u64), AtomicU64::new(0));
        // Small enough for the threads to finish together, large enough that they seldom meet here.
        let batch = (openings / 1024).clamp(1, 256);
        let kept = self.keep.then(Mutex::default);
        let parts = host.collect(host.threads(), |_| {
            let firsts = std::iter::repeat_with(|| next.fetch_add(batch, Ordering::Relaxed));
            let firsts = firsts.take_while(|&first| first < openings);
            let numbers = firsts.flat_map(|first| first..openings.min(first + batch));
            let numbers = numbers.take_while(|_| !host.is_cancelled());
            let mut seatings =
                Vec::from_iter(seatings.iter().map(|it| (it, Seats::new(it, game, self.seed))));
            with_width!(&game.inner, game => play_part(game, &mut seatings, numbers, kept.as_ref(), progress, host))
        });
        let Part { mut tally, distinct, pairs, first_forfeit } =
            parts.into_iter().fold(Part::default(), Part::plus);
        (tally.distinct, tally.distinct_is_lower_bound) = (distinct.wins().all(), distinct.is_lower_bound());
        (tally.first_forfeit, tally.score) = (first_forfeit.map(|(_, why)| why), pairs.score());
        tally.kept = kept.map_or_else(Vec::new, |kept| kept.into_inner().expect(UNHARMED).into_games());
        Ok(tally)
    }
}

const UNHARMED: &str = "nothing panics while it holds the kept games";

/// What one thread has played.
#[derive(Default)]
struct Part {
    tally: Tally,
    distinct: Distinct,
    pairs: Pairs,
    /// With its game's number.
    first_forfeit: Option<(u64, String)>,
}

impl Part {
    fn plus(mut self, other: Part) -> Part {
        self.tally.add(other.tally);
        self.distinct.add(&other.distinct);
        self.pairs.add(&other.pairs);
        self.first_forfeit = self.first_forfeit.into_iter().chain(other.first_forfeit).min();
        self
    }

    fn count<S: Seeds>(&mut self, end: &Position<S>, context: &PlayContext<S>, line: Line) -> Outcome {
        let outcome = end.outcome().unwrap_or(Outcome::Unfinished);
        self.tally.games += 1;
        self.tally.moves += end.moves;
        self.tally.laps += context.laps;
        self.tally.rounds += u64::from(end.last_round.count);
        self.tally.wins.count(outcome);
        self.tally.runaways += u64::from(runaway::ran_away(end));
        self.distinct.note(line, outcome);
        outcome
    }
}

/// Plays each of the openings once in each seating.
fn play_part<S: Seeds>(
    game: &Match<S>,
    seatings: &mut [(&Players, Seats)],
    openings: impl Iterator<Item = u64>,
    kept: Option<&Mutex<Kept>>,
    progress: &(dyn Fn(u64) + Sync),
    host: &dyn Host,
) -> Part {
    let (mut context, mut part) = (game.context.clone(), Part::default());
    let (each, is_random) = (seatings.len() as u64, seatings[0].0.are_random());
    let (mut reported_games, mut reported_work) = (0, 0);
    'openings: for opening in openings {
        let mut earlier = None;
        for (number, (players, seats)) in (opening * each..).zip(&mut *seatings) {
            let kept = kept.filter(|kept| kept.lock().expect(UNHARMED).wants(number));
            let mut moves = kept.map(|_| Vec::new());
            seats.begin(opening);
            let Some(end) = play_out(game, &mut context, seats, is_random, moves.as_mut(), host) else {
                break 'openings;
            };
            let outcome = part.count(&end, &context, seats.rng.line);
            if let Some(first) = earlier.replace((seats.rng.line, outcome)) {
                part.pairs.note(first, (seats.rng.line, outcome));
            }
            if let Some((seat, why)) = &seats.forfeit {
                part.tally.forfeits += 1;
                let who =
                    if each > 1 { format!("{} as {seat}", players.of(*seat)) } else { seat.to_string() };
                part.first_forfeit
                    .get_or_insert((number, format!("{who} gave up game {}: {why}", number + 1)));
            }
            if let Some((kept, moves)) = kept.zip(moves) {
                let stopped = match &seats.forfeit {
                    Some((seat, why)) => Some(format!("{} wins, as {seat} gave up: {why}", seat.rival())),
                    None => {
                        (outcome == Outcome::Unfinished).then(|| "unfinished: a limit stopped it".to_owned())
                    }
                };
                let players = Player::BOTH.map(|seat| players.of(seat).to_string());
                kept.lock().expect(UNHARMED).add(number, KeptGame { players, moves, outcome, stopped });
            }
            if !is_random || context.extra_work > 0 || part.tally.moves - reported_work >= REPORT_MOVES {
                progress(part.tally.games - reported_games);
                (reported_games, reported_work) = (part.tally.games, part.tally.moves);
            }
        }
    }
    progress(part.tally.games - reported_games);
    part.tally.nodes = seatings.iter().map(|(_, seats)| seats.nodes()).sum();
    part
}

/// Plays one game, and gives its last position unless the host cancels it. Its moves go into any `moves`.
#[inline]
fn play_out<S: Seeds>(
    game: &Match<S>,
    context: &mut PlayContext<S>,
    seats: &mut Seats,
    is_random: bool,
    mut moves: Option<&mut Vec<Move>>,
    host: &dyn Host,
) -> Option<Position<S>> {
    let (engine, mut position) = (&*game.engine, game.position);
    context.history.restart(&game.context.history, &mut position.past);
    (context.laps, context.extra_work) = (game.context.laps, 0);
    while position.legal.any() && !runaway::is_too_costly(&position, context) {
        if is_random && moves.is_none() {
            engine.play_at_random(&mut position, context, &mut seats.rng, u64::MAX);
        } else if host.is_cancelled() {
            return None;
        } else if let Some(choice) = seats.next(engine, &mut position, context) {
            engine.play(&mut position, choice, context);
            moves.iter_mut().for_each(|moves| moves.push(Move(choice)));
        }
        context.history.sweep(&mut position.past);
    }
    Some(position)
}
