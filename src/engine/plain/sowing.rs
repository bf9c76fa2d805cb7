//! The plain way to sow, seed by seed. It is the definition: the tuned path must do the same.

use super::actions::Sources;
use super::actions::at;
use super::env::{Env, Set};
use super::play::{Next, Play};
use super::program::Portion;
use super::quiet::QuietLaps;
use crate::base::event::{EventKind, Place};
use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{NO_SITE, Position, SiteId, Turn};
use crate::ir::{Event, Hole};

impl<S: Seeds> Play<'_, S> {
    #[inline(always)]
    pub fn sow_chosen(&mut self, hole: Hole) -> Next {
        let turn = &mut self.position.turn;
        (turn.it, turn.played, turn.origin) = (hole, hole, hole);
        self.rules_or(Event::Lift, |_| Next::Lap(hole))
    }

    /// Lifts all of a hole and sows it.
    #[inline(always)]
    pub fn lap(&mut self, hole: Hole) -> Next {
        if self.position.holes.get(hole) == 0 && self.position.turn.hand == 0 {
            return Next::TurnEnd;
        }
        if self.is_endless(hole) {
            return self.end_endless();
        }
        self.lift(hole, NO_SITE)
    }

    fn lift(&mut self, hole: Hole, site: SiteId) -> Next {
        let seeds = self.position.holes.get(hole);
        self.position.holes.set(hole, 0);
        if !self.compiled.stones().is_empty() {
            self.pick_stones(at(hole), seeds, seeds);
        }
        let from = if self.is_watched() { vec![(at(hole), seeds)] } else { Sources::new() };
        self.begin_lap(seeds, hole, hole, from, site)
    }

    /// The effect `sow`.
    #[inline]
    pub fn sow(&mut self, portion: &Portion<S>, start: Option<&Set<S>>, site: SiteId) -> Next {
        let holes = portion.holes.of(&self.env());
        let position = &mut *self.position;
        self.context.quiet.has_hidden_change |=
            std::mem::replace(&mut position.mover, position.frame.actor) != position.mover;
        if !holes.is_single() || start.is_some() || portion.each.is_some() || !portion.others.is_empty() {
            return self.sow_portion(portion, holes, start, site);
        }
        let hole = holes.lowest();
        if position.turn.played == NOWHERE {
            position.turn.played = hole;
        }
        if !self.is_watched() || self.position.holes.get(hole) == 0 && self.position.turn.hand == 0 {
            return Next::Lap(hole);
        }
        if self.is_endless(hole) { self.end_endless() } else { self.lift(hole, site) }
    }

    fn sow_portion(
        &mut self,
        portion: &Portion<S>,
        holes: S::Mask,
        start: Option<&Set<S>>,
        site: SiteId,
    ) -> Next {
        let (env, geometry) = (self.env(), &self.compiled.geometry);
        let order = geometry.order(env.you, env.direction);
        let origin = match holes.is_single() {
            true => holes.lowest(),
            false => order.iter().rev().copied().find(|&hole| holes.has(hole)).unwrap_or(env.it),
        };
        let first =
            start.and_then(|start| env.first(start.of(&env))).or((origin == NOWHERE).then_some(order[0]));
        let before = first
            .map_or(origin, |first| geometry.next(env.you, env.direction.reversed())[usize::from(first)]);
        if self.is_endless(NOWHERE) {
            return self.end_endless();
        }
        let mut sources = Sources::new();
        let (in_play, kept) = self.draw_portion(portion, holes, &mut sources);
        if in_play + kept == 0 && self.position.turn.hand == 0 {
            return Next::TurnEnd;
        }
        if self.position.turn.played == NOWHERE {
            self.position.turn.played = origin;
        }
        self.begin_lap(in_play + kept, origin, before, sources, site)
    }

    /// Takes `seeds` in hand, to drop them from the stop after `before`.
    fn begin_lap(&mut self, seeds: u32, origin: Hole, before: Hole, from: Sources, site: SiteId) -> Next {
        let (player, turn) = (self.position.mover, &mut self.position.turn);
        turn.hand += seeds as u16;
        (turn.lifted, turn.sown, turn.lap) = (turn.hand, S::Mask::NONE, turn.lap.saturating_add(1));
        (turn.it, turn.origin, turn.at) = (origin, origin, before);
        let seeds = turn.hand.into();
        self.context.laps += 1;
        self.context.quiet.laps += 1;
        self.spend(seeds);
        self.report(site, |_| EventKind::Lifted { player, from, seeds });
        self.bring_stones(Place::Hand);
        Next::Carry
    }

    /// Drops seeds until one needs the rules.
    pub fn carry(&mut self) -> Next {
        while self.position.turn.hand > 0 {
            if let Some(next) = self.drop_next() {
                return next;
            }
        }
        Next::TurnEnd
    }

    /// Makes one drop, and says what is due unless that is the next drop.
    #[inline(always)]
    pub(super) fn drop_next(&mut self) -> Option<Next> {
        let (compiled, env, turn) = (self.compiled, self.env(), &self.position.turn);
        let blocked =
            env.position.closed | compiled.skipping.as_ref().map_or(S::Mask::NONE, |holes| holes.of(&env));
        let Some(stop) = compiled.next_open(env.you, env.direction, turn.at, blocked) else {
            return Some(Next::TurnEnd);
        };
        let it = if compiled.all.has(stop) { stop } else { NOWHERE };
        let seeds = compiled
            .dropping
            .as_ref()
            .map_or(1, |seeds| seeds.count(&Env { it, ..env }).clamp(1, turn.hand.into()));
        let seeds = if compiled.stones().is_empty() { seeds } else { self.pick_falling(seeds) };
        let to = self.drop(stop, it, seeds as u16);
        self.bring_stones(to);
        if self.position.turn.hand > 0 {
            return compiled.program.entry(Event::PassingSeed).filter(|_| it != NOWHERE).map(Next::Rules);
        }
        self.report(NO_SITE, |play| EventKind::LapEnded { at: to, board: compiled.board(play.position) });
        let event = if it == NOWHERE { Event::LastSeedInStore } else { Event::LastSeed };
        Some(self.rules_or(event, |_| Next::TurnEnd))
    }

    #[inline(always)]
    fn drop(&mut self, stop: Hole, it: Hole, seeds: u16) -> Place {
        let position = &mut *self.position;
        let (to, found) = if it == NOWHERE {
            position.stores[position.mover] += seeds;
            (Place::Store(position.mover), position.stores[position.mover] - seeds)
        } else {
            let found = position.holes.get(it);
            position.holes.set(it, found + u32::from(seeds));
            (at(it), found as u16)
        };
        let turn = &mut position.turn;
        (turn.at, turn.it, turn.found, turn.made) = (stop, it, found, found + seeds);
        turn.hand -= seeds;
        turn.sown |= Mask::bit(it);
        self.report(NO_SITE, |_| EventKind::Dropped {
            to,
            seeds: seeds.into(),
            holds: (found + seeds).into(),
        });
        to
    }

    /// Whether the lap that is due is one too many. `origin` is its hole, if it lifts all of one.
    #[inline(always)]
    pub fn is_endless(&mut self, origin: Hole) -> bool {
        let (position, quiet) = (&*self.position, &mut self.context.quiet);
        let Position { holes, stores, reserves, claimed, turn: Turn { hand, .. }, .. } = *position;
        // Where each player has their own loop, a capture moves seeds from one loop to the other.
        let has_crossed = |south: S::Mask| holes.sum(south) != quiet.holes.sum(south);
        if quiet.laps == 0
            || (stores, reserves, claimed) != (quiet.stores, quiet.reserves, quiet.claimed)
            || self.compiled.south_loop.is_some_and(has_crossed)
        {
            let (has_hidden_change, stones) = (self.compiled.reads_lap, position.memory.stones);
            *quiet = QuietLaps {
                laps: 0,
                has_hidden_change,
                stores,
                reserves,
                claimed,
                holes,
                hand,
                origin,
                stones,
            };
            return false;
        }
        // A sowing that is back where it began would go round until the limit, to the same end.
        let is_back = || {
            !quiet.has_hidden_change
                && origin != NOWHERE
                && (origin, hand, holes) == (quiet.origin, quiet.hand, quiet.holes)
        };
        quiet.laps >= limits::QUIET_LAPS || is_back()
    }

    #[cold]
    pub fn end_endless(&mut self) -> Next {
        self.position.holes = self.context.quiet.holes;
        (self.position.turn.hand, self.position.memory.stones) =
            (self.context.quiet.hand, self.context.quiet.stones);
        self.position.turn.is_endless = true;
        self.context.endless += 1;
        self.report(NO_SITE, |play| EventKind::Endless {
            laps: play.context.quiet.laps,
            board: play.compiled.board(play.position),
        });
        Next::TurnEnd
    }
}
