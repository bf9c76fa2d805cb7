//! What tells two positions apart. There are three groups of parts:
//!
//! - the **seeds** in the holes and the stores, with the mover;
//! - the **marks**: reserves, owners, claims, closed holes, counters, zones and stones;
//! - the **circumstances**: who starts rounds, who captured last, the direction, what the turn has taken so
//!   far, and the numbers of the turn and the round.
//!
//! The repetition rules compare the first two. Play goes on alike from positions that agree in all three.

use super::Position;
use super::seeds::{Seeds, mix};
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::ir::thresholds::last_early;
use crate::ir::{Footprint, Gauge, Parts, Rules};

/// How much of the circumstances some rules can see. Positions that differ only in the rest count as one.
pub struct Relevance {
    last_early_turn: u32,
    last_early_round: u32,
    reads_capturer: bool,
    reads_taken: bool,
}

impl Relevance {
    /// For the part of the rules that has this footprint.
    pub fn new(rules: &Rules, footprint: Footprint) -> Relevance {
        Relevance {
            last_early_turn: last_early(rules, Gauge::Turn),
            last_early_round: last_early(rules, Gauge::Round),
            reads_capturer: footprint.reads(Parts::CAPTURER),
            reads_taken: footprint.reads(Parts::TAKEN),
        }
    }
}

/// What the repetition rules compare beside the holes, as one word.
#[inline(always)]
pub fn repetition_key(stores: ByPlayer<u16>, mover: Player, marks_hash: u64) -> u64 {
    let [south, north] = stores.map(u64::from).0;
    ((mover as u64) << 32 | north << 16 | south) ^ marks_hash
}

impl<S: Seeds> Position<S> {
    /// A hash of all three groups, given that of the marks. The high bits are the best.
    #[inline(always)]
    pub(in crate::engine) fn identity_hash(&self, relevance: &Relevance, marks_hash: u64) -> u64 {
        let hash = mix(1, repetition_key(self.stores, self.mover, marks_hash));
        self.holes.digest(self.circumstances(relevance).into_iter().fold(hash, mix))
    }

    #[inline(always)]
    fn circumstances(&self, relevance: &Relevance) -> [u64; 2] {
        let turn = &self.turn;
        let before = if relevance.reads_taken { turn.stores_before.map(u64::from).0 } else { [0; 2] };
        let capturer = self.capturer.filter(|_| relevance.reads_capturer).map_or(2, |player| player as u64);
        let roles = [self.starter as u64, self.next_starter as u64, capturer, turn.direction as u64];
        let numbers =
            [self.round.min(relevance.last_early_round), turn.number.min(relevance.last_early_turn)];
        [
            roles.into_iter().fold(before[0] << 16 | before[1], |word, role| word << 2 | role),
            u64::from(numbers[0]) << 32 | u64::from(numbers[1]),
        ]
    }

    /// A hash of the marks. Without `has_memory` it skips counters and zones.
    pub fn marks_hash(&self, has_memory: bool) -> u64 {
        let set = |hash: u64, set: &S::Mask| match set.to_set() {
            set if S::HOLES > 64 => mix(mix(hash, set as u64), (set >> 64) as u64),
            set => mix(hash, set as u64),
        };
        let hash = self
            .claimed
            .0
            .iter()
            .chain(&self.owned.0)
            .chain([&self.closed])
            .fold(u64::from(self.reserves.0[0]) << 16 | u64::from(self.reserves.0[1]), set);
        if !has_memory {
            return hash;
        }
        let word = |four: &[i16; 4]| four.iter().fold(0, |word, &n| word << 16 | u64::from(n as u16));
        let hash = self.memory.counters.as_chunks::<4>().0.iter().map(word).fold(hash, mix);
        let used = self.memory.hole_counters.iter().filter(|&counter| *counter != S::EMPTY);
        let hash = used
            .fold(mix(hash, u64::from(self.memory.hole_counters[0] == S::EMPTY)), |hash, counter| {
                counter.digest(hash)
            });
        self.memory.zones.iter().fold(mix(hash, self.memory.stones.word()), set)
    }
}
