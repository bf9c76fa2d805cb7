//! Games in which no position can come up twice.

use super::expressions::Builder;
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::ir::{Event, HoleSet, Holes, Parts, Who};

/// The holes' first owners, if with them no move can be undone: each adds to a store, or brings seeds nearer
/// to one.
pub fn irreversible_homes(builder: Builder) -> Option<ByPlayer<HoleSet>> {
    let (rules, geometry) = (builder.rules, builder.geometry);
    let leads_to_store = |player: Player| {
        let (next, home) = (geometry.next(player, rules.sowing.direction), geometry.homes[player]);
        home.each().all(|hole| {
            let mut stops =
                std::iter::successors(Some(hole), |&stop| Some(next[usize::from(stop)])).take(next.len());
            stops.find(|&stop| !home.has(stop)) == Some(geometry.store())
        })
    };
    // The rules for a repetition cannot bring about the first one.
    let in_play = rules.footprint_at(|event| event != Event::Repetition && !event.is_interval());
    let only_captures = Parts::SEEDS.contains(in_play.draws)
        && Parts::STORES.contains(in_play.fills)
        && !in_play.changes(Parts::DIRECTION | Parts::OWNERS | Parts::CLOSED);
    let plays_own = rules.legality.iter().all(|line| line.holes == Holes::Owned(Who::You));
    let always_sows = !rules.has(Event::Lift);
    let only_advances = plays_own && always_sows && rules.sowing.skipping.is_none() && only_captures;
    (only_advances && Player::BOTH.into_iter().all(leads_to_store)).then_some(geometry.homes)
}
