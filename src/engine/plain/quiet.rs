//! What the ruling on endless sowing keeps track of.

use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::ByPlayer;
use crate::engine::position::seeds::Seeds;
use crate::engine::position::stones::Stones;
use crate::ir::Hole;

/// The laps since the last that changed a store or a mark, for the ruling on endless sowing.
#[derive(Clone, Debug)]
pub struct QuietLaps<S: Seeds> {
    pub laps: u32,
    /// Whether a rule has since changed something that the board does not show.
    pub has_hidden_change: bool,
    /// These and the rest are as they were before the first of these laps.
    pub stores: ByPlayer<u16>,
    pub reserves: ByPlayer<u16>,
    pub claimed: ByPlayer<S::Mask>,
    pub holes: S,
    pub hand: u16,
    /// The hole that it lifted, if it lifted all of one.
    pub origin: Hole,
    pub stones: Stones,
}

impl<S: Seeds> Default for QuietLaps<S> {
    #[inline(always)]
    fn default() -> Self {
        QuietLaps {
            laps: 0,
            has_hidden_change: false,
            stores: ByPlayer([0; 2]),
            reserves: ByPlayer([0; 2]),
            claimed: ByPlayer([S::Mask::NONE; 2]),
            holes: S::EMPTY,
            hand: 0,
            origin: NOWHERE,
            stones: Stones::NONE,
        }
    }
}
