//! A variant's rules in the form that play runs.

use std::hint::select_unpredictable;

use super::context::PlayContext;
use super::env::{Amount, Env, Set, Test};
use super::program::Program;
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::Position;
use crate::engine::position::identity::{Marks, repetition_key};
use crate::engine::position::seeds::Seeds;
use crate::ir::{Direction, Event, Footprint, Force, Geometry, Hole, Question, Rules, Stone};

/// The rules as closures and ops, with the facts about them that play needs.
pub struct Compiled<S: Seeds> {
    pub rules: Rules,
    /// The names of the variant's files, for citing rules.
    pub(in crate::engine) files: Vec<String>,
    pub geometry: Geometry,
    pub all: S::Mask,
    pub(in crate::engine) program: Program<S>,
    pub(in crate::engine) questions: Vec<Question>,
    pub footprint: Footprint,
    pub(in crate::engine) legality: Vec<Legality<S>>,
    pub(in crate::engine) skipping: Option<Set<S>>,
    pub(in crate::engine) dropping: Option<Amount<S>>,
    /// South's loop, if the players sow round separate ones.
    pub south_loop: Option<S::Mask>,
    /// Whether there are counters, zones or stones.
    pub has_memory: bool,
    pub marks: Marks,
    /// Whether the marks (reserves, owners, claims, closed holes, counters, zones) can change within a
    /// round.
    pub marks_can_change: bool,
    /// Whether ordinary turns put seeds in stores or claim holes.
    pub has_captures: bool,
    pub(in crate::engine) has_turn_memory: bool,
    /// The rules can tell turn numbers apart up to this one.
    pub(in crate::engine) last_early_turn: u32,
    /// While the holes have these owners, no position can come up twice.
    pub(in crate::engine) irreversible_homes: Option<ByPlayer<S::Mask>>,
    pub(in crate::engine) reads_lap: bool,
    pub(in crate::engine) has_reserves: bool,
}

pub struct Legality<S: Seeds> {
    pub force: Force,
    pub holes: Set<S>,
    pub when: Test<S>,
}

impl<S: Seeds> Compiled<S> {
    /// Whether a round's end can be followed by another round.
    pub fn has_rounds(&self) -> bool {
        self.program.entry(Event::NewRound).is_some()
    }

    /// The stones, as they start.
    #[inline(always)]
    pub fn stones(&self) -> &[Stone] {
        &self.rules.start.stones
    }

    /// Whether each player sows round a loop of their own.
    pub fn has_private_loops(&self) -> bool {
        self.south_loop.is_some()
    }

    /// Adds a position that awaits a sowing to the history. Gives how often it has come up, if that is too often.
    #[inline(always)]
    pub(in crate::engine) fn note_position(
        &self,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
    ) -> Option<u16> {
        if context.forgets || self.irreversible_homes == Some(position.owned) && !context.plain {
            return None;
        }
        let marks = if self.marks_can_change { position.marks_hash(&self.marks) } else { 0 };
        let rest = repetition_key(position.stores, position.mover, marks);
        let times = context.history.record(&mut position.past, &position.holes, rest);
        (times >= self.rules.repetitions.into()).then_some(times)
    }

    /// The holes that "you" may sow.
    #[inline]
    pub(in crate::engine) fn legal(&self, mut env: Env<S>) -> S::Mask {
        let occupied = env.position.holes.occupied() & !env.position.closed;
        env.moves = env.position.owned[env.you] & occupied;
        for line in &self.legality {
            if line.when.holds(&env) {
                let holes = line.holes.of(&env);
                let (wanted, others) = (env.moves & holes, env.moves & !holes);
                let kept = select_unpredictable((line.force == Force::Prefer) & wanted.any(), wanted, others);
                env.moves = if line.force == Force::Play { holes & occupied } else { kept };
            }
        }
        env.moves
    }

    /// The next stop on a player's track that is not blocked, if there is any.
    #[inline]
    pub(in crate::engine) fn next_open(
        &self,
        player: Player,
        direction: Direction,
        mut at: Hole,
        blocked: S::Mask,
    ) -> Option<Hole> {
        let next = self.geometry.next(player, direction);
        (0..next.len()).find_map(|_| {
            at = next[usize::from(at)];
            (!blocked.has(at)).then_some(at)
        })
    }

    /// The next open hole on a player's track, if there is any.
    #[inline]
    pub(in crate::engine) fn next_hole(
        &self,
        player: Player,
        direction: Direction,
        at: Hole,
        closed: S::Mask,
    ) -> Option<Hole> {
        let stop = self.next_open(player, direction, at, closed)?;
        let hole = if self.all.has(stop) { stop } else { self.next_open(player, direction, stop, closed)? };
        self.all.has(hole).then_some(hole)
    }
}
