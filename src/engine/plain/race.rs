//! Both players sowing at once, a seed each to a beat.

use std::mem::swap;

use super::env::{Env, Set};
use super::play::{Next, Play};
use crate::base::event::EventKind;
use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, SiteId, Turn};
use crate::ir::Hole;

/// How a race came out.
pub struct Finish {
    /// Who stopped first, unless it was a tie.
    pub winner: Option<Player>,
    /// Where each stopped.
    pub ends: ByPlayer<Hole>,
    /// What follows instead of the rest of the rule, if the round or the game ended on the way.
    pub then: Option<Next>,
}

impl<S: Seeds> Play<'_, S> {
    /// `None` if a player has no such hole.
    pub(super) fn race(&mut self, from: &Set<S>, by_rules: bool, site: SiteId) -> Option<Finish> {
        let [south, north] = Player::BOTH.map(|you| {
            let env = Env { you, ..self.env() };
            env.first(from.of(&env) & !self.position.closed)
        });
        let mut at = ByPlayer([south?, north?]);
        let (beats, then) =
            if by_rules { self.race_by_rules(&mut at) } else { (self.race_bare(&mut at), None) };
        let winner = Player::BOTH.into_iter().find(|&player| beats[player] < beats[player.rival()]);
        let is_cut_short = then.is_some();
        self.report(site, |play| EventKind::Raced {
            winner,
            is_cut_short,
            board: play.compiled.board(play.position),
        });
        // It could not be told when it happened.
        if let (Some(Next::Wait), Awaiting::Nothing(outcome, why)) = (then, self.position.awaiting) {
            self.report(self.position.frame.site, |_| EventKind::GameEnded { outcome, why });
        }
        let ends = at.map(|stop| if self.compiled.all.has(stop) { stop } else { NOWHERE });
        Some(Finish { winner, ends, then })
    }

    /// Each sows on from any occupied hole, and stops at an empty one or their store. No rule acts.
    /// Gives how many beats each took.
    fn race_bare(&mut self, at: &mut ByPlayer<Hole>) -> ByPlayer<u32> {
        let (compiled, direction, closed) =
            (self.compiled, self.position.turn.direction, self.position.closed);
        let mut hands = ByPlayer::from_fn(|player| self.lift_racing(at[player]));
        let mut beats = ByPlayer([0; 2]);
        while hands.0 != [0; 2] {
            self.spend(2);
            let racing = hands.map(|hand| hand > 0);
            for player in Player::BOTH.into_iter().filter(|&player| racing[player]) {
                at[player] = compiled.next_open(player, direction, at[player], closed).unwrap_or(at[player]);
                match compiled.all.has(at[player]) {
                    true => self.position.holes.set(at[player], self.position.holes.get(at[player]) + 1),
                    false => self.position.stores[player] += 1,
                }
                hands[player] -= 1;
                beats[player] += 1;
            }
            for player in Player::BOTH.into_iter().filter(|&player| racing[player]) {
                let is_relay = hands[player] == 0
                    && compiled.all.has(at[player])
                    && self.position.holes.get(at[player]) > 1;
                if is_relay && self.steps_left.get() >= 0 {
                    hands[player] = self.lift_racing(at[player]);
                }
            }
        }
        beats
    }

    fn lift_racing(&mut self, hole: Hole) -> u32 {
        let seeds = self.position.holes.get(hole);
        self.position.holes.set(hole, 0);
        self.context.laps += u64::from(seeds > 0);
        seeds
    }

    /// Each sows as in a turn of their own. In a beat both seeds fall, and then the rules act, yours first.
    #[cold]
    fn race_by_rules(&mut self, at: &mut ByPlayer<Hole>) -> (ByPlayer<u32>, Option<Next>) {
        let (mover, frame, turn) = (self.position.mover, self.position.frame, self.position.turn);
        let order = [frame.actor, frame.actor.rival()];
        // The events know of one hand only.
        let events = self.context.events.take();
        let fresh = |hole| Turn { is_racing: true, hand: 0, lap: 0, it: hole, played: hole, ..turn };
        let (mut turns, mut due) = (at.map(fresh), ByPlayer([Next::Wait; 2]));
        let (mut beats, mut then) = (ByPlayer([0; 2]), None);
        for player in order {
            due[player] = self.as_racer(player, &mut turns[player], |play| play.sow_chosen(at[player]));
        }
        loop {
            for player in order {
                if then.is_none() {
                    due[player] =
                        self.as_racer(player, &mut turns[player], |play| play.up_to_drop(due[player]));
                    then = Some(due[player]).filter(|next| !matches!(next, Next::Carry | Next::TurnEnd));
                }
            }
            if then.is_some() || !due.0.iter().any(|next| matches!(next, Next::Carry)) {
                break;
            }
            for player in order {
                if let Next::Carry = due[player] {
                    beats[player] += 1;
                    let next = self.as_racer(player, &mut turns[player], Self::drop_next);
                    due[player] = next.unwrap_or(Next::Carry);
                }
            }
        }
        for player in order {
            self.as_racer(player, &mut turns[player], Self::empty_hand);
        }
        *at = turns.map(|turn| turn.it);
        let site = if then.is_some() { self.position.frame.site } else { frame.site };
        (self.position.mover, self.position.frame, self.position.frame.site) = (mover, frame, site);
        self.context.events = events;
        (beats, then)
    }

    fn as_racer<R>(&mut self, player: Player, turn: &mut Turn<S>, work: impl FnOnce(&mut Self) -> R) -> R {
        (self.position.mover, self.position.frame.actor) = (player, player);
        swap(&mut self.position.turn, turn);
        let result = work(self);
        swap(&mut self.position.turn, turn);
        result
    }

    /// Does what is due for a racer, until a seed is to fall or their sowing is over.
    fn up_to_drop(&mut self, mut next: Next) -> Next {
        loop {
            // No board can be put back while the rival holds seeds, so an endless sowing just stops.
            self.context.quiet.laps = 0;
            next = match next {
                _ if self.steps_left.get() < 0 => return Next::Wait,
                Next::Rules(address) => self.run(address),
                Next::Lap(hole) => self.lap(hole),
                Next::Carry
                    if self.position.turn.hand > 0 && self.position.turn.lap <= limits::QUIET_LAPS =>
                {
                    return next;
                }
                Next::Carry | Next::TurnEnd => {
                    self.empty_hand();
                    return Next::TurnEnd;
                }
                _ => return next,
            };
        }
    }
}
