//! Code for the order of turns. What ends or begins a round is left to plain play.

use cranelift_codegen::ir::types::I64;

use super::Compiler;
use super::values::Value;
use crate::base::mask::{Mask, NOWHERE};
use crate::engine::plain::program::Address;
use crate::engine::position::NO_SITE;
use crate::engine::tuned::point::Point;
use crate::ir::{Ending, Event, HoleSet, Lasts, Parts, Per, Triggers};

/// The first byte of each [`Awaiting`](crate::engine::position::Awaiting) that machine code writes.
#[derive(Clone, Copy)]
pub enum Awaited {
    Sowing,
    Hole,
    Word,
    Lot,
}

impl<'a> Compiler<'a> {
    /// Goes to an event's rules, or else to what follows them.
    pub fn rules_or(&self, event: Event, otherwise: impl FnOnce()) {
        match self.program.entry(event) {
            Some(at) => self.jump(self.blocks.ops[at as usize]),
            None => otherwise(),
        }
    }

    /// What follows an event's rules, at the op that ends them.
    pub fn after(&self, event: Event, at: Address) {
        let (fields, blocks) = (self.fields, &self.blocks);
        self.restore_mover();
        if matches!(event, Event::TurnStart | Event::TurnEnd) {
            self.leave_if(self.get(fields.hand).any(), Point::rules(at));
        }
        match event {
            Event::TurnStart => self.jump(blocks.offer),
            Event::Lift => self.lift(self.get(fields.played)),
            Event::PassingSeed => self.jump(blocks.carry_on),
            Event::LastSeed | Event::LastSeedInStore => self.jump(blocks.turn_end),
            Event::TurnEnd => self.hand_over(),
            _ => self.leave(Point::rules(at)),
        }
    }

    /// What follows an op that stops the list.
    pub fn stop(&self, event: Event, ending: Ending, at: Address) {
        let fields = self.fields;
        match ending {
            _ if event.is_interval() => self.leave(Point::rules(at)),
            Ending::Match(_) | Ending::Round => self.leave(Point::rules(at)),
            Ending::Pass if !event.is_sowing() => {
                self.leave_if(self.get(fields.passes).any(), Point::rules(at));
                self.put(fields.passes, 1);
                self.next_turn(self.mover() ^ 1);
            }
            Ending::Turn | Ending::PlayAgain | Ending::Pass => {
                if ending == Ending::PlayAgain {
                    self.put(fields.again, self.get(fields.actor).is(self.mover()).to(I64));
                }
                if event == Event::TurnEnd {
                    return self.after(event, at);
                }
                self.restore_mover();
                self.jump(self.blocks.turn_end);
            }
        }
    }

    fn hand_over(&self) {
        self.next_turn(self.mover() ^ self.get(self.fields.again) ^ 1);
    }

    fn next_turn(&self, mover: Value<'a>) {
        self.put(self.fields.mover, mover);
        self.put(self.fields.actor, mover);
        self.jump(self.blocks.turn_start);
    }

    pub fn write_turns(&self) {
        let (fields, blocks) = (self.fields, &self.blocks);
        self.begin(blocks.turn_end);
        self.leave_if(self.get(fields.hand).any(), Point::TURN_END);
        if self.footprint.triggers(Triggers::TRIAL) {
            self.when(self.get(fields.is_trial).any(), || self.leave(Point::TURN_END));
        }
        self.put(fields.passes, 0);
        self.rules_or(Event::TurnEnd, || self.hand_over());

        self.begin(blocks.turn_start);
        self.leave_if(self.get(fields.hand).any(), Point::TURN_START);
        self.leave_if_stones_move(Point::TURN_START);
        self.new_turn();
        self.rules_or(Event::TurnStart, || self.jump(blocks.offer));

        self.begin(blocks.offer);
        let legal = self.legal(self.view());
        self.when(legal.none(), || {
            self.put(fields.site, i64::from(NO_SITE));
            self.rules_or(Event::Stuck, || self.leave(Point::STUCK));
        });
        self.put(fields.awaiting, Awaited::Sowing as i64);
        self.put(fields.legal, legal);
        self.put(fields.passes, 0);
        self.leave(Point::OFFERED);
    }

    fn new_turn(&self) {
        let (fields, nowhere) = (self.fields, i64::from(NOWHERE));
        self.spend(self.int(1));
        self.leave_if_run_away();
        if self.relays {
            self.put(fields.quiet_laps, 0);
        }
        for (parts, field, value) in [
            (Parts::LAP, fields.lap, 0),
            (Parts::LIFTED, fields.lifted, 0),
            (Parts::FOUND, fields.found, 0),
            (Parts::MADE, fields.made, 0),
            (Parts::SOWN, fields.sown, 0),
            (Parts::ORIGIN | Parts::PLAYED, fields.origin, nowhere),
            (Parts::PLAYED, fields.played, nowhere),
            (Parts::ENDLESS, fields.is_endless, 0),
        ] {
            self.note(parts, field, || self.int(value));
        }
        self.put(fields.it, nowhere);
        self.put(fields.again, 0);
        if self.footprint.changes(Parts::DIRECTION) {
            self.put(fields.direction, self.rules.sowing.direction as i64);
        }
        self.put(fields.turn, (self.get(fields.turn) + 1).min(i64::from(u32::MAX)));
        self.note(Parts::TAKEN, fields.stores_before, || self.get(fields.stores));

        for counter in self.rules.counters.iter().filter(|counter| counter.lasts == Lasts::Turn) {
            let slot = counter.slot;
            match counter.per {
                Per::Game => self.put(fields.counters.nth(slot), 0),
                Per::Player => (slot..slot + 2).for_each(|slot| self.put(fields.counters.nth(slot), 0)),
                Per::Hole => self.store_lanes(fields.hole_counters.nth(slot), &self.lanes_of(|_| 0)),
            }
        }
        for (index, zone) in self.rules.zones.iter().enumerate().filter(|(_, zone)| zone.lasts == Lasts::Turn)
        {
            self.put(fields.zones.nth(index), self.holes(HoleSet::of(zone.start.iter().copied())));
        }
    }
}
