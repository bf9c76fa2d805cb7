//! Exact values of a round, by search on top of a tablebase. `docs/solving.md` gives the method.

mod bounds;
mod endless;
mod file;
mod history;
mod index;
mod nodes;
mod pages;
mod perfect;
pub(super) mod reductions;
mod refusal;
mod retrograde;
pub(super) mod scope;
mod search;
mod solve;
mod tablebase;
mod tables;
#[cfg(test)]
mod tests;
mod transpositions;

use std::time::Duration;

pub use bounds::Bounds;
pub use file::TableStore;
pub use refusal::{FileFault, Limit, Obstacle, Refusal, RuleFeature};
pub use solve::{Solution, SolveOptions, solve};
pub use tablebase::{TableSummary, Tablebase};

use crate::base::host::Host;
use crate::base::player::Player;
use crate::engine::{PlayContext, Position, Seeds};
use crate::game::play::{Game, Setup};

/// How far the solver, or work on a tablebase, has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SolveProgress {
    /// Work begins on a table.
    Table {
        /// Its seeds in play.
        seeds: usize,
        /// The positions to look at.
        positions: u64,
    },
    /// So many more of its positions have been looked at for the first time.
    Positions(u64),
    /// The table is built.
    Built,
    /// The search has proven this much.
    Proven(Bounds),
}

type Progress<'a> = &'a (dyn Fn(SolveProgress) + Sync);

/// A host, and the time on its clock at which to stop.
#[derive(Clone, Copy)]
struct Timer<'a> {
    host: &'a dyn Host,
    deadline: Option<Duration>,
}

impl<'a> Timer<'a> {
    fn new(host: &'a dyn Host, time: Option<Duration>) -> Self {
        Timer { host, deadline: time.and_then(|time| host.now()?.checked_add(time)) }
    }

    /// Whether the time is up or the work is cancelled.
    fn is_up(self) -> bool {
        self.limit().is_some()
    }

    fn limit(self) -> Option<Limit> {
        let is_late = self.deadline.is_some_and(|deadline| self.host.now() >= Some(deadline));
        self.host.is_cancelled().then_some(Limit::Cancelled).or(is_late.then_some(Limit::Time))
    }
}

/// Like [`Host::collect`], but a lone job is not worth waking another thread for.
fn on_threads<R: Send>(host: &dyn Host, threads: usize, job: impl Fn() -> R + Sync) -> Vec<R> {
    if threads > 1 { host.collect(threads, |_| job()) } else { vec![job()] }
}

/// A game of one round that starts where `game` has come to, if it has had any moves.
fn restarted(game: &Game) -> Option<Game> {
    (game.moves_played() > 0).then(|| {
        let setup = Setup { from: Some(game.position()), rounds: Some(1), ..Setup::default() };
        Game::start(game.variant(), &setup).expect("a game can start from any position that it prints")
    })
}

/// A context in which play stops with the round, and no repetition is counted.
fn one_round<S: Seeds>() -> PlayContext<S> {
    let mut context = PlayContext::default();
    (context.rounds, context.max_moves, context.forgets) = (1, u64::MAX, true);
    context
}

/// South's store less North's.
#[inline]
fn lead<S: Seeds>(position: &Position<S>) -> i32 {
    i32::from(position.stores[Player::South]) - i32::from(position.stores[Player::North])
}

/// What turns a value for South into one for `player`, and back.
#[inline]
fn sign(player: Player) -> i32 {
    if player == Player::South { 1 } else { -1 }
}
