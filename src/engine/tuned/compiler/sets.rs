//! Code for sets of holes.

use cranelift_codegen::ir::types::I64;

use super::values::Value;
use super::{Compiler, Expression, View};
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::Player;
use crate::engine::plain::expressions::Within;
use crate::engine::plain::expressions::predict::LapKind;
use crate::engine::tuned::takes_steps;
use crate::ir::{self, Condition, Direction, End, Force, HoleSet, Holes, Node, Number, Run};

impl<'a> Compiler<'a> {
    pub fn set(&self, holes: &Holes, view: View<'a>) -> Value<'a> {
        let (fields, plain, none) = (self.fields, self.plain(view), self.holes(0));
        if self.is_too_long() {
            return none;
        }
        if let Some(sets) = plain.fixed(holes) {
            return self.fixed(sets.0, view);
        }
        if *holes != Holes::It
            && let Some(sets) = plain.fixed_by_it(holes)
        {
            return self.set_by(view.it, view, |you, _| sets[you].clone());
        }
        let of_player =
            |who, field| self.of_player(who, view, none, |it| self.get_for(field, it).to(self.set_kind));
        let each =
            |parts: &[Holes]| Vec::from_iter(parts.iter().map(|part| self.set(part, view))).into_iter();
        match holes {
            _ if self.is_left_to_closure(holes, view) => {
                self.get_set(self.ask(Expression::Holes(holes.clone()), view))
            }
            Holes::It | Holes::Origin | Holes::Played => self.bit(self.first(holes, view)),
            Holes::Owned(who) => of_player(*who, fields.owned),
            Holes::Home(who) => self
                .of_player(*who, view, none, |you| self.fixed(self.geometry.homes.0, View { you, ..view })),
            Holes::Claimed(None) => self.get_set(fields.claimed) | self.get_set(fields.claimed.nth(1_u8)),
            Holes::Claimed(Some(who)) => of_player(*who, fields.claimed),
            Holes::Closed => self.closed(),
            Holes::Holding(counts) => self.holding(&self.board(), counts, view),
            Holes::Sown => self.get_set(fields.sown),
            Holes::Moves if view.within == Within::Rule => self.legal(view),
            Holes::Moves => view.moves,
            Holes::Zone(zone) => self.get_set(fields.zones.nth(*zone)),
            Holes::Local(local) => self.get_set(fields.sets.nth(*local)),
            Holes::Both(parts) => each(parts).reduce(|a, b| a & b).unwrap_or(self.all()),
            Holes::Either(parts) => each(parts).reduce(|a, b| a | b).unwrap_or(none),
            Holes::Not(inner) => self.all() & !self.set(inner, view),
            Holes::Facing(inner) => self.related_to(inner, view, view, |_, _| self.geometry.facing.clone()),
            Holes::InLine(inner) => self.related_to(inner, view, view, |_, _| self.geometry.in_line.clone()),
            Holes::Beside { of, is_right } => self.related_to(of, view, view, |you, _| {
                let beside = |hole| self.geometry.beside(HoleSet::bit(hole), *is_right, you);
                self.geometry.grid.holes().map(beside).collect()
            }),
            _ if let Some((from, backward)) = holes.neighbours() => {
                let way = self.backward(view, backward);
                self.past_closed(self.related_to(from, view, way, |you, way| self.next_holes(you, way)), way)
            }
            Holes::Along { from, backward, among, run } => {
                let (from, among, way) =
                    (self.set(from, view), self.set(among, view), self.backward(view, *backward));
                let Run::Count(count) = run else { return self.unbroken(from, among, way) };
                if count.constant() == Some(1) {
                    return self.next_among(from, among, way);
                }
                let count = self.number(count, view);
                self.union(from, |from| self.next_so_many(from, among, count, way))
            }
            Holes::Pick { end, count, among } => {
                self.pick(self.set(among, view), *end, self.number(count, view), view)
            }
            Holes::Landing => self.predict_lap(view.it, self.seeds_in(view.it), view)[1],
            Holes::LandingOf(seeds) => {
                let seeds = self.number(seeds, view).max(0).min(self.get(fields.total));
                self.predict_lap(view.it, self.all().has(view.it).then(seeds, 0), view)[1]
            }
            Holes::Reaching { among, target, ending } => {
                let target = self.set(target, view);
                // Often there is nothing to reach, but plain play takes its steps all the same.
                let (among, found) = (self.set(among, view), self.var(none));
                let skips_freely = self.rules.sowing.skipping.iter().all(|it| !takes_steps(Node::Holes(it)));
                let is_vain = target.none() & self.truth(skips_freely);
                self.charge(is_vain.then(self.get(fields.total), 0));
                self.for_each(is_vain.then(none, among), |hole| {
                    let met =
                        self.predict_lap(hole, self.lane(fields.holes, hole), view)[usize::from(*ending)];
                    found.set(found.get() | (met & target).any().to(self.set_kind) << hole);
                });
                found.get()
            }
            Holes::Where { among, test } => self.holes_where(self.set(among, view), test, view),
            Holes::Seen(side, inner) => self.seen(side, view, none, |view| self.set(inner, view)),
            Holes::Columns(counts) | Holes::Rows(counts) => {
                let of = |you: Player| {
                    self.lanes_of(|hole| {
                        let (row, column) = self.geometry.grid.cell(hole.min(self.size - 1) as u8, you);
                        u16::from(if matches!(holes, Holes::Rows(_)) { row } else { column })
                    })
                };
                let north = (self.int(0) - view.you).splat(self.lanes_kind);
                self.holding(
                    &of(Player::South).with(&of(Player::North), |a, b| a & !north | b & north),
                    counts,
                    view,
                )
            }
            Holes::Alternate { .. } | Holes::All | Holes::Listed(_) | Holes::Inner | Holes::Outer => {
                unreachable!("these are fixed, or left to a closure")
            }
        }
    }

    /// What is rare, or what plain play may work out and charge for more than once.
    fn is_left_to_closure(&self, holes: &Holes, view: View<'a>) -> bool {
        match holes {
            Holes::Alternate { .. } => true,
            Holes::Landing | Holes::LandingOf(_) | Holes::Reaching { .. } => {
                self.plain(view).lap_kind() == LapKind::Changing
            }
            Holes::Holding(_) | Holes::Columns(_) | Holes::Rows(_) => takes_steps(Node::Holes(holes)),
            Holes::Along { run: Run::Count(count), .. } => takes_steps(Node::Number(count)),
            _ => false,
        }
    }

    /// South's holes or North's.
    fn fixed(&self, sets: [HoleSet; 2], view: View<'a>) -> Value<'a> {
        match sets[0] == sets[1] {
            true => self.holes(sets[0]),
            false => self.read_set(self.table(view, |you, _| self.packed([sets[you as usize]]))),
        }
    }

    /// The set of one hole. It is empty for the store, or no hole.
    pub fn bit(&self, hole: Value<'a>) -> Value<'a> {
        self.holes(1) << hole & self.all()
    }

    /// Whether these are never more than one hole.
    pub fn is_single(&self, holes: &Holes, view: View<'a>) -> bool {
        let are_single = |sets: &[HoleSet]| sets.iter().all(|set| set.count() <= 1);
        holes.is_single()
            || self.plain(view).fixed(holes).is_some_and(|sets| are_single(&sets.0))
            || self.plain(view).fixed_by_it(holes).is_some_and(|sets| are_single(&sets.0.concat()))
    }

    /// The first of some holes in sowing order, or no hole.
    pub fn first(&self, holes: &Holes, view: View<'a>) -> Value<'a> {
        match holes {
            Holes::It => view.it,
            Holes::Origin => self.origin(view),
            // Before any hole is played, a predicted lap counts as the turn's first.
            Holes::Played => {
                let played = self.get(self.fields.played);
                played.is(i64::from(NOWHERE)).then(self.origin(view), played)
            }
            _ => self.first_of(self.set(holes, view), self.is_single(holes, view), view),
        }
    }

    pub fn first_of(&self, holes: Value<'a>, is_single: bool, view: View<'a>) -> Value<'a> {
        match is_single {
            true => holes.any().then(holes.lowest(), i64::from(NOWHERE)),
            false => self.endmost(holes, End::First, view),
        }
    }

    /// All the holes that a table gives for any of these, looked up eight at a time.
    pub fn related(
        &self,
        holes: Value<'a>,
        view: View<'a>,
        table: impl Fn(Player, Direction) -> Vec<HoleSet>,
    ) -> Value<'a> {
        let table = Player::BOTH.map(|you| Direction::BOTH.map(|direction| table(you, direction)));
        let eights = (0..self.size).step_by(8).map(|first| {
            self.set_by((holes >> first as i64).to(I64) & 255, view, |you, direction| {
                let mut unions = vec![0];
                for related in table[you as usize][direction as usize].iter().skip(first).take(8) {
                    unions.extend(Vec::from_iter(unions.iter().map(|set| set | related)));
                }
                unions
            })
        });
        eights.reduce(|a, b| a | b).expect("a board has holes")
    }

    /// The same for an expression, with the table as it is seen in `way`.
    fn related_to(
        &self,
        holes: &Holes,
        view: View<'a>,
        way: View<'a>,
        table: impl Fn(Player, Direction) -> Vec<HoleSet>,
    ) -> Value<'a> {
        match self.is_single(holes, view) {
            true => self.set_by(self.first(holes, view), way, table),
            false => self.related(self.set(holes, view), way, table),
        }
    }

    fn union(&self, holes: Value<'a>, of_each: impl FnOnce(Value<'a>) -> Value<'a>) -> Value<'a> {
        let union = self.var(self.holes(0));
        self.for_each(holes, |hole| {
            let more = of_each(hole);
            union.set(union.get() | more);
        });
        union.get()
    }

    fn holes_where(&self, among: Value<'a>, test: &Condition, view: View<'a>) -> Value<'a> {
        if !test.is_alike_for_all() {
            self.charge(among.count());
        }
        match self.all_where(test, view) {
            Some(holes) => among & holes,
            None if test.is_alike_for_all() => self.test(test, view).then(among, 0),
            None => self.union(among, |it| self.test(test, View { it, ..view }).to(self.set_kind) << it),
        }
    }

    /// The value from another side, or `none` if there is no such player.
    pub fn seen(
        &self,
        side: &ir::View,
        view: View<'a>,
        none: Value<'a>,
        inner: impl FnOnce(View<'a>) -> Value<'a>,
    ) -> Value<'a> {
        match side {
            ir::View::As(who) => self.of_player(*who, view, none, |you| inner(View { you, ..view })),
            ir::View::Named { .. } => inner(view),
            ir::View::Going(way) => inner(self.going(way, view)),
        }
    }

    pub fn going(&self, way: &Number, view: View<'a>) -> View<'a> {
        let known = way.constant().map(|way| self.int(Direction::from_number(way) as u8));
        View { direction: known.unwrap_or_else(|| self.number(way, view) >> 63), ..view }
    }

    /// The holes that "you" may sow.
    pub fn legal(&self, view: View<'a>) -> Value<'a> {
        let occupied = self.occupied() & !self.closed();
        let moves = self.var(self.get_for(self.fields.owned, view.you).to(self.set_kind) & occupied);
        for line in &self.rules.legality {
            let view = View { moves: moves.get(), within: Within::Legality, ..view };
            self.when_holds(&line.when, view, || {
                let holes = self.set(&line.holes, view);
                moves.set(match line.force {
                    Force::Play => holes & occupied,
                    Force::Forbid => view.moves & !holes,
                    Force::Prefer => (view.moves & holes).any().then(view.moves & holes, view.moves),
                });
            });
        }
        moves.get()
    }
}
