//! Everything that changes in play. It is plain data, so that a search can copy it.

pub mod history;
pub mod identity;
pub mod layout;
pub mod seeds;
pub mod stones;

use crate::base::event::{GameEnding, RoundEnding};
use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::{ByPlayer, Player};
use crate::base::state::{Decider, Outcome};
use crate::ir::{Counter, Direction, Hole, Per};
use seeds::Seeds;
use stones::Stones;

/// An index into the program's list of the source lines that rules come from.
pub type SiteId = u16;
pub const NO_SITE: SiteId = SiteId::MAX;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // Machine code writes the first byte.
pub enum Awaiting {
    /// The mover's choice of a hole to sow.
    Sowing,
    /// A rule has stopped to ask for a hole, a word or a lot.
    Hole,
    Word,
    Lot,
    Nothing(Outcome, GameEnding),
}

#[derive(Clone, Copy, Debug)]
pub struct Position<S: Seeds> {
    pub holes: S,
    pub stores: ByPlayer<u16>,
    pub reserves: ByPlayer<u16>,
    /// Seeds in the game, wherever they are.
    pub total: u16,
    /// A closed hole is in neither set.
    pub owned: ByPlayer<S::Mask>,
    pub claimed: ByPlayer<S::Mask>,
    pub closed: S::Mask,
    pub mover: Player,
    pub starter: Player,
    pub next_starter: Player,
    pub capturer: Option<Player>,
    pub round: u32,
    /// Moves since the game was set up.
    pub moves: u64,
    pub awaiting: Awaiting,
    /// The legal moves: holes, the indices of words, or players for a lot.
    pub legal: S::Mask,
    pub turn: Turn<S>,
    /// The start and end of this round's entries in the [`History`](history::History).
    pub past: (u32, u32),
    pub last_round: LastRound,
    pub memory: Memory<S>,
    pub frame: Frame<S>,
}

/// The turn under way.
#[derive(Clone, Copy, Debug)]
pub struct Turn<S: Seeds> {
    /// In this round, from 1.
    pub number: u32,
    pub lap: u32,
    pub direction: Direction,
    pub hand: u16,
    pub lifted: u16,
    pub found: u16,
    pub made: u16,
    pub stores_before: ByPlayer<u16>,
    pub it: Hole,
    /// The stop that the hand has come to, which may be the store.
    pub at: Hole,
    pub origin: Hole,
    pub played: Hole,
    pub sown: S::Mask,
    pub is_endless: bool,
    /// Whether the rival is sowing too.
    pub is_racing: bool,
    /// Whether the mover has earned the next turn too.
    pub again: bool,
    /// Passes in a row.
    pub passes: u8,
}

/// How the latest round ended.
#[derive(Clone, Copy, Debug)]
pub struct LastRound {
    /// Rounds that have ended since the game was set up.
    pub count: u32,
    pub why: RoundEnding,
    pub site: SiteId,
    pub stores: ByPlayer<u16>,
}

/// The variant's own counters, zones and stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory<S: Seeds> {
    pub counters: [i16; limits::COUNTERS],
    pub hole_counters: [S; limits::HOLE_COUNTERS],
    pub zones: [S::Mask; limits::ZONES],
    pub stones: Stones,
}

impl<S: Seeds> Memory<S> {
    /// A counter's one value, or its value for each player, or for each of `all` the holes.
    pub fn values(&self, counter: &Counter, all: S::Mask) -> Vec<i16> {
        let slot = usize::from(counter.slot);
        match counter.per {
            Per::Game => vec![self.counters[slot]],
            Per::Player => self.counters[slot..slot + 2].to_vec(),
            Per::Hole => all.each().map(|hole| self.hole_counters[slot].get(hole) as i16).collect(),
        }
    }
}

/// The rule under way, so that it can stop for a choice and go on.
#[derive(Clone, Copy, Debug)]
pub struct Frame<S: Seeds> {
    /// The op that asked.
    pub at: u32,
    /// Who "you" is.
    pub actor: Player,
    /// The rule that fired last, or its step that stopped the list.
    pub site: SiteId,
    pub numbers: [i32; limits::LOCAL_NUMBERS],
    pub sets: [S::Mask; limits::LOCAL_SETS],
}

impl<S: Seeds> Position<S> {
    /// An empty board that is nobody's.
    pub fn bare() -> Self {
        let none = S::Mask::NONE;
        Position {
            holes: S::EMPTY,
            stores: ByPlayer::default(),
            reserves: ByPlayer::default(),
            total: 0,
            owned: ByPlayer::default(),
            claimed: ByPlayer::default(),
            closed: none,
            mover: Player::South,
            starter: Player::South,
            next_starter: Player::North,
            capturer: None,
            round: 1,
            moves: 0,
            awaiting: Awaiting::Sowing,
            legal: none,
            turn: Turn {
                number: 0,
                lap: 0,
                direction: Direction::Anticlockwise,
                hand: 0,
                lifted: 0,
                found: 0,
                made: 0,
                stores_before: ByPlayer::default(),
                it: NOWHERE,
                at: NOWHERE,
                origin: NOWHERE,
                played: NOWHERE,
                sown: none,
                is_endless: false,
                is_racing: false,
                again: false,
                passes: 0,
            },
            past: (0, 0),
            last_round: LastRound {
                count: 0,
                why: RoundEnding::Rule,
                site: NO_SITE,
                stores: ByPlayer::default(),
            },
            memory: Memory {
                counters: [0; limits::COUNTERS],
                hole_counters: [S::EMPTY; limits::HOLE_COUNTERS],
                zones: [none; limits::ZONES],
                stones: Stones::NONE,
            },
            frame: Frame {
                at: 0,
                actor: Player::South,
                site: NO_SITE,
                numbers: [0; limits::LOCAL_NUMBERS],
                sets: [none; limits::LOCAL_SETS],
            },
        }
    }

    /// Seeds on the board and in the hand.
    #[inline]
    pub fn in_play(&self) -> u16 {
        self.total - self.stores.0[0] - self.stores.0[1] - self.reserves.0[0] - self.reserves.0[1]
    }

    /// Whether all the game's seeds are somewhere, and no more.
    pub(in crate::engine) fn conserves_seeds(&self) -> bool {
        self.holes.sum(self.holes.occupied()) + u32::from(self.turn.hand) == u32::from(self.in_play())
    }

    #[inline]
    pub fn all_claimed(&self) -> S::Mask {
        self.claimed.0[0] | self.claimed.0[1]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.awaiting {
            Awaiting::Nothing(outcome, _) => Some(outcome),
            _ => None,
        }
    }

    pub fn decider(&self) -> Option<Decider> {
        match self.awaiting {
            Awaiting::Sowing => Some(Decider::Player(self.mover)),
            Awaiting::Hole | Awaiting::Word => Some(Decider::Player(self.frame.actor)),
            Awaiting::Lot => Some(Decider::Chance),
            Awaiting::Nothing(..) => None,
        }
    }

    pub fn awaits_hole(&self) -> bool {
        matches!(self.awaiting, Awaiting::Sowing | Awaiting::Hole)
    }
}

/// The player in whose set a hole is.
#[inline]
pub fn holder<M: Mask>(sets: ByPlayer<M>, hole: Hole) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| sets[player].has(hole))
}
