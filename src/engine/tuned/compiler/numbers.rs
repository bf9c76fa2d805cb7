//! Code for numbers and players.

use cranelift_codegen::ir::types::I64;

use super::fields::Field;
use super::values::Value;
use super::{Compiler, View};
use crate::ir::{Gauge, Holes, Number, Operator, Per, Who};

/// A player who may not be there is 2 or more if not.
pub fn may_be_nobody(who: Who) -> bool {
    matches!(who, Who::Capturer | Who::Owner | Who::Claimant)
}

/// A bound on a number's size, before it is kept from wrapping.
fn bound(number: &Number) -> i64 {
    let most = 1 << 31;
    match number {
        Number::Constant(value) => i64::from(*value).abs(),
        Number::Gauge(Gauge::Round | Gauge::Turn | Gauge::Lap) | Number::Local(_) => most,
        Number::Arithmetic(Operator::Times, a, b) => bound(a).min(most) * bound(b).min(most),
        Number::Arithmetic(_, a, b) => bound(a).min(most) + bound(b).min(most),
        Number::Seen(_, inner) => bound(inner),
        _ => u16::MAX.into(),
    }
}

impl<'a> Compiler<'a> {
    pub fn who(&self, who: Who, view: View<'a>) -> Value<'a> {
        let holder = |sets: Field| {
            let [south, north] = [0_u8, 1].map(|player| self.get_set(sets.nth(player)).has(view.it));
            south.then(self.int(0), north.then(self.int(1), 2))
        };
        match who {
            Who::You => view.you,
            Who::Rival => view.you ^ 1,
            Who::South => self.int(0),
            Who::North => self.int(1),
            Who::Mover => self.mover(),
            Who::Starter => self.get(self.fields.starter),
            Who::Capturer => self.get(self.fields.capturer),
            Who::Owner => holder(self.fields.owned),
            Who::Claimant => holder(self.fields.claimed),
        }
    }

    /// Does the steps for a player, if there is any such.
    pub fn with_player(&self, who: Who, view: View<'a>, steps: impl FnOnce(Value<'a>)) {
        let player = self.who(who, view);
        if may_be_nobody(who) { self.when(player.below(2), || steps(player & 1)) } else { steps(player) }
    }

    /// A value for a player, or `none` if there is no such.
    pub fn of_player(
        &self,
        who: Who,
        view: View<'a>,
        none: Value<'a>,
        value: impl FnOnce(Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let result = self.var(none);
        self.with_player(who, view, |player| result.set(value(player)));
        result.get()
    }

    /// A player's part of the stores or the reserves.
    pub fn share(&self, both: Field, player: Value<'a>) -> Value<'a> {
        self.get_for(both.part(0, 2), player)
    }

    /// Adds to that part. The seeds may be fewer than none.
    pub fn add_share(&self, both: Field, player: Value<'a>, seeds: Value<'a>) {
        self.put(both, self.get(both) + (seeds << (player << 4)));
    }

    /// As a count of seeds or holes, which is never below zero.
    pub fn count(&self, number: &Number, view: View<'a>) -> Value<'a> {
        number.constant().map_or_else(|| self.number(number, view).max(0), |count| self.int(count.max(0)))
    }

    pub fn number(&self, number: &Number, view: View<'a>) -> Value<'a> {
        let (fields, zero) = (self.fields, self.int(0));
        let share = |who, both| self.of_player(who, view, zero, |player| self.share(both, player));
        match number {
            Number::Constant(value) => self.int(*value),
            Number::Gauge(gauge) => self.gauge(*gauge, view),
            Number::SeedsIn(holes) if self.is_single(holes, view) => self.seeds_in(self.first(holes, view)),
            Number::SeedsIn(holes) => {
                let wanted = self.spread(self.set(holes, view));
                self.sum(&self.board().with(&wanted, |seeds, wanted| seeds & wanted))
            }
            Number::HolesIn(holes) => self.set(holes, view).count(),
            Number::Stones(stones, place) => self.stones_in(stones, place, view),
            Number::Store(who) => share(*who, fields.stores),
            Number::Reserve(who) => share(*who, fields.reserves),
            Number::Taken(who) => (share(*who, fields.stores) - share(*who, fields.stores_before)).max(0),
            Number::Column(holes) | Number::Row(holes) => {
                self.byte_by(self.first(holes, view), view, 0, |you, _| {
                    let cells = self.geometry.grid.holes().map(|hole| self.geometry.grid.cell(hole, you));
                    cells
                        .map(|(row, column)| if matches!(number, Number::Row(_)) { row } else { column })
                        .collect()
                })
            }
            Number::Counter { index, of } => {
                let counter = &self.rules.counters[usize::from(*index)];
                let field = fields.counters.nth(counter.slot);
                match counter.per {
                    Per::Player => self.of_player(*of, view, zero, |player| self.get_for(field, player)),
                    Per::Game | Per::Hole => self.get(field),
                }
            }
            Number::HoleCounter { index, of } => self.hole_counter(*index, of, view),
            Number::Local(local) => self.get(fields.numbers.nth(*local)),
            Number::Arithmetic(operator @ (Operator::Over | Operator::Mod), a, b)
                if let Some(b @ 1..) = b.constant().map(i64::from)
                    && matches!(**a, Number::Store(_) | Number::SeedsIn(_) | Number::HolesIn(_)) =>
            {
                // These are never negative, which saves most of the work.
                let seeds = self.number(a, view);
                let whole = seeds.unsigned_over(b);
                if *operator == Operator::Over { whole } else { seeds - whole * b }
            }
            Number::Arithmetic(operator, a, b) => {
                let result = self.arithmetic(*operator, self.number(a, view), self.number(b, view));
                if bound(number) > i32::MAX.into() { result.clamp(i32::MIN, i32::MAX) } else { result }
            }
            Number::Seen(side, inner) => self.seen(side, view, zero, |view| self.number(inner, view)),
        }
    }

    fn gauge(&self, gauge: Gauge, view: View<'a>) -> Value<'a> {
        let fields = self.fields;
        let capped = |field| self.get(field).min(i64::from(i32::MAX));
        match gauge {
            Gauge::InPlay => {
                let kept = [fields.stores].into_iter().chain(self.has_reserves.then_some(fields.reserves));
                let shares = kept.flat_map(|both| [0, 2].map(|at| self.get(both.part(at, 2))));
                shares.fold(self.get(fields.total), |rest, share| rest - share)
            }
            Gauge::Hand => self.get(fields.hand),
            Gauge::Round => capped(fields.round),
            Gauge::Turn => capped(fields.turn),
            Gauge::Lap => capped(fields.lap),
            Gauge::Lifted => self.get(fields.lifted),
            Gauge::Found => self.get(fields.found),
            Gauge::Made => self.get(fields.made),
            Gauge::Direction => self.int(1) - view.direction * 2,
        }
    }

    fn hole_counter(&self, index: u8, holes: &Holes, view: View<'a>) -> Value<'a> {
        let field = self.fields.hole_counters.nth(self.rules.counters[usize::from(index)].slot);
        if self.is_single(holes, view) {
            let hole = self.first(holes, view);
            return self.all().has(hole).then(self.lane(field, hole), 0);
        }
        let (holes, sum) = (self.set(holes, view), self.var(self.int(0)));
        self.for_each(holes, |hole| sum.set(sum.get() + self.lane(field, hole)));
        sum.get()
    }

    /// Like [`Operator::apply`], but the result may be past 32 bits.
    fn arithmetic(&self, operator: Operator, a: Value<'a>, b: Value<'a>) -> Value<'a> {
        match operator {
            Operator::Plus => a + b,
            Operator::Minus => a - b,
            Operator::Times => a * b,
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
            Operator::Over | Operator::Mod => {
                let size =
                    b.known().map_or_else(|| b.max(self.int(0) - b).max(1), |b| self.int(b.abs().max(1)));
                let near = a.over(size);
                let whole = near - (a - near * size).below(0).to(I64);
                let quotient = b.below(0).then(self.int(0) - whole, whole);
                let result = if operator == Operator::Over { quotient } else { a - whole * size };
                (b.any() & quotient.at_most(i64::from(i32::MAX))).then(result, 0)
            }
        }
    }
}
