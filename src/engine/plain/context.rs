//! What a game in play keeps beside its position.

use super::quiet::QuietLaps;
use crate::base::event::Event;
use crate::base::limits;
use crate::engine::position::history::History;
use crate::engine::position::seeds::Seeds;
use crate::ir::HoleSet;

/// A game's limits, its past positions, its tallies, and the events if anyone wants them.
#[derive(Clone, Debug)]
pub struct PlayContext<S: Seeds> {
    pub rounds: u32,
    pub max_moves: u64,
    /// Whether to keep off the tuned path.
    pub plain: bool,
    /// Whether to keep no history, so that no position ever counts as repeated.
    pub forgets: bool,
    pub history: History<S>,
    /// Laps sown so far.
    pub laps: u64,
    /// Sowings that were stopped as endless so far.
    pub endless: u64,
    /// What very long moves have cost so far, in ordinary moves. A budget adds it to its count of moves.
    pub extra_work: u64,
    /// For each site, whether its rule has fired. Empty unless someone asks. Only the plain path notes all.
    pub fired: Vec<bool>,
    /// For each op, how often plain play ran the rules from there. Empty unless someone asks.
    pub(in crate::engine) entries: Vec<u64>,
    /// The events so far, if they are wanted. Only the plain path reports all.
    pub(in crate::engine) events: Option<Vec<Event>>,
    /// Whether a condition is only trying the move.
    pub(in crate::engine) is_trial: bool,
    pub(in crate::engine) quiet: QuietLaps<S>,
    /// What machine code has charged this move's expressions, which may be more than plain play would.
    pub(in crate::engine) expression_steps: u32,
    /// Machine code gives a closure its `moves` here, and finds its answer here.
    pub(in crate::engine) passed: HoleSet,
}

impl<S: Seeds> Default for PlayContext<S> {
    #[inline]
    fn default() -> Self {
        PlayContext {
            rounds: u32::MAX,
            max_moves: limits::MOVES,
            plain: false,
            forgets: false,
            history: History::default(),
            laps: 0,
            endless: 0,
            extra_work: 0,
            fired: Vec::new(),
            entries: Vec::new(),
            events: None,
            is_trial: false,
            quiet: QuietLaps::default(),
            expression_steps: 0,
            passed: 0,
        }
    }
}

impl<S: Seeds> PlayContext<S> {
    #[inline(always)]
    pub(in crate::engine) fn begin_move(&mut self) {
        (self.quiet.laps, self.expression_steps) = (0, 0);
    }
}
