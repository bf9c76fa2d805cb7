//! Where a lap would go if no rule acted, for `landing`, `that reach` and `that end in`.

use super::{Builder, Within};
use crate::base::event::Place;
use crate::base::mask::{Mask, NOWHERE};
use crate::engine::plain::env::Env;
use crate::engine::position::seeds::Seeds;
use crate::ir::{Hole, Holes, Node, Parts};

/// How much of the `sow` line a predicted lap must follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LapKind {
    /// One seed in each open hole.
    Bare,
    /// One seed at a time, and the same holes are skipped throughout.
    Steady,
    /// The line must be asked anew for each drop, on the board as it then is.
    Changing,
}

impl Builder<'_> {
    pub fn lap_kind(&self) -> LapKind {
        let seeds = Parts::SEEDS | Parts::HAND | Parts::STORES | Parts::IN_PLAY | Parts::TAKEN;
        let changing = seeds | Parts::LAP | Parts::LIFTED | Parts::SOWN;
        let changes = |holes: &Holes| !Node::Holes(holes).footprint().is_steady(changing);
        let sowing = &self.rules.sowing;
        match self.within {
            Within::Skipping => LapKind::Bare,
            _ if !self.rules.start.stones.is_empty() => LapKind::Changing,
            _ if sowing.dropping.is_some() || sowing.skipping.as_ref().is_some_and(changes) => {
                LapKind::Changing
            }
            _ => LapKind::Steady,
        }
    }
}

/// The holes that a lap from `origin` would drop in, and the stop where it would end.
pub fn predict_lap<S: Seeds>(env: &Env<S>, origin: Hole, lap_kind: LapKind) -> (S::Mask, Hole) {
    predict_lap_of(env, origin, lap_kind, || env.position.holes.get(origin))
}

/// The same, for a lap of so many seeds. It has no more than the game has.
pub fn predict_lap_of<S: Seeds>(
    env: &Env<S>,
    origin: Hole,
    lap_kind: LapKind,
    seeds: impl FnOnce() -> u32,
) -> (S::Mask, Hole) {
    let compiled = env.compiled;
    let mut hand = if compiled.all.has(origin) { seeds().min(env.position.total.into()) } else { 0 };
    if hand == 0 || !env.spend(hand) {
        return (S::Mask::NONE, NOWHERE);
    }
    if lap_kind == LapKind::Changing {
        return predict_by_sowing(env, origin, hand as u16);
    }
    let skipping = compiled.skipping.as_ref().filter(|_| lap_kind == LapKind::Steady);
    let blocked = env.position.closed | skipping.map_or(S::Mask::NONE, |set| set.of(&Env { origin, ..*env }));
    let (mut at, mut sown) = (origin, S::Mask::NONE);
    while hand > 0 {
        let Some(stop) = compiled.next_open(env.you, env.direction, at, blocked) else {
            return (S::Mask::NONE, NOWHERE);
        };
        (at, sown, hand) = (stop, sown | S::Mask::bit(stop), hand - 1);
    }
    (sown & compiled.all, at)
}

/// The same, by sowing on a copy of the position.
#[cold]
fn predict_by_sowing<S: Seeds>(env: &Env<S>, origin: Hole, lifted: u16) -> (S::Mask, Hole) {
    let (compiled, mut position, mut at) = (env.compiled, *env.position, origin);
    let (stones, held) = (compiled.stones(), position.holes.get(origin));
    let (_, picked) =
        position.memory.stones.pick(stones, Place::Hole(origin.into()), held, lifted.into(), env.you);
    position.memory.stones.put(stones, picked, Place::Hand);
    position.holes.set(origin, held.saturating_sub(lifted.into()));
    let turn = &mut position.turn;
    (turn.hand, turn.lifted, turn.sown, turn.lap) =
        (lifted, lifted, S::Mask::NONE, turn.lap.saturating_add(1));
    while position.turn.hand > 0 {
        let now = Env { position: &position, origin, ..*env };
        let blocked = position.closed | compiled.skipping.as_ref().map_or(S::Mask::NONE, |set| set.of(&now));
        let Some(stop) = compiled.next_open(env.you, env.direction, at, blocked) else {
            return (S::Mask::NONE, NOWHERE);
        };
        let it = if compiled.all.has(stop) { stop } else { NOWHERE };
        let seeds = compiled.dropping.as_ref().map_or(1, |seeds| seeds.count(&Env { it, ..now }));
        let (seeds, picked) =
            position.memory.stones.falling(stones, position.turn.hand.into(), seeds.max(1), env.you);
        let to = if it == NOWHERE { Place::Store(env.you) } else { Place::Hole(it.into()) };
        position.memory.stones.put(stones, picked, to);
        if it == NOWHERE {
            position.stores[env.you] += seeds as u16;
        } else {
            position.holes.set(it, (position.holes.get(it) + seeds).min(position.total.into()));
        }
        position.turn.hand -= seeds as u16;
        position.turn.sown |= S::Mask::bit(it);
        at = stop;
    }
    (position.turn.sown & compiled.all, at)
}
