//! Code for sowing. A lap is dropped a segment at a time, up to the first seed at which a rule may act.

use cranelift_codegen::ir::types::I64;

use super::board::Lanes;
use super::values::Value;
use super::{Compiler, Source, View};
use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::Player;
use crate::engine::plain::expressions::Within;
use crate::engine::plain::program::Portion;
use crate::engine::tuned::point::Point;
use crate::engine::tuned::why_singly;
use crate::ir::{End, Event, HoleSet, Holes, Parts, Stop};

const NO_HOLE: i64 = NOWHERE as i64;

impl<'a> Compiler<'a> {
    pub fn sow_chosen(&self) {
        let (fields, hole) = (self.fields, self.hole.get());
        self.put(fields.it, hole);
        self.note(Parts::PLAYED, fields.played, || hole);
        self.note(Parts::ORIGIN | Parts::PLAYED, fields.origin, || hole);
        self.rules_or(Event::Lift, || self.lift(hole));
    }

    /// Goes on to sow all of a hole.
    pub fn lift(&self, hole: Value<'a>) {
        self.hole.set(hole);
        self.held.set(self.seeds_in(hole));
        self.jump(self.blocks.lap);
    }

    pub fn write_sowing(&self) {
        let (fields, blocks) = (self.fields, &self.blocks);
        self.begin(blocks.lap);
        let hole = self.hole.get();
        let seeds = self.held.get() + self.get(fields.hand);
        self.jump_if(seeds.none(), blocks.turn_end);
        if let Some(has_stones) = self.has_stones(self.bit(hole)) {
            self.seldom(has_stones, || {
                self.point.set(hole << i64::from(Point::HOLE_SHIFT) | i64::from(Point::LAP.0));
                self.jump(blocks.exit);
            });
        }
        self.leave_if_endless(hole);
        self.set_board(&self.board().with(&self.spread_one(hole), |seeds, lifted| seeds & !lifted));
        self.begin_lap(seeds, hole, hole);

        self.begin(blocks.carry_on);
        self.leave_if_run_away();
        self.jump_if(self.get(fields.hand).none(), blocks.turn_end);
        self.leave_if_stones_move(Point::CARRY);
        self.hole.set(self.get(fields.at));
        self.jump(blocks.carry);

        self.begin(blocks.carry);
        if why_singly(self.rules).is_some() { self.drop_singly() } else { self.drop_segments() }
    }

    /// The effect `sow`.
    pub fn sow(&self, portion: &Portion<Source>, start: Option<&Holes>, here: Point) {
        let (fields, view) = (self.fields, self.view());
        let holes = self.set(&portion.holes, view);
        if self.leaves_for_stones(holes, &portion.others, here) {
            return;
        }
        let is_single = self.is_single(&portion.holes, view);
        let origin = match portion.holes {
            Holes::It => view.it,
            _ => holes
                .any()
                .then(if is_single { holes.lowest() } else { self.endmost(holes, End::Last, view) }, view.it),
        };
        let note_played = || {
            self.note(Parts::PLAYED, fields.played, || {
                let played = self.get(fields.played);
                played.is(NO_HOLE).then(origin, played)
            });
        };
        if !self.mover_acts.get() {
            self.note_hidden_change(self.mover().is_not(view.you));
            self.put(fields.mover, view.you);
        }
        if start.is_none() && portion.each.is_none() && portion.others.is_empty() {
            let is_one = match portion.holes {
                Holes::It => view.it.is_not(NO_HOLE),
                _ => holes.count().is(1),
            };
            self.when(is_one, || {
                note_played();
                self.lift(origin);
            });
            if portion.holes == Holes::It {
                return self.leave(here);
            }
        }
        let first = start.map_or(self.int(NO_HOLE), |start| self.first(start, view));
        let first = (first & origin).is(NO_HOLE).then(self.endmost(self.all(), End::First, view), first);
        let before = first.is(NO_HOLE).then(origin, self.next_stop(first, self.backward(view, true)));
        self.leave_if_endless(self.int(NO_HOLE));
        let (in_play, kept) = self.draw_portion(portion, holes, view);
        let seeds = in_play + kept + self.get(fields.hand);
        self.jump_if(seeds.none(), self.blocks.turn_end);
        note_played();
        self.begin_lap(seeds, origin, before);
    }

    /// With so many seeds in hand, to drop them from the stop after `before`.
    fn begin_lap(&self, seeds: Value<'a>, origin: Value<'a>, before: Value<'a>) {
        let fields = self.fields;
        self.put(fields.hand, seeds);
        self.note(Parts::LIFTED, fields.lifted, || seeds);
        self.note(Parts::SOWN, fields.sown, || self.int(0));
        self.note(Parts::LAP, fields.lap, || (self.get(fields.lap) + 1).min(i64::from(u32::MAX)));
        self.put(fields.it, origin);
        self.note(Parts::ORIGIN | Parts::PLAYED, fields.origin, || origin);
        self.hole.set(before);
        self.add_to(fields.laps, self.int(1));
        if self.relays {
            self.add_to(fields.quiet_laps, self.int(1));
        }
        self.spend(seeds);
        if self.relays {
            self.leave_if_run_away();
        }
        self.jump(self.blocks.carry);
    }

    /// Keeps the count of quiet laps as plain play does. `origin` is the lap's hole, if it lifts all of one.
    fn leave_if_endless(&self, origin: Value<'a>) {
        if !self.relays {
            return;
        }
        let (fields, board, laps) = (self.fields, self.board(), self.get(self.fields.quiet_laps));
        let (begin, done) = (self.block(), self.block());
        self.jump_if(laps.none(), begin);
        let differs = |now, then| self.get(now).is_not(self.get(then));
        let mut has_changed = differs(fields.stores, fields.quiet_stores);
        if self.footprint.changes(Parts::RESERVES) {
            has_changed = has_changed | differs(fields.reserves, fields.quiet_reserves);
        }
        for player in (0..2).filter(|_| self.footprint.changes(Parts::CLAIMS)) {
            let bytes = fields.claimed.bytes;
            has_changed = has_changed
                | differs(fields.claimed.nth(player), fields.quiet_claimed.part(player * bytes, bytes));
        }
        let (before, loops) = (self.load_lanes(fields.quiet_holes), self.rules.board.tracks.0.each_ref());
        let loops = loops.map(|track| HoleSet::of(track.iter().filter_map(Stop::hole)));
        if loops[0] & loops[1] == 0 {
            let south =
                self.lanes_of(|hole| if loops[Player::South as usize].has(hole as u8) { !0 } else { 0 });
            let [now, then] = [&board, &before].map(|board| self.sum(&board.with(&south, |a, b| a & b)));
            has_changed = has_changed | now.is_not(then);
        }
        self.jump_if(has_changed, begin);
        self.leave_if(laps.at_least(i64::from(limits::QUIET_LAPS)), Point::ENDLESS);
        if origin.known().is_none() {
            self.seldom(self.are_equal(&board, &before), || {
                let is_back =
                    origin.is(self.get(fields.quiet_origin)) & !differs(fields.hand, fields.quiet_hand);
                self.leave_if(is_back & self.get(fields.has_hidden_change).none(), Point::ENDLESS);
            });
        }
        self.jump(done);

        self.begin(begin);
        self.put(fields.quiet_laps, 0);
        self.put(fields.has_hidden_change, i64::from(self.footprint.reads(Parts::LAP)));
        self.put(fields.quiet_stores, self.get(fields.stores));
        self.copy(fields.reserves, fields.quiet_reserves);
        self.copy(fields.claimed, fields.quiet_claimed);
        self.store_lanes(fields.quiet_holes, &board);
        self.put(fields.quiet_hand, self.get(fields.hand));
        self.put(fields.quiet_origin, origin);
        if !self.rules.start.stones.is_empty() {
            self.copy(fields.stones, fields.quiet_stones);
        }
        self.jump(done);
        self.begin(done);
    }

    /// The holes that the lap passes over. If that is all of them, plain play ends the turn.
    fn passed_over(&self, view: View<'a>) -> Option<Value<'a>> {
        let blocked = self.blocked(true, view)?;
        self.seldom(self.is_shut(self.hole.get(), blocked, view), || {
            self.put(self.fields.at, self.hole.get());
            self.leave(Point::CARRY);
        });
        Some(blocked)
    }

    fn drop_segments(&self) {
        let (view, at) = (self.view(), self.hole);
        let (blocked, hand) = (self.passed_over(view), self.var(self.get(self.fields.hand)));
        let sown = |stops: Value<'a>| {
            let holes = if self.rules.board.sows_stores() { stops & self.all() } else { stops };
            self.board().with(&self.spread(holes), |seeds, ones| seeds - ones)
        };
        // Read before the seeds are added, so that the rules need not wait for that.
        let made_at = |hole: Value<'a>| self.lane(self.fields.holes, hole) + 1;
        let made = self.var(hand.get());
        self.repeat(|| {
            let segment = self.segment(at.get(), hand.get(), view);
            let (stops, count) = self.open_stops(segment, blocked);
            let left = hand.get() - count;
            if let Some(rules) = self.program.entry(Event::PassingSeed) {
                let passed = stops & !(left.none().to(self.set_kind) << segment.end);
                let firing = self.firing(view) & passed & self.all();
                self.when(firing.any(), || {
                    let segment = self.segment(at.get(), self.distance(at.get(), firing, view), view);
                    let (stops, count) = self.open_stops(segment, blocked);
                    let made = made_at(segment.end);
                    self.note_segment(&sown(stops), stops, view);
                    self.note_drop(segment.end, made, self.int(1), hand.get() - count);
                    self.jump(self.blocks.ops[rules as usize]);
                });
            }
            made.set(made_at(segment.end));
            self.note_segment(&sown(stops), stops, view);
            at.set(segment.end);
            hand.set(left);
            left.any()
        });
        self.end_lap(at.get(), made.get(), self.int(1), view);
    }

    fn note_segment(&self, board: &Lanes<'a>, stops: Value<'a>, view: View<'a>) {
        let fields = self.fields;
        self.set_board(board);
        self.note(Parts::SOWN, fields.sown, || self.get_set(fields.sown) | stops & self.all());
        if self.rules.board.sows_stores() {
            self.add_share(fields.stores, view.you, (stops >> self.size as i64).to(I64));
        }
    }

    /// Writes down the latest drop, which left so many seeds there and so many in the hand.
    fn note_drop(&self, it: Value<'a>, made: Value<'a>, seeds: Value<'a>, hand: Value<'a>) {
        let fields = self.fields;
        self.held.set(made);
        self.put(fields.at, it);
        self.put(fields.it, it);
        self.put(fields.hand, hand);
        self.note(Parts::MADE, fields.made, || made);
        self.note(Parts::FOUND, fields.found, || made - seeds);
    }

    /// Goes to the rules for a last drop of so many seeds.
    fn end_lap(&self, stop: Value<'a>, made: Value<'a>, seeds: Value<'a>, view: View<'a>) {
        let (fields, turn_end) = (self.fields, || self.jump(self.blocks.turn_end));
        if self.rules.board.sows_stores() {
            self.when(stop.is(self.size as i64), || {
                self.note_drop(stop, self.share(fields.stores, view.you), seeds, self.int(0));
                self.put(fields.it, NO_HOLE);
                self.rules_or(Event::LastSeedInStore, turn_end);
            });
        }
        self.note_drop(stop, made, seeds, self.int(0));
        self.rules_or(Event::LastSeed, turn_end);
    }

    /// Asks the `sow` line anew for each drop.
    fn drop_singly(&self) {
        let (fields, view, at) = (self.fields, self.view(), self.hole);
        let blocked = self.passed_over(view);
        match blocked {
            Some(blocked) => self.repeat(|| {
                at.set(self.next_stop(at.get(), view));
                blocked.has(at.get())
            }),
            None => at.set(self.next_stop(at.get(), view)),
        }
        let (stop, hand) = (at.get(), self.get(fields.hand));
        let is_store =
            if self.rules.board.sows_stores() { stop.is(self.size as i64) } else { self.truth(false) };
        let it = is_store.then(self.int(NO_HOLE), stop);
        let seeds = self.rules.sowing.dropping.as_ref().map_or(self.int(1), |seeds| {
            self.number(seeds, View { it, within: Within::Skipping, ..view }).max(1).min(hand)
        });
        self.add_seeds(&self.spread_one(it), seeds);
        self.note(Parts::SOWN, fields.sown, || self.get_set(fields.sown) | self.bit(it));
        if self.rules.board.sows_stores() {
            self.add_share(fields.stores, view.you, is_store.then(seeds, 0));
        }
        let made = is_store.then(self.share(fields.stores, view.you), self.lane(fields.holes, it));
        self.when(seeds.is(hand), || self.end_lap(stop, made, seeds, view));
        self.note_drop(it, made, seeds, hand - seeds);
        self.put(fields.at, stop);
        self.jump_if(is_store, self.blocks.carry);
        self.rules_or(Event::PassingSeed, || self.jump(self.blocks.carry));
    }
}
