//! A position to begin from, on any width of board.

use super::machine::Machine;
use super::mask::Mask;
use super::position::Position;
use super::seeds::Seeds;
use crate::ir::{Hole, HoleSet, Lasts, Per, Rules, Start};
use crate::player::{ByPlayer, Player};

#[derive(Clone, Debug)]
pub struct Layout {
    pub seeds: Start,
    pub owned: ByPlayer<HoleSet>,
    pub claimed: ByPlayer<HoleSet>,
    pub closed: HoleSet,
    pub mover: Player,
    pub starter: Player,
    pub round: u32,
    /// The turn about to begin, or 0 if the round has yet to start.
    pub turn: u32,
    /// For each counter: its value, or one for each player or hole. Those left out are 0.
    pub counters: Vec<Vec<i16>>,
    pub zones: Vec<HoleSet>,
}

fn set_of(holes: &[Hole]) -> HoleSet {
    HoleSet::of(holes.iter().copied())
}

impl Layout {
    /// The board before the first round.
    pub fn start(rules: &Rules) -> Layout {
        Layout {
            seeds: rules.start.clone(),
            owned: ByPlayer::from_fn(|player| set_of(&rules.board.homes[player])),
            claimed: ByPlayer::default(),
            closed: 0,
            mover: Player::South,
            starter: Player::South,
            round: 1,
            turn: 0,
            counters: vec![Vec::new(); rules.counters.len()],
            zones: rules.zones.iter().map(|zone| set_of(&zone.start)).collect(),
        }
    }
}

impl<S: Seeds> Machine<S> {
    /// The position before any rule has acted on it.
    pub fn lay_out(&self, layout: &Layout) -> Position<S> {
        let mut position = Position::<S>::bare();
        for (hole, &seeds) in (0..).zip(&layout.seeds.holes) {
            position.holes.set(hole, seeds.into());
        }
        position.stores = layout.seeds.stores;
        position.reserves = layout.seeds.reserves;
        position.total = layout.seeds.seeds() as u16;
        position.owned = ByPlayer(layout.owned.0.map(Mask::from_set));
        position.claimed = ByPlayer(layout.claimed.0.map(Mask::from_set));
        position.closed = Mask::from_set(layout.closed);
        position.mover = layout.mover;
        position.starter = layout.starter;
        position.next_starter = layout.starter.rival();
        position.round = layout.round;
        position.turn.number = layout.turn;
        position.turn.direction = self.rules.sowing.direction;
        for (counter, values) in self.rules.counters.iter().zip(&layout.counters) {
            for (i, &value) in values.iter().enumerate() {
                let slot = usize::from(counter.slot);
                match counter.per {
                    Per::Hole => position.memory.hole_counters[slot].set(i as Hole, value as u32),
                    Per::Game | Per::Player => position.memory.counters[slot + i] = value,
                }
            }
        }
        for (zone, &holes) in position.memory.zones.iter_mut().zip(&layout.zones) {
            *zone = Mask::from_set(holes);
        }
        position
    }

    /// Puts back the counters and zones that last so long.
    pub(super) fn forget(&self, position: &mut Position<S>, lasts: Lasts) {
        let (before, memory) = (position.memory, &mut position.memory);
        for counter in self.rules.counters.iter().filter(|counter| counter.lasts == lasts) {
            let slot = usize::from(counter.slot);
            match counter.per {
                Per::Game => memory.counters[slot] = 0,
                Per::Player => memory.counters[slot..slot + 2].fill(0),
                Per::Hole => memory.hole_counters[slot] = S::EMPTY,
            }
        }
        for (holes, zone) in
            memory.zones.iter_mut().zip(&self.rules.zones).filter(|(_, zone)| zone.lasts == lasts)
        {
            *holes = Mask::of(zone.start.iter().copied());
        }
        if *memory != before {
            position.touch();
        }
    }
}
