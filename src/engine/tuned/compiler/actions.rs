//! Code for the effects that move seeds and change marks and counters.

use cranelift_codegen::ir::types::I64;

use super::board::Lanes;
use super::fields::Field;
use super::values::Value;
use super::{Compiler, Source, View};
use crate::base::event::Mark;
use crate::base::limits;
use crate::base::mask::NOWHERE;
use crate::engine::plain::program::{Action, Portion, Target};
use crate::engine::tuned::point::Point;
use crate::ir::{End, Holes, Per, Place, Who};

impl<'a> Compiler<'a> {
    pub fn act(&self, action: &Action<Source>, here: Point) {
        let (fields, view) = (self.fields, self.view());
        match action {
            Action::Move { portion, to } if !matches!(to, Place::Store(Who::Owner | Who::Claimant)) => {
                let holes = self.set(&portion.holes, view);
                if self.leaves_for_stones(holes, &portion.others, here) {
                    return;
                }
                self.move_portion(portion, holes, to, view);
            }
            Action::Fill { holes, each, from: Place::Store(who), way, start: None }
                if self.rules.start.stones.is_empty() =>
            {
                let (holes, each) = (self.set(holes, view) & !self.closed(), self.count(each, view));
                let way = way.as_ref().map_or(view, |way| self.going(way, view));
                self.with_player(*who, view, |player| {
                    let enough = each.any().then(self.share(fields.stores, player).over(each.max(1)), 0);
                    let filled = self.pick(holes, End::First, enough, way);
                    self.add_seeds(&self.spread(filled), each);
                    self.add_share(fields.stores, player, self.int(0) - each * filled.count());
                });
            }
            Action::Mark(mark, holes) => self.mark(*mark, self.set(holes, view), view),
            Action::Assign { target, value, adds } => {
                self.assign(target, self.number(value, view), *adds, view)
            }
            Action::SetZone(zone, holes) => {
                let (field, holes) = (fields.zones.nth(*zone), self.set(holes, view));
                self.note_hidden_change(holes.is_not(self.get_set(field)));
                self.put(field, holes);
            }
            Action::Hold(local, holes) => self.put(fields.sets.nth(*local), self.set(holes, view)),
            Action::Move { .. } | Action::Fill { .. } | Action::MoveStone { .. } | Action::Begin(_) => {
                return self.leave(here);
            }
        }
        self.spend(self.int(1));
    }

    /// Moves at most `most` seeds from each hole to a store.
    pub fn take(&self, taken: &Holes, most: u32, by: Who, here: Point) {
        let (fields, view) = (self.fields, self.view());
        let (holes, most) = (self.set(taken, view), (most < u32::MAX).then(|| self.int(most)));
        self.leaves_for_stones(holes, &[], here);
        self.spend(self.int(1));
        if matches!(by, Who::Owner | Who::Claimant) && *taken != Holes::It {
            for player in [0_u8, 1] {
                let share =
                    self.get_set(if by == Who::Owner { fields.owned } else { fields.claimed }.nth(player));
                let seeds = self.draw_holes(&self.spread(holes & share), None, most);
                self.capture(self.int(player), seeds, seeds);
            }
            return;
        }
        self.with_player(by, view, |player| {
            let seeds = self.draw_from(taken, holes, most, view);
            self.capture(player, seeds, seeds);
        });
    }

    /// Adds seeds to a store, of which some were in play.
    fn capture(&self, player: Value<'a>, seeds: Value<'a>, in_play: Value<'a>) {
        self.add_share(self.fields.stores, player, seeds);
        self.put(self.fields.capturer, in_play.any().then(player, self.get(self.fields.capturer)));
    }

    /// Adds so many to each of some holes.
    pub fn add_seeds(&self, holes: &Lanes<'a>, each: Value<'a>) {
        let each = each.splat(self.lanes_kind);
        self.set_board(&self.board().with(holes, |seeds, wanted| seeds + (each & wanted)));
    }

    /// Removes at most `most` seeds from each of some holes, and gives how many. `one` is the hole if it is single.
    fn draw_holes(&self, holes: &Lanes<'a>, one: Option<Value<'a>>, most: Option<Value<'a>>) -> Value<'a> {
        let mut drawn = self.board().with(holes, |seeds, wanted| seeds & wanted);
        if let Some(most) = most {
            let most = most.min(self.most()).splat(self.lanes_kind);
            drawn = drawn.map(|seeds| seeds.unsigned_min(most));
        }
        let held = one.map(|hole| self.seeds_in(hole));
        let seeds = held.map_or_else(|| self.sum(&drawn), |held| most.map_or(held, |most| held.min(most)));
        self.set_board(&self.board().with(&drawn, |seeds, drawn| seeds - drawn));
        seeds
    }

    /// The same for an expression, which comes to `holes`.
    fn draw_from(
        &self,
        source: &Holes,
        holes: Value<'a>,
        most: Option<Value<'a>>,
        view: View<'a>,
    ) -> Value<'a> {
        match source {
            Holes::Either(none) if none.is_empty() => self.int(0),
            Holes::It => self.draw_holes(&self.spread_one(view.it), Some(view.it), most),
            _ => {
                let one = self.is_single(source, view).then(|| self.first_of(holes, true, view));
                self.draw_holes(&self.spread(holes), one, most)
            }
        }
    }

    /// Removes a portion, whose holes are given. Gives the seeds that were in play, then the others.
    pub fn draw_portion(
        &self,
        portion: &Portion<Source>,
        holes: Value<'a>,
        view: View<'a>,
    ) -> (Value<'a>, Value<'a>) {
        let (fields, most) = (self.fields, portion.each.as_ref().map(|each| self.count(each, view)));
        let at_most = |held: Value<'a>| most.map_or(held, |most| held.min(most));
        let (mut in_play, mut kept) = (self.draw_from(&portion.holes, holes, most, view), self.int(0));
        for place in &portion.others {
            let (Place::Store(who) | Place::Reserve(who)) = *place else {
                let seeds = at_most(self.get(fields.hand));
                self.put(fields.hand, self.get(fields.hand) - seeds);
                in_play = in_play + seeds;
                continue;
            };
            let both = if matches!(place, Place::Store(_)) { fields.stores } else { fields.reserves };
            kept = kept
                + self.of_player(who, view, self.int(0), |player| {
                    let seeds = at_most(self.share(both, player));
                    self.add_share(both, player, self.int(0) - seeds);
                    seeds
                });
        }
        (in_play, kept)
    }

    fn move_portion(&self, portion: &Portion<Source>, holes: Value<'a>, to: &Place, view: View<'a>) {
        let fields = self.fields;
        let draw = || {
            let (in_play, kept) = self.draw_portion(portion, holes, view);
            (in_play + kept, in_play)
        };
        match to {
            Place::Holes(to) => {
                let hole = match to {
                    Holes::It if !self.closes => view.it,
                    _ => self.first_of(self.set(to, view) & !self.closed(), self.is_single(to, view), view),
                };
                self.when(hole.is_not(i64::from(NOWHERE)), || {
                    self.add_seeds(&self.spread_one(hole), draw().0)
                });
            }
            Place::Store(who) => self.with_player(*who, view, |player| {
                let (seeds, in_play) = draw();
                self.capture(player, seeds, in_play);
            }),
            Place::Reserve(who) => {
                self.with_player(*who, view, |it| self.add_share(fields.reserves, it, draw().0))
            }
            Place::Hand => {
                let seeds = draw().0;
                self.put(fields.hand, self.get(fields.hand) + seeds);
            }
        }
    }

    fn mark(&self, mark: Mark, holes: Value<'a>, view: View<'a>) {
        let (fields, closed) = (self.fields, self.closed());
        let sets =
            if matches!(mark, Mark::Claimed | Mark::Unclaimed) { fields.claimed } else { fields.owned };
        let [own, rival] =
            [view.you, view.you ^ 1].map(|player| self.get_for(sets, player).to(self.set_kind));
        let (changed, own) = match mark {
            Mark::Claimed | Mark::Annexed => (holes & !own, own | holes),
            Mark::Unclaimed => (holes & (own | rival), own & !holes),
            Mark::Closed => (holes & !closed, own & !holes),
        };
        self.put_for(sets, view.you, own);
        self.put_for(sets, view.you ^ 1, rival & !holes);
        match mark {
            Mark::Annexed if !self.closes => {}
            Mark::Annexed => self.put(fields.closed, closed & !holes),
            Mark::Closed => self.put(fields.closed, closed | holes),
            Mark::Claimed | Mark::Unclaimed => {}
        }
        self.note_hidden_change(changed.any());
    }

    fn assign(&self, target: &Target<Source>, value: Value<'a>, adds: bool, view: View<'a>) {
        let fields = self.fields;
        let new = |old: Value<'a>| if adds { old + value } else { value };
        let change = |field: Field, player: Value<'a>| {
            let old = self.get_for(field, player);
            let value = new(old).clamp(-limits::NUMBER, limits::NUMBER);
            self.note_hidden_change(value.is_not(old));
            self.put_for(field, player, value);
        };
        match *target {
            Target::Local(local) => {
                let field = fields.numbers.nth(local);
                self.put(field, if adds { new(self.get(field)).clamp(i32::MIN, i32::MAX) } else { value });
            }
            Target::Direction => {
                let direction = new(self.int(1) - view.direction * 2) >> 63;
                self.note_hidden_change(direction.is_not(view.direction));
                self.put(fields.direction, direction);
            }
            Target::Counter { index, of } => {
                let counter = &self.rules.counters[usize::from(index)];
                let field = fields.counters.nth(counter.slot);
                match counter.per {
                    Per::Player => self.with_player(of, view, |player| change(field, player)),
                    Per::Game | Per::Hole => change(field, self.int(0)),
                }
            }
            Target::HoleCounter { index, ref of } => {
                let field = fields.hole_counters.nth(self.rules.counters[usize::from(index)].slot);
                let (wanted, old) = (self.spread(self.set(of, view)), self.load_lanes(field));
                let lanes = |count: Value<'a>| count.clamp(0, limits::HOLE_COUNT).splat(self.lanes_kind);
                let (more, fewer, most) =
                    (lanes(value), lanes(self.int(0) - value), lanes(self.int(limits::HOLE_COUNT)));
                let counts = old.with(&wanted, |old, wanted| {
                    let added = || old + more.unsigned_min(most - old) - fewer.unsigned_min(old);
                    (if adds { added() } else { more }) & wanted | old & !wanted
                });
                self.note_hidden_change(!self.are_equal(&old, &counts));
                self.store_lanes(field, &counts);
            }
        }
    }

    /// For the ruling on endless sowing.
    pub fn note_hidden_change(&self, has_changed: Value<'a>) {
        if !self.relays {
            return;
        }
        self.put(
            self.fields.has_hidden_change,
            self.get(self.fields.has_hidden_change) | has_changed.to(I64),
        );
    }
}
