//! Walks along the track, by tables for each player and direction.

use super::values::Value;
use super::{Compiler, View};
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::Player;
use crate::engine::plain::expressions::Within;
use crate::engine::plain::expressions::predict::LapKind;
use crate::ir::{Direction, End, Hole, HoleSet};

/// The most stops in a segment.
const LONGEST: usize = 31;

/// Some stops in a row, none of them twice. The store counts as the hole after the last.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub stops: Value<'a>,
    pub end: Value<'a>,
    pub length: Value<'a>,
}

impl<'a> Compiler<'a> {
    /// The stops that follow one, for one time round.
    fn onward(&self, you: Player, direction: Direction, from: Hole) -> impl Iterator<Item = Hole> {
        let next = self.geometry.next(you, direction);
        let after = move |&at: &Hole| (at != from).then(|| next[usize::from(at)]);
        std::iter::successors(Some(next[usize::from(from)]), after)
    }

    fn stops(&self) -> std::ops::RangeInclusive<Hole> {
        0..=self.geometry.store()
    }

    /// The longest segment after a stop that has no more than `most` stops.
    pub fn segment(&self, from: Value<'a>, most: Value<'a>, view: View<'a>) -> Segment<'a> {
        let lengths = (self.rules.board.tracks.0.iter().map(Vec::len).fold(1, usize::max).min(LONGEST) + 1)
            .next_power_of_two();
        let size = 2 * self.set_bytes;
        let table = self.table(view, |you, direction| {
            let mut bytes = Vec::new();
            for from in self.stops() {
                let (mut onward, mut stops, mut end) = (self.onward(you, direction, from), 0, from);
                for _ in 0..lengths {
                    bytes.extend(&HoleSet::to_le_bytes(stops)[..self.set_bytes]);
                    bytes.extend([end, stops.count() as u8]);
                    bytes.resize(bytes.len().next_multiple_of(size), 0);
                    end = onward.next().unwrap_or(end);
                    stops |= HoleSet::bit(end);
                }
            }
            bytes
        });
        let row = self
            .row_of(table, from, lengths * size)
            .after(most.unsigned_min(lengths as i64 - 1) * size as i64);
        let [end, length] = [0, 1].map(|at| self.read_byte(row, self.set_bytes + at));
        Segment { stops: self.read_set(row), end, length }
    }

    /// The stops of a segment that are not blocked, and how many they are.
    pub fn open_stops(&self, segment: Segment<'a>, blocked: Option<Value<'a>>) -> (Value<'a>, Value<'a>) {
        let open = blocked.map(|blocked| segment.stops & !blocked);
        open.map_or((segment.stops, segment.length), |open| (open, open.count()))
    }

    /// How many stops it is from one to the nearest of some holes on its loop.
    pub fn distance(&self, from: Value<'a>, holes: Value<'a>, view: View<'a>) -> Value<'a> {
        let size = (self.size + 1).next_power_of_two();
        let table = self.table(view, |you, direction| {
            let mut distances = vec![0; (self.size + 1) * size];
            for (from, row) in self.stops().zip(distances.chunks_mut(size)) {
                self.onward(you, direction, from)
                    .zip(1..)
                    .for_each(|(stop, far)| row[usize::from(stop)] = far);
            }
            distances
        });
        let row = self.row_of(table, from, size);
        let distance = |hole: Value<'a>| self.read_byte(row.after(hole & (size as i64 - 1)), 0);
        let nearest = self.var(distance(holes.lowest()));
        self.for_each(holes.without_lowest(), |hole| nearest.set(nearest.get().min(distance(hole))));
        nearest.get()
    }

    /// Whether every stop on the loop through this one is blocked.
    pub fn is_shut(&self, stop: Value<'a>, blocked: Value<'a>, view: View<'a>) -> Value<'a> {
        let loops = |you, direction| {
            self.stops().map(|from| HoleSet::of(self.onward(you, direction, from))).collect()
        };
        (self.set_by(stop, view, loops) & !blocked).none()
    }

    /// The closed holes and those that the `sow` line skips, unless there never are any.
    pub fn blocked(&self, skips: bool, view: View<'a>) -> Option<Value<'a>> {
        let skipping = self.rules.sowing.skipping.as_ref().filter(|_| skips);
        let skipped = skipping.map(|holes| self.set(holes, View { within: Within::Skipping, ..view }));
        skipped.into_iter().chain(self.closes.then(|| self.closed())).reduce(|a, b| a | b)
    }

    pub fn closed(&self) -> Value<'a> {
        if self.closes { self.get_set(self.fields.closed) } else { self.holes(0) }
    }

    /// The hole after each, whether it is open or not.
    pub fn next_holes(&self, you: Player, direction: Direction) -> Vec<HoleSet> {
        let next = |from| self.onward(you, direction, from).find(|&stop| stop != self.geometry.store());
        self.geometry.grid.holes().map(|from| HoleSet::of(next(from))).collect()
    }

    /// The next open hole after each of some, given the very next.
    pub fn past_closed(&self, next: Value<'a>, view: View<'a>) -> Value<'a> {
        self.through_closed(next, view) & !self.closed()
    }

    /// The same, with the closed holes on the way.
    pub fn through_closed(&self, next: Value<'a>, view: View<'a>) -> Value<'a> {
        if !self.closes {
            return next;
        }
        let (closed, met, newest) = (self.closed(), self.var(next), self.var(next));
        self.when((next & closed).any(), || {
            self.repeat(|| {
                let more = self.related(newest.get() & closed, view, |you, way| self.next_holes(you, way));
                newest.set(more & !met.get());
                met.set(met.get() | more);
                (newest.get() & closed).any()
            });
        });
        met.get()
    }

    pub fn neighbours(&self, holes: Value<'a>, view: View<'a>) -> Value<'a> {
        self.past_closed(self.related(holes, view, |you, way| self.next_holes(you, way)), view)
    }

    /// Those of `among` that follow each of some holes with no other between.
    pub fn unbroken(&self, from: Value<'a>, among: Value<'a>, view: View<'a>) -> Value<'a> {
        let (run, newest) = (self.var(self.holes(0)), self.var(from));
        self.repeat(|| {
            newest.set(self.neighbours(newest.get(), view) & among & !run.get());
            run.set(run.get() | newest.get());
            newest.get().any()
        });
        run.get()
    }

    /// The next of `among` after each of some holes.
    pub fn next_among(&self, from: Value<'a>, among: Value<'a>, view: View<'a>) -> Value<'a> {
        let passed = self.unbroken(from, !among, view);
        self.neighbours(from | passed, view) & among
    }

    /// The next so many of `among` after a hole, within one time round.
    pub fn next_so_many(
        &self,
        from: Value<'a>,
        among: Value<'a>,
        count: Value<'a>,
        view: View<'a>,
    ) -> Value<'a> {
        let (wanted, at, left) = (among & !self.closed(), self.var(from), self.var(count));
        let found = self.var(self.holes(0));
        self.when(count.above(0), || {
            self.repeat(|| {
                at.set(self.next_stop(at.get(), view));
                let is_wanted = wanted.has(at.get());
                found.set(found.get() | wanted & self.bit(at.get()));
                left.set(left.get() - is_wanted.to(count.kind()));
                left.get().any() & at.get().is_not(from)
            });
        });
        found.get()
    }

    pub fn next_stop(&self, stop: Value<'a>, view: View<'a>) -> Value<'a> {
        self.byte_by(stop, view, NOWHERE, |you, direction| self.geometry.next(you, direction).to_vec())
    }

    pub fn backward(&self, view: View<'a>, is_backward: bool) -> View<'a> {
        let turned = || view.direction.known().map_or(view.direction ^ 1, |known| self.int(known ^ 1));
        View { direction: if is_backward { turned() } else { view.direction }, ..view }
    }

    /// Some holes by their places, counting from one end.
    fn places(&self, holes: Value<'a>, end: End, view: View<'a>) -> Value<'a> {
        self.related(holes, view, |you, direction| {
            let mut places = vec![0; self.size];
            let ranked = self.geometry.ranked(end, you, direction);
            ranked.zip(0..).for_each(|(hole, place)| places[usize::from(hole)] = HoleSet::bit(place));
            places
        })
    }

    /// Of some holes, the one that is nearest to an end, if there is any.
    pub fn endmost(&self, holes: Value<'a>, end: End, view: View<'a>) -> Value<'a> {
        let place = self.places(holes, end, view).lowest();
        self.byte_by(place, view, NOWHERE, |you, direction| {
            self.geometry.ranked(end, you, direction).collect()
        })
    }

    /// The same for so many of them.
    pub fn pick(&self, holes: Value<'a>, end: End, count: Value<'a>, view: View<'a>) -> Value<'a> {
        if count.known() == Some(1) {
            return self.bit(self.endmost(holes, end, view));
        }
        let picked = self.var(count.above(0).then(holes, 0));
        self.when(count.above(0) & count.below(holes.count()), || {
            let places = self.places(holes, end, view);
            let (rest, left) = (self.var(places), self.var(count));
            self.repeat(|| {
                rest.set(rest.get().without_lowest());
                left.set(left.get() - 1);
                left.get().any()
            });
            let ranked =
                |you, direction| self.geometry.ranked(end, you, direction).map(HoleSet::bit).collect();
            picked.set(self.related(places ^ rest.get(), view, ranked));
        });
        picked.get()
    }

    /// The holes that a lap of so many seeds from a hole would drop in, and the one where it would end.
    pub fn predict_lap(&self, origin: Value<'a>, seeds: Value<'a>, view: View<'a>) -> [Value<'a>; 2] {
        let [sown, last] = [(); 2].map(|()| self.var(self.holes(0)));
        self.charge(seeds);
        let blocked = self
            .blocked(self.plain(view).lap_kind() == LapKind::Steady, View { origin: Some(origin), ..view });
        let is_sown =
            blocked.map_or(seeds.any(), |blocked| seeds.any() & !self.is_shut(origin, blocked, view));
        self.when(is_sown, || {
            let (at, hand) = (self.var(origin), self.var(seeds));
            self.repeat(|| {
                let segment = self.segment(at.get(), hand.get(), view);
                let (stops, count) = self.open_stops(segment, blocked);
                sown.set(sown.get() | stops);
                at.set(segment.end);
                hand.set(hand.get() - count);
                hand.get().any()
            });
            last.set(self.bit(at.get()));
        });
        [sown.get() & self.all(), last.get()]
    }
}
