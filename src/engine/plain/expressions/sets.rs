//! Closures for sets of holes.

use super::predict::{predict_lap, predict_lap_of};
use super::{Builder, Range, Within};
use crate::base::mask::{Mask, NOWHERE};
use crate::engine::plain::env::{Amount, Env, Set};
use crate::engine::position::seeds::Seeds;
use crate::ir::{Hole, HoleSet, Holes, Run, Who};

impl Builder<'_> {
    pub fn set<S: Seeds>(&self, holes: &Holes) -> Set<S> {
        if let Some(sets) = self.fixed(holes) {
            return Set::Fixed(sets.map(S::Mask::from_set));
        }
        if *holes != Holes::It
            && let Some(table) = self.fixed_by_it(holes)
        {
            let table = table.map(|sets| Vec::from_iter(sets.into_iter().map(S::Mask::from_set)));
            return Set::call(move |env| {
                table[env.you].get(usize::from(env.it)).copied().unwrap_or_default()
            });
        }
        let none = S::Mask::NONE;
        match holes {
            Holes::It => Set::It,
            Holes::Origin => Set::Origin,
            Holes::Owned(Who::You) => Set::Own,
            Holes::Owned(Who::Rival) => Set::Rival,
            &Holes::Owned(who) => Set::call(move |env| env.who(who).map_or(none, |p| env.position.owned[p])),
            &Holes::Home(who) => Set::call(move |env| {
                env.who(who).map_or(none, |p| S::Mask::from_set(env.compiled.geometry.homes[p]))
            }),
            Holes::Claimed(None) => Set::call(|env| env.position.all_claimed()),
            &Holes::Claimed(Some(who)) => {
                Set::call(move |env| env.who(who).map_or(none, |p| env.position.claimed[p]))
            }
            Holes::Closed => Set::call(|env| env.position.closed),
            Holes::Holding(counts) if Range::merged(&self.counts::<S>(counts)).is_none() => {
                self.holding(counts)
            }
            Holes::Holding(_) => self.both(std::slice::from_ref(holes)),
            // Before any hole is played, a predicted lap counts as the turn's first.
            Holes::Played => Set::call(|env| match env.position.turn.played {
                NOWHERE => S::Mask::bit(env.origin),
                played => S::Mask::bit(played),
            }),
            Holes::Sown => Set::call(|env| env.position.turn.sown),
            Holes::Moves if self.within == Within::Rule => Set::call(|env| env.compiled.legal(*env)),
            Holes::Moves => Set::Moves,
            &Holes::Zone(zone) => Set::call(move |env| env.position.memory.zones[usize::from(zone)]),
            &Holes::Local(local) => Set::call(move |env| env.position.frame.sets[usize::from(local)]),
            Holes::Both(parts) => self.both(parts),
            Holes::Either(parts) => match <[Set<S>; 2]>::try_from(self.sets(parts)) {
                Ok([Set::It, b]) => Set::call(move |env| Set::It.of(env) | b.of(env)),
                Ok([a, b]) => Set::call(move |env| a.of(env) | b.of(env)),
                Err(parts) => Set::call(move |env| parts.iter().fold(none, |set, part| set | part.of(env))),
            },
            Holes::Not(inner) => {
                let inner = self.set::<S>(inner);
                Set::call(move |env| env.compiled.all & !inner.of(env))
            }
            Holes::Facing(inner) => self.related(&self.geometry.facing, inner),
            Holes::InLine(inner) => self.related(&self.geometry.in_line, inner),
            &Holes::Beside { ref of, is_right } => {
                let of = self.set::<S>(of);
                Set::call(move |env| env.compiled.geometry.beside(of.of(env), is_right, env.you))
            }
            _ if let Some((from, backward)) = holes.neighbours() => self.neighbours(from, backward),
            Holes::Along { from, backward, among, run } => self.along(from, *backward, among, run),
            Holes::Pick { end, count, among } => {
                let (end, count, among) = (*end, self.amount(count), self.set::<S>(among));
                Set::call(move |env| {
                    let (among, ranked) =
                        (among.of(env), env.compiled.geometry.ranked(end, env.you, env.direction));
                    S::Mask::of(ranked.filter(|&hole| among.has(hole)).take(count.count(env) as usize))
                })
            }
            Holes::Alternate { from, among } => {
                let (from, among) = (self.set::<S>(from), self.set::<S>(among));
                Set::call(move |env| {
                    let (Some(from), among) = (env.first(from.of(env)), among.of(env)) else {
                        return none;
                    };
                    let ring = std::iter::once(from)
                        .chain(env.onward(from, env.direction).filter(|&hole| hole != from));
                    S::Mask::of(ring.filter(|&hole| among.has(hole)).step_by(2))
                })
            }
            Holes::Landing => {
                let lap_kind = self.lap_kind();
                Set::call(move |env| S::Mask::bit(predict_lap(env, env.it, lap_kind).1) & env.compiled.all)
            }
            Holes::LandingOf(seeds) => {
                let seeds = self.amount(seeds);
                let lap_kind = self.lap_kind();
                Set::call(move |env| {
                    S::Mask::bit(predict_lap_of(env, env.it, lap_kind, || seeds.count(env)).1)
                        & env.compiled.all
                })
            }
            Holes::Reaching { among, target, ending } => {
                let (among, target, ending, lap_kind) =
                    (self.set::<S>(among), self.set::<S>(target), *ending, self.lap_kind());
                Set::call(move |env| {
                    let target = target.of(env);
                    S::Mask::of(among.of(env).each().filter(|&hole| {
                        let (sown, last) = predict_lap(env, hole, lap_kind);
                        if ending { target.has(last) } else { (sown & target).any() }
                    }))
                })
            }
            Holes::Where { among, test } if test.is_alike_for_all() => {
                let (among, test) = (self.set::<S>(among), self.test(test));
                Set::call(move |env| {
                    Some(among.of(env)).filter(|it| it.any() && test.holds(env)).unwrap_or(none)
                })
            }
            Holes::Where { among, test } => {
                let (among, test) = (self.set::<S>(among), self.test(test));
                Set::call(move |env| {
                    S::Mask::of(
                        among.of(env).each().filter(|&it| env.spend(1) && test.holds(&Env { it, ..*env })),
                    )
                })
            }
            Holes::Seen(view, inner) => {
                let (side, inner) = (self.view(view), self.set::<S>(inner));
                Set::call(move |env| side.turn(env).map_or(none, |env| inner.of(&env)))
            }
            Holes::Columns(counts) | Holes::Rows(counts) => {
                let (ranges, is_row) = (self.counts::<S>(counts), matches!(holes, Holes::Rows(_)));
                Set::call(move |env: &Env<S>| {
                    S::Mask::of(env.compiled.all.each().filter(|&hole| {
                        let (row, column) = env.compiled.geometry.grid.cell(hole, env.you);
                        Range::admits(&ranges, i32::from(if is_row { row } else { column }), env)
                    }))
                })
            }
            Holes::All | Holes::Listed(_) | Holes::Inner | Holes::Outer => {
                unreachable!("these are always fixed")
            }
        }
    }

    fn sets<S: Seeds>(&self, parts: &[Holes]) -> Vec<Set<S>> {
        parts.iter().map(|part| self.set::<S>(part)).collect()
    }

    fn related<S: Seeds>(&self, table: &[HoleSet], to: &Holes) -> Set<S> {
        let (table, to): (Vec<S::Mask>, Set<S>) =
            (table.iter().copied().map(S::Mask::from_set).collect(), self.set::<S>(to));
        Set::call(move |env| {
            to.of(env).each().fold(S::Mask::NONE, |set, hole| set | table[usize::from(hole)])
        })
    }

    fn neighbours<S: Seeds>(&self, from: &Holes, backward: bool) -> Set<S> {
        let next = move |env: &Env<S>, hole: Hole| {
            let direction = if backward { env.direction.reversed() } else { env.direction };
            env.compiled.next_hole(env.you, direction, hole, env.position.closed)
        };
        match self.set::<S>(from) {
            Set::It => Set::call(move |env| {
                Mask::of(Some(env.it).filter(|&it| it != NOWHERE).and_then(|it| next(env, it)))
            }),
            from => Set::call(move |env| Mask::of(from.of(env).each().filter_map(|hole| next(env, hole)))),
        }
    }

    fn along<S: Seeds>(&self, from: &Holes, backward: bool, among: &Holes, run: &Run) -> Set<S> {
        let (from, among): (Set<S>, Set<S>) = (self.set::<S>(from), self.set::<S>(among));
        let count: Option<Amount<S>> = match run {
            Run::Count(count) => Some(self.amount(count)),
            Run::Unbroken => None,
        };
        Set::call(move |env| {
            let direction = if backward { env.direction.reversed() } else { env.direction };
            let among = among.of(env);
            from.of(env).each().fold(S::Mask::NONE, |set, from| {
                let mut onward = env.onward(from, direction);
                set | match &count {
                    Some(Amount::Constant(1)) => S::Mask::of(onward.find(|&hole| among.has(hole))),
                    Some(count) => {
                        S::Mask::of(onward.filter(|&hole| among.has(hole)).take(count.count(env) as usize))
                    }
                    None => S::Mask::of(onward.take_while(|&hole| among.has(hole))),
                }
            })
        })
    }
}
