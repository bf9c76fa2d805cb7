//! Where machine code finds each part of a move in memory, for one width of board.

use std::mem::offset_of;

use crate::base::limits;
use crate::base::player::Player;
use crate::engine::plain::context::PlayContext;
use crate::engine::position::Position;
use crate::engine::position::seeds::Seeds;
use crate::engine::position::stones::Lying;
use crate::engine::tuned::run::Runner;

// A player is 0 or 1, so any other byte here is nobody.
const _: () = assert!(size_of::<Option<Player>>() == 1);

/// The structs that hold the fields.
#[derive(Clone, Copy)]
pub enum Holder {
    Position,
    Context,
}

/// A number or a set, or the first of an array of them.
#[derive(Clone, Copy)]
pub struct Field {
    pub holder: Holder,
    pub offset: usize,
    pub bytes: usize,
    pub is_signed: bool,
    /// The same for all of one array, so that Cranelift knows which accesses cannot meet.
    pub region: u32,
}

impl Field {
    pub fn nth(self, index: impl Into<usize>) -> Field {
        Field { offset: self.offset + index.into() * self.bytes, ..self }
    }

    /// Some bytes within it.
    pub fn part(self, offset: usize, bytes: usize) -> Field {
        Field { offset: self.offset + offset, bytes, ..self }
    }

    fn array(self, length: usize) -> Field {
        self.part(0, self.bytes / length)
    }

    fn signed(self) -> Field {
        Field { is_signed: true, ..self }
    }
}

fn field<T, F>(holder: Holder, offset: usize, _: fn(&T) -> &F) -> Field {
    let region = (offset << 2) as u32 | holder as u32;
    Field { holder, offset, bytes: size_of::<F>(), is_signed: false, region }
}

macro_rules! fields {
    ($($holder:ident $type:ty { $($name:ident: $($path:ident).+ $(=> $($more:ident $arguments:tt).+)?,)* })*) => {
        pub struct Fields {
            $($(pub $name: Field,)*)*
            /// The bytes of one hole's count.
            pub lane: usize,
            /// The address of [`Runner::ask`].
            pub ask: usize,
        }

        impl Fields {
            pub fn of<S: Seeds>() -> Fields {
                Fields {
                    $($($name: field(Holder::$holder, offset_of!($type, $($path).+), |it: &$type| &it.$($path).+)
                        $($(.$more $arguments)+)?,)*)*
                    lane: size_of::<S>() / S::HOLES,
                    ask: Runner::<S>::ask as *const () as usize,
                }
            }
        }
    };
}

// Both players' stores are written as one word, and so are their reserves: to read a word just after writing
// half of it stalls the processor.
fields! {
    Position Position<S> {
        holes: holes,
        stores: stores,
        reserves: reserves,
        total: total,
        owned: owned => array(2),
        claimed: claimed => array(2),
        closed: closed,
        mover: mover,
        starter: starter,
        capturer: capturer,
        round: round,
        awaiting: awaiting => part(0, 1),
        legal: legal,
        turn: turn.number,
        lap: turn.lap,
        direction: turn.direction,
        hand: turn.hand,
        lifted: turn.lifted,
        found: turn.found,
        made: turn.made,
        stores_before: turn.stores_before,
        it: turn.it,
        at: turn.at,
        origin: turn.origin,
        played: turn.played,
        sown: turn.sown,
        is_endless: turn.is_endless,
        again: turn.again,
        passes: turn.passes,
        counters: memory.counters => array(limits::COUNTERS).signed(),
        hole_counters: memory.hole_counters => array(limits::HOLE_COUNTERS),
        zones: memory.zones => array(limits::ZONES),
        stones: memory.stones => array(limits::STONES),
        asked_at: frame.at,
        actor: frame.actor,
        site: frame.site,
        numbers: frame.numbers => array(limits::LOCAL_NUMBERS).signed(),
        sets: frame.sets => array(limits::LOCAL_SETS),
    }
    Context PlayContext<S> {
        laps: laps,
        is_trial: is_trial,
        quiet_laps: quiet.laps,
        has_hidden_change: quiet.has_hidden_change,
        quiet_stores: quiet.stores,
        quiet_reserves: quiet.reserves,
        quiet_claimed: quiet.claimed,
        quiet_holes: quiet.holes,
        quiet_hand: quiet.hand,
        quiet_origin: quiet.origin,
        quiet_stones: quiet.stones,
        expression_steps: expression_steps,
        passed: passed,
    }
}

impl Fields {
    /// Where a stone lies, whose it is, and whether it has just fallen.
    pub fn stone(&self, index: usize) -> [Field; 3] {
        [offset_of!(Lying, at), offset_of!(Lying, owner), offset_of!(Lying, has_fallen)]
            .map(|at| self.stones.nth(index).part(at, 1))
    }
}
