//! The points of a move at which machine code and plain play hand over to each other.

use crate::base::event::RoundEnding;
use crate::engine::plain::play::Next;
use crate::engine::plain::program::Address;
use crate::ir::Hole;

/// A point, and the move's steps that are left there, in the high half. One register holds it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Stop(u64);

impl Stop {
    #[inline(always)]
    pub fn new(point: Point, steps_left: i32) -> Stop {
        Stop(u64::from(point.0) | u64::from(steps_left as u32) << 32)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point(self.0 as u32)
    }

    #[inline(always)]
    pub fn steps_left(self) -> i32 {
        (self.0 >> 32) as i32
    }
}

/// A number in the low three bytes, and any hole in the high one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Point(pub u32);

impl Point {
    /// The mover has chosen a hole.
    pub const CHOSEN: Point = Point(0);
    /// The mover is to choose one, and the position is not yet in the history.
    pub const OFFERED: Point = Point(1);
    pub const WAIT: Point = Point(2);
    /// The lap that is due is one too many.
    pub const ENDLESS: Point = Point(3);
    /// The move has taken more steps than machine code may.
    pub const SPENT: Point = Point(4);
    pub const LAP: Point = Point(5);
    pub const CARRY: Point = Point(6);
    pub const TURN_END: Point = Point(7);
    pub const TURN_START: Point = Point(8);
    /// The mover has no move, and there is no rule for that.
    pub const STUCK: Point = Point(9);
    const RULES: u32 = 10;
    pub const HOLE_SHIFT: u8 = 24;

    pub fn rules(address: Address) -> Point {
        Point(Point::RULES + address)
    }

    #[inline(always)]
    pub fn at(self, hole: Hole) -> Point {
        Point(self.0 | u32::from(hole) << Point::HOLE_SHIFT)
    }

    /// `None` for what only plain play does.
    #[inline(always)]
    pub fn of(next: Next) -> Option<Point> {
        match next {
            Next::Lap(hole) => Some(Point::LAP.at(hole)),
            Next::Carry => Some(Point::CARRY),
            Next::TurnEnd => Some(Point::TURN_END),
            Next::TurnStart => Some(Point::TURN_START),
            Next::Rules(address) => Some(Point::rules(address)),
            Next::RoundStart | Next::Offer | Next::RoundEnd(_) | Next::Wait => None,
        }
    }

    pub fn hole(self) -> Hole {
        (self.0 >> Point::HOLE_SHIFT) as Hole
    }

    pub fn without_hole(self) -> Point {
        Point(self.0 % (1 << Point::HOLE_SHIFT))
    }

    /// The other way round.
    pub fn next(self) -> Next {
        match self.without_hole() {
            Point::LAP => Next::Lap(self.hole()),
            Point::CARRY => Next::Carry,
            Point::TURN_END => Next::TurnEnd,
            Point::TURN_START => Next::TurnStart,
            Point::STUCK => Next::RoundEnd(RoundEnding::Stuck),
            Point(point @ Point::RULES..) => Next::Rules(point - Point::RULES),
            _ => Next::Wait,
        }
    }
}
