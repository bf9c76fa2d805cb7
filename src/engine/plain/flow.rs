//! The order of turns and rounds, which every game shares.

use std::cmp::Ordering;

use super::play::{Next, Play};
use crate::base::event::{EventKind, GameEnding, RoundEnding};
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::{ByPlayer, Player};
use crate::base::state::Outcome;
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, LastRound, NO_SITE, SiteId};
use crate::ir::{Ending, Event, Lasts, Verdict};

impl<S: Seeds> Play<'_, S> {
    /// The event's rules, or else what follows them.
    #[inline(always)]
    pub fn rules_or(&mut self, event: Event, after: impl FnOnce(&mut Self) -> Next) -> Next {
        match self.compiled.program.entry(event) {
            Some(address) => Next::Rules(address),
            None => after(self),
        }
    }

    pub fn rules(&mut self, event: Event) -> Next {
        self.rules_or(event, |play| play.after(event))
    }

    /// What follows an event's rules, if none of them has said otherwise.
    #[inline]
    pub fn after(&mut self, event: Event) -> Next {
        self.position.frame.actor = self.position.mover;
        match event {
            Event::RoundStart => {
                self.position.turn.number = 0;
                Next::TurnStart
            }
            Event::TurnStart => {
                self.empty_hand();
                Next::Offer
            }
            Event::Stuck => self.offer_again(),
            Event::Repetition if self.position.frame.site == NO_SITE => Next::Wait,
            Event::Repetition => Next::RoundEnd(RoundEnding::Repetition),
            Event::Lift => Next::Lap(self.position.turn.played),
            Event::AnySeed | Event::PassingSeed => Next::Carry,
            Event::LastSeed | Event::LastSeedInStore => Next::TurnEnd,
            Event::TurnEnd => {
                self.empty_hand();
                self.hand_over()
            }
            Event::RoundEnd => self.count_round(),
            Event::BetweenRounds => self.new_round(),
            Event::NewRound => Next::RoundStart,
        }
    }

    /// What follows a rule that stops the list.
    #[inline]
    pub fn stop(&mut self, event: Event, ending: Ending, site: SiteId) -> Next {
        let actor = self.position.frame.actor;
        self.position.frame.site = site;
        match ending {
            Ending::Match(verdict) => self.judge(verdict, ByPlayer::from_fn(|player| player == actor), site),
            _ if event.is_interval() => self.after(event),
            Ending::Round if event == Event::Repetition => Next::RoundEnd(RoundEnding::Repetition),
            Ending::Round => Next::RoundEnd(RoundEnding::Rule),
            Ending::Pass if !event.is_sowing() => self.pass(site),
            Ending::Turn | Ending::PlayAgain | Ending::Pass => {
                if ending == Ending::PlayAgain {
                    self.position.turn.again = actor == self.position.mover;
                    self.report(site, |_| EventKind::PlaysAgain { player: actor });
                } else if event == Event::Stuck {
                    self.report(site, |play| EventKind::Skipped { player: play.position.mover });
                }
                if event == Event::TurnEnd { self.after(event) } else { Next::TurnEnd }
            }
        }
    }

    /// Ends the game with a verdict on one player or both.
    pub fn judge(&mut self, verdict: Verdict, on: ByPlayer<bool>, site: SiteId) -> Next {
        let player = if on[Player::South] { Player::South } else { Player::North };
        let outcome = match verdict {
            _ if on.0 == [true; 2] => Outcome::Draw,
            Verdict::Win => Outcome::Won(player),
            Verdict::Lose => Outcome::Won(player.rival()),
            Verdict::Draw => Outcome::Draw,
        };
        self.empty_hand();
        if self.position.turn.number > 0 {
            self.note_round(RoundEnding::Rule, site);
        }
        self.finish(outcome, GameEnding::Rule, site)
    }

    #[cold]
    pub fn finish(&mut self, outcome: Outcome, why: GameEnding, site: SiteId) -> Next {
        self.position.awaiting = Awaiting::Nothing(outcome, why);
        self.position.legal = S::Mask::NONE;
        self.report(site, |_| EventKind::GameEnded { outcome, why });
        Next::Wait
    }

    pub fn start_round(&mut self) -> Next {
        self.empty_hand();
        let position = &mut *self.position;
        (position.mover, position.capturer) = (position.starter, None);
        (position.turn.number, position.turn.passes) = (0, 0);
        position.past.0 = position.past.1;
        self.report(NO_SITE, |play| EventKind::RoundBegan {
            round: play.position.round,
            starter: play.position.starter,
            board: play.compiled.board(play.position),
        });
        // An opening that sows is the starter's first turn.
        self.new_turn();
        self.rules(Event::RoundStart)
    }

    #[inline(always)]
    fn new_turn(&mut self) {
        self.spend(1);
        self.context.quiet.laps = 0;
        let position = &mut *self.position;
        let turn = &mut position.turn;
        (turn.lap, turn.lifted, turn.found, turn.made, turn.sown) = (0, 0, 0, 0, S::Mask::NONE);
        (turn.it, turn.origin, turn.played) = (NOWHERE, NOWHERE, NOWHERE);
        (turn.is_endless, turn.again) = (false, false);
        turn.direction = self.compiled.rules.sowing.direction;
        (turn.number, turn.stores_before) = (turn.number.saturating_add(1), position.stores);
        position.frame.actor = position.mover;
        if self.compiled.has_turn_memory {
            self.compiled.forget(position, Lasts::Turn);
        }
    }

    #[inline(always)]
    pub fn start_turn(&mut self) -> Next {
        self.empty_hand();
        self.new_turn();
        self.rules_or(Event::TurnStart, |_| Next::Offer)
    }

    #[inline(always)]
    pub fn offer(&mut self) -> Next {
        let legal = self.compiled.legal(self.env());
        if legal.any() {
            return self.await_sowing(legal);
        }
        self.position.frame.site = NO_SITE;
        self.rules_or(Event::Stuck, |_| Next::RoundEnd(RoundEnding::Stuck))
    }

    /// The rules for being stuck may have given the mover something to sow.
    fn offer_again(&mut self) -> Next {
        self.empty_hand();
        let legal = self.compiled.legal(self.env());
        if legal.any() { self.await_sowing(legal) } else { Next::RoundEnd(RoundEnding::Stuck) }
    }

    #[inline(always)]
    fn await_sowing(&mut self, legal: S::Mask) -> Next {
        let position = &mut *self.position;
        (position.awaiting, position.legal, position.turn.passes) = (Awaiting::Sowing, legal, 0);
        self.note_position()
    }

    /// Adds a position that awaits a sowing to the history, and runs the rules if it has come up too often.
    #[inline(always)]
    pub fn note_position(&mut self) -> Next {
        let times = self.compiled.note_position(self.position, self.context);
        times.map_or(Next::Wait, |times| self.repeated(times))
    }

    #[cold]
    pub fn repeated(&mut self, times: u16) -> Next {
        self.position.frame.site = NO_SITE;
        self.report(NO_SITE, |_| EventKind::Repeated { times: times.into() });
        self.rules_or(Event::Repetition, |_| Next::Wait)
    }

    fn pass(&mut self, site: SiteId) -> Next {
        let player = self.position.mover;
        self.report(site, |_| EventKind::Passed { player });
        self.position.turn.passes += 1;
        if self.position.turn.passes == 2 {
            return Next::RoundEnd(RoundEnding::Passes);
        }
        self.position.mover = player.rival();
        Next::TurnStart
    }

    #[inline(always)]
    pub fn end_turn(&mut self) -> Next {
        self.empty_hand();
        self.position.turn.passes = 0;
        self.rules_or(Event::TurnEnd, Self::hand_over)
    }

    #[inline(always)]
    fn hand_over(&mut self) -> Next {
        if !self.position.turn.again {
            self.position.mover = self.position.mover.rival();
        }
        Next::TurnStart
    }

    fn note_round(&mut self, why: RoundEnding, site: SiteId) {
        let position = &mut *self.position;
        position.last_round =
            LastRound { count: position.last_round.count + 1, why, site, stores: position.stores };
        // No round is under way until the next starts.
        position.turn.number = 0;
    }

    pub fn end_round(&mut self, why: RoundEnding) -> Next {
        self.empty_hand();
        self.note_round(why, self.position.frame.site);
        self.rules(Event::RoundEnd)
    }

    fn count_round(&mut self) -> Next {
        self.empty_hand();
        self.compiled.forget(self.position, Lasts::Round);
        let position = &mut *self.position;
        position.claimed = ByPlayer::default();
        position.last_round.stores = position.stores;
        let (round, LastRound { count, why, site, stores }) = (position.round, position.last_round);
        self.report(site, |play| EventKind::RoundEnded {
            round,
            why,
            board: play.compiled.board(play.position),
        });
        if self.compiled.has_rounds() && count < self.context.rounds {
            return self.rules(Event::BetweenRounds);
        }
        let outcome = match stores[Player::South].cmp(&stores[Player::North]) {
            Ordering::Greater => Outcome::Won(Player::South),
            Ordering::Less => Outcome::Won(Player::North),
            Ordering::Equal => Outcome::Draw,
        };
        self.finish(
            outcome,
            if self.compiled.has_rounds() { GameEnding::RoundLimit } else { GameEnding::Count },
            NO_SITE,
        )
    }

    fn new_round(&mut self) -> Next {
        self.empty_hand();
        let position = &mut *self.position;
        for player in Player::BOTH {
            position.owned[player] |= position.closed & Mask::from_set(self.compiled.geometry.homes[player]);
        }
        position.closed = S::Mask::NONE;
        position.round = position.round.saturating_add(1);
        position.starter = position.next_starter;
        position.next_starter = position.starter.rival();
        position.mover = position.starter;
        (position.turn.it, position.turn.direction) = (NOWHERE, self.compiled.rules.sowing.direction);
        self.rules(Event::NewRound)
    }
}
