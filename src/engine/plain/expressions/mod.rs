//! Turns the IR's expressions into closures, with all that is known ahead of play worked out.

mod conditions;
mod filters;
mod numbers;
pub mod predict;
mod sets;
mod trial;

use super::env::{Amount, Env, Place};
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::seeds::Seeds;
use crate::ir::{self, Count, Direction, Geometry, HoleSet, Holes, Rules, View, Viewpoint, Who};

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub rules: &'a Rules,
    pub geometry: &'a Geometry,
    pub within: Within,
}

/// Where an expression is written. `moves` in a legality line, or `landing` in the `sow` line, would
/// otherwise call itself without end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Within {
    Rule,
    /// `moves` are those that the lines above allow.
    Legality,
    /// In the `sow` line, a predicted lap skips nothing and drops one seed at a time.
    Skipping,
}

impl Builder<'_> {
    /// The holes for each player, if they never change.
    pub fn fixed(&self, holes: &Holes) -> Option<ByPlayer<HoleSet>> {
        let sets =
            ByPlayer::from_fn(|you| self.geometry.fixed(holes, Viewpoint { you, it: None, at_home: false }));
        Some(ByPlayer([sets.0[0]?, sets.0[1]?]))
    }

    /// The holes for each player and each "it", if they depend on nothing else and are none without an "it".
    pub fn fixed_by_it(&self, holes: &Holes) -> Option<ByPlayer<Vec<HoleSet>>> {
        fn needs_it(holes: &Holes) -> bool {
            match holes {
                Holes::It => true,
                Holes::Facing(inner) | Holes::InLine(inner) | Holes::Beside { of: inner, .. } => {
                    needs_it(inner)
                }
                Holes::Both(parts) => parts.iter().any(needs_it),
                Holes::Either(parts) => parts.iter().all(needs_it),
                _ => false,
            }
        }
        needs_it(holes).then_some(())?;
        let [south, north]: [Option<Vec<HoleSet>>; 2] = Player::BOTH.map(|you| {
            let set = |it| self.geometry.fixed(holes, Viewpoint { you, it: Some(it), at_home: false });
            self.geometry.grid.holes().map(set).collect()
        });
        Some(ByPlayer([south?, north?]))
    }

    pub fn place<S: Seeds>(&self, place: &ir::Place) -> Place<S> {
        match place {
            ir::Place::Holes(holes) => Place::Holes(self.set(holes)),
            ir::Place::Store(who) => Place::Store(*who),
            ir::Place::Reserve(who) => Place::Reserve(*who),
            ir::Place::Hand => Place::Hand,
        }
    }

    fn view<S: Seeds>(&self, view: &View) -> Side<S> {
        match view {
            View::As(who) => Side::As(*who),
            View::Named { .. } => Side::As(Who::You),
            View::Going(direction) => Side::Going(self.amount(direction)),
        }
    }

    fn counts<S: Seeds>(&self, counts: &[Count]) -> Vec<Range<S>> {
        let range = |count: &Count| match count {
            Count::Exactly(n) => Range::Between(self.amount(n), self.amount(n)),
            Count::Between(low, high) => Range::Between(self.amount(low), self.amount(high)),
            Count::AtLeast(n) => Range::Between(self.amount(n), Amount::Constant(i32::MAX)),
            Count::AtMost(n) => Range::Between(Amount::Constant(i32::MIN), self.amount(n)),
            Count::Even => Range::Parity(0),
            Count::Odd => Range::Parity(1),
        };
        counts.iter().map(range).collect()
    }
}

enum Side<S: Seeds> {
    As(Who),
    Going(Amount<S>),
}

impl<S: Seeds> Side<S> {
    /// The environment from this side. `None` if there is no such player, as for an unclaimed hole's
    /// claimant.
    #[inline]
    fn turn<'a>(&self, env: &Env<'a, S>) -> Option<Env<'a, S>> {
        Some(match self {
            Side::As(who) => Env { you: env.who(*who)?, ..*env },
            Side::Going(direction) => Env { direction: Direction::from_number(direction.of(env)), ..*env },
        })
    }
}

enum Range<S: Seeds> {
    Between(Amount<S>, Amount<S>),
    Parity(i32),
}

impl<S: Seeds> Range<S> {
    #[inline]
    fn admits(ranges: &[Self], value: i32, env: &Env<S>) -> bool {
        ranges.iter().any(|range| match range {
            Range::Between(low, high) => (low.of(env)..=high.of(env)).contains(&value),
            Range::Parity(parity) => value & 1 == *parity,
        })
    }

    /// The one range that constant counts come to, if they touch one another.
    fn merged(ranges: &[Self]) -> Option<(i32, i32)> {
        let mut bounds = ranges.iter().map(|range| match range {
            Range::Between(Amount::Constant(low), Amount::Constant(high)) if low <= high => {
                Some((*low, *high))
            }
            _ => None,
        });
        let first = bounds.next()??;
        bounds.try_fold(first, |(low, high), next| {
            let (from, to) = next?;
            (from <= high.saturating_add(1) && low <= to.saturating_add(1))
                .then(|| (low.min(from), high.max(to)))
        })
    }
}
