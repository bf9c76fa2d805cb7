//! One move: from a decision to the next.

use std::cell::Cell;

use super::compiled::Compiled;
use super::context::PlayContext;
use super::env::Env;
use super::program::Address;
use super::trial::PlainTrials;
use crate::base::event::{self, EventKind, RoundEnding};
use crate::base::limits;
use crate::base::mask::Mask;
use crate::engine::position::seeds::Seeds;
use crate::engine::position::stones::Picked;
use crate::engine::position::{Awaiting, Position, SiteId};
use crate::ir::Hole;

/// What is due next.
#[derive(Clone, Copy, Debug)]
pub enum Next {
    RoundStart,
    TurnStart,
    /// Find the mover's legal moves.
    Offer,
    Rules(Address),
    /// Lift all of a hole and sow it.
    Lap(Hole),
    /// Drop the seeds in the hand.
    Carry,
    TurnEnd,
    RoundEnd(RoundEnding),
    /// Someone must decide, or the game is over.
    Wait,
}

/// A move under way. The files beside this one each add the methods for one part of it.
pub struct Play<'a, S: Seeds> {
    pub compiled: &'a Compiled<S>,
    pub position: &'a mut Position<S>,
    pub context: &'a mut PlayContext<S>,
    /// Negative once the rules have run away. See [`limits::STEPS`].
    pub steps_left: &'a Cell<i32>,
    /// The stones among the seeds that are on their way from one place to another.
    pub picked: Picked,
}

impl<'a, S: Seeds> Play<'a, S> {
    #[inline(always)]
    pub fn new(
        compiled: &'a Compiled<S>,
        position: &'a mut Position<S>,
        context: &'a mut PlayContext<S>,
        steps_left: &'a Cell<i32>,
    ) -> Self {
        Play { compiled, position, context, steps_left, picked: 0 }
    }

    #[inline(always)]
    pub fn decide(&mut self, choice: u8) -> Next {
        if matches!(self.position.awaiting, Awaiting::Sowing) {
            self.sow_chosen(choice)
        } else {
            self.answer(choice)
        }
    }

    #[inline(never)]
    pub fn go_on(&mut self, mut next: Next) {
        loop {
            // In the order of an ordinary move, so that it runs straight through.
            if let Next::Carry = next {
                next = self.carry();
            }
            if let Next::Rules(address) = next {
                next = self.run(address);
            }
            if let Next::Lap(hole) = next {
                next = self.lap(hole);
            }
            if let (Next::TurnEnd, false) = (next, self.context.is_trial) {
                next = self.end_turn();
            }
            if let Next::TurnStart = next {
                next = self.start_turn();
            }
            if let Next::Offer = next {
                next = self.offer();
            }
            if self.stops_at(next) {
                return;
            }
            if let Next::RoundEnd(_) | Next::RoundStart = next {
                next = self.step(next);
            }
        }
    }

    /// Whether the move goes no further. A move that is only tried ends with its sowing.
    #[inline]
    pub fn stops_at(&mut self, next: Next) -> bool {
        match next {
            Next::Wait => {}
            _ if self.steps_left.get() < 0 => {}
            Next::TurnEnd | Next::RoundEnd(_) | Next::RoundStart if self.context.is_trial => self.end_trial(),
            _ => return false,
        }
        true
    }

    /// Does what is due, and says what is due then.
    #[inline(never)]
    pub fn step(&mut self, next: Next) -> Next {
        match next {
            Next::RoundStart => self.start_round(),
            Next::TurnStart => self.start_turn(),
            Next::Offer => self.offer(),
            Next::Rules(address) => self.run(address),
            Next::Lap(hole) => self.lap(hole),
            Next::Carry => self.carry(),
            Next::TurnEnd => self.end_turn(),
            Next::RoundEnd(why) => self.end_round(why),
            Next::Wait => next,
        }
    }

    #[inline(always)]
    pub fn env(&self) -> Env<'_, S> {
        let position = &*self.position;
        Env {
            compiled: self.compiled,
            position,
            steps_left: self.steps_left,
            you: position.frame.actor,
            it: position.turn.it,
            origin: position.turn.origin,
            direction: position.turn.direction,
            is_trial: self.context.is_trial,
            trials: &PlainTrials,
            moves: S::Mask::NONE,
        }
    }

    #[inline(always)]
    pub fn spend(&self, steps: u32) {
        self.steps_left.set(self.steps_left.get().saturating_sub_unsigned(steps));
    }

    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.context.events.is_some()
    }

    #[inline(always)]
    pub fn report(&mut self, site: SiteId, kind: impl FnOnce(&Self) -> EventKind) {
        if self.is_watched() {
            self.report_now(site, kind);
        }
    }

    #[cold]
    #[inline(never)]
    fn report_now(&mut self, site: SiteId, kind: impl FnOnce(&Self) -> EventKind) {
        let event = event::Event { kind: kind(self), rule: self.compiled.cite(site) };
        if let Some(events) = &mut self.context.events
            && (events.len() < limits::EVENTS
                || matches!(event.kind, EventKind::GameEnded { .. } | EventKind::Endless { .. }))
        {
            events.push(event);
        }
    }
}
