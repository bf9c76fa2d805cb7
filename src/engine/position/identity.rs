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
use crate::ir::{Counter, Footprint, Gauge, Parts, Per, Rules};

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

/// How much of a position's memory some rules use. The default is none.
#[derive(Default)]
pub struct Marks {
    counters: usize,
    hole_counters: usize,
    zones: usize,
    has_stones: bool,
}

impl Marks {
    pub fn new(rules: &Rules) -> Marks {
        let end = |counter: &Counter| usize::from(counter.slot) + 1 + usize::from(counter.per == Per::Player);
        let used = |of_holes: bool| {
            rules.counters.iter().filter(|it| (it.per == Per::Hole) == of_holes).map(end).max().unwrap_or(0)
        };
        Marks {
            counters: used(false),
            hole_counters: used(true),
            zones: rules.zones.len(),
            has_stones: !rules.start.stones.is_empty(),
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

    /// A hash of the marks that some rules have.
    #[inline]
    pub fn marks_hash(&self, marks: &Marks) -> u64 {
        let set = |hash: u64, set: S::Mask| match set.to_set() {
            set if S::HOLES > 64 => mix(mix(hash, set as u64), (set >> 64) as u64),
            set => mix(hash, set as u64),
        };
        let ([south, north], memory) = (self.reserves.0, &self.memory);
        let mut hash = u64::from(south) << 16 | u64::from(north);
        hash = set(set(hash, self.claimed.0[0]), self.claimed.0[1]);
        hash = set(set(set(hash, self.owned.0[0]), self.owned.0[1]), self.closed);
        for &counter in &memory.counters[..marks.counters] {
            hash = mix(hash, u64::from(counter as u16));
        }
        for counter in &memory.hole_counters[..marks.hole_counters] {
            hash = counter.digest(hash);
        }
        for &zone in &memory.zones[..marks.zones] {
            hash = set(hash, zone);
        }
        if marks.has_stones { mix(hash, memory.stones.word()) } else { hash }
    }
}
