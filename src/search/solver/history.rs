//! Where earlier positions bear on a value.
//!
//! As a rule they do not: a player who can gain by leaving a cycle never needs to see a position twice,
//! and a repetition rule allows that much. The exceptions are a rule that acts on the second time
//! already, and rules under which a position is another game in the first few turns than later.

use std::collections::HashSet;

use super::nodes::NodeCounter;
use super::scope::Scope;
use super::transpositions::Key;
use crate::base::player::Player;
use crate::engine::{Awaiting, Engine, Mask, PlayContext, Position, Seeds};
use crate::ir::Event;

/// Work that may go into showing that no early position comes back.
const EARLY_WORK: u64 = 200_000;

/// What a repetition rule tells positions apart by. The seeds in play stand for the stores.
type RepetitionKey<S> = (S, u16, Player, u64);

fn repetition_key<S: Seeds>(engine: &Engine<S>, position: &Position<S>) -> Option<RepetitionKey<S>> {
    (position.awaiting == Awaiting::Sowing)
        .then(|| (position.holes, position.in_play(), position.mover, position.marks_hash(&engine.marks)))
}

/// How many times a position must come up for a rule to act, if earlier ones can matter at all.
fn repetitions<S: Seeds>(engine: &Engine<S>) -> Option<usize> {
    let rules = &engine.rules;
    rules.at(Event::Repetition).next().map(|_| rules.repetitions.into()).filter(|&times| times > 1)
}

/// The positions that would set off the repetition rule by coming up once more.
pub struct History<S: Seeds> {
    /// All have the same seeds in play, since seeds only leave it.
    seen: Vec<RepetitionKey<S>>,
    /// Is mixed into transposition keys, so that what is proven with this history is not used with another.
    salt: Key,
}

impl<S: Seeds> History<S> {
    pub fn none() -> Self {
        History { seen: Vec::new(), salt: 0 }
    }

    /// Notes that play goes on from a position with this key.
    pub fn add(&mut self, engine: &Engine<S>, position: &Position<S>, key: Key) {
        if !self.bears_on(position) {
            *self = History::none();
        }
        if let (Some(seen), Some(2)) = (repetition_key(engine, position), repetitions(engine)) {
            self.seen.push(seen);
            self.salt = self.salt.wrapping_add(key.rotate_left(1));
        }
    }

    #[inline]
    pub fn bears_on(&self, position: &Position<S>) -> bool {
        self.seen.first().is_some_and(|&(_, seeds, ..)| seeds == position.in_play())
    }

    #[inline]
    pub fn salt(&self, position: &Position<S>) -> Key {
        if self.bears_on(position) { self.salt } else { 0 }
    }

    /// Runs the repetition rule, if a move has just led to one of these positions.
    #[inline]
    pub fn apply_repetition(
        &self,
        engine: &Engine<S>,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
    ) {
        if self.bears_on(position)
            && repetition_key(engine, position).is_some_and(|key| self.seen.contains(&key))
        {
            engine.repeat(position, context);
        }
    }
}

/// Whether the turns that the rules single out may leave a position one return short of a repetition,
/// and play may return to it. The search would take it for a new position then.
pub fn may_repeat_early<S: Seeds>(
    engine: &Engine<S>,
    scope: &Scope,
    root: &Position<S>,
    counter: &NodeCounter<S>,
) -> bool {
    let Some(times) = repetitions(engine) else { return false };
    let last = counter.work() + EARLY_WORK;
    let successors = |position: Position<S>| {
        position.legal.each().map(move |choice| counter.after(engine, &position, choice))
    };
    let may_return = |from: Position<S>| {
        let (mut seen, mut open) = (HashSet::new(), vec![from]);
        while let Some(position) = open.pop() {
            for next in successors(position).filter(|next| next.in_play() == from.in_play()) {
                let found = repetition_key(engine, &next);
                if found == repetition_key(engine, &from) || counter.work() > last {
                    return true;
                }
                let turn = next.turn.number.min(scope.settled_turn);
                if found.is_none_or(|found| seen.insert((found, turn))) {
                    open.push(next);
                }
            }
        }
        false
    };
    let mut open = vec![(*root, Vec::new())];
    while let Some((position, mut path)) = open.pop() {
        if !(1..scope.settled_turn).contains(&position.turn.number) {
            continue;
        }
        if counter.work() > last {
            // Only a vast opening gets here, and no position is likely to come twice within it.
            return times == 2;
        }
        if let Some(key) = repetition_key(engine, &position) {
            path.push(key);
            if path.iter().filter(|&&other| other == key).count() + 1 >= times && may_return(position) {
                return true;
            }
        }
        open.extend(successors(position).map(|next| (next, path.clone())));
    }
    false
}
