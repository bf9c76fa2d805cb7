//! Stones in play. They go along with the seeds that they are among, or by name.

use super::env;
use super::play::Play;
use crate::base::event::{EventKind, Place};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{NO_SITE, SiteId};
use crate::ir::{Hole, Stones};

impl<S: Seeds> Play<'_, S> {
    /// Notes which stones are among `most` of a place's seeds, and gives how many seeds go in all.
    #[cold]
    pub(super) fn pick_stones(&mut self, place: Place, held: u32, most: u32) -> u32 {
        let (stones, you) = (&self.position.memory.stones, self.position.frame.actor);
        let (seeds, picked) = stones.pick(self.compiled.stones(), place, held, most, you);
        self.picked |= picked;
        seeds
    }

    /// The same for the next drop.
    #[cold]
    pub(super) fn pick_falling(&mut self, most: u32) -> u32 {
        let (position, list) = (&mut *self.position, self.compiled.stones());
        position.memory.stones.forget_falls(list);
        let falling = position.memory.stones.falling(list, position.turn.hand.into(), most, position.mover);
        self.picked = falling.1;
        falling.0
    }

    /// Any stones that were picked follow their seeds, which have come to this place.
    #[inline(always)]
    pub(super) fn bring_stones(&mut self, to: Place) {
        if self.picked != 0 {
            self.put_stones(to);
        }
    }

    #[cold]
    fn put_stones(&mut self, to: Place) {
        let (picked, list) = (std::mem::take(&mut self.picked), self.compiled.stones());
        self.position.memory.stones.put(list, picked, to);
        self.context.quiet.has_hidden_change = true;
        let names = list.iter().enumerate().filter(|(index, _)| picked >> index & 1 == 1);
        self.report(NO_SITE, |play| EventKind::StonesMoved {
            names: names.map(|(_, stone)| stone.name.0.clone()).collect(),
            to,
            board: play.compiled.board(play.position),
        });
    }

    /// Moves one such stone: of several, the first in sowing order, and your own before another's.
    pub(super) fn move_stone(
        &mut self,
        stones: &Stones,
        from: &env::Place<S>,
        to: &env::Place<S>,
        site: SiteId,
    ) {
        let env = self.env();
        let order = self.compiled.geometry.order(env.you, env.direction);
        let first = env.stones_in(stones, from).min_by_key(|(_, lying)| {
            let is_here = |&hole: &Hole| Place::Hole(hole.into()) == lying.place();
            (order.iter().position(is_here), lying.owner.map(|owner| owner != env.you))
        });
        let (Some((index, lying)), Some(to)) = (first, env.place(to)) else { return };
        let (from, held) = (lying.place(), self.seeds_at(lying.place()));
        let seeds = held.min(self.compiled.stones()[index].worth.into());
        self.set_seeds(from, held - seeds);
        self.picked = u8::from(seeds > 0) << index;
        let is_in_play = matches!(from, Place::Hole(_) | Place::Hand);
        let sources = Vec::from_iter(self.is_watched().then_some((from, seeds)));
        self.deliver(if is_in_play { (seeds, 0) } else { (0, seeds) }, sources, to, site);
    }
}
