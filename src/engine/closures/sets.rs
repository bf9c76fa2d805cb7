//! Closures for sets of holes.

use super::foresee::foresee;
use super::{Builder, Range, Within};
use crate::engine::mask::{Mask, NOWHERE};
use crate::engine::scene::{Amount, Scene, Set};
use crate::engine::seeds::Seeds;
use crate::ir::{Hole, HoleSet, Holes, Run, Viewpoint, Who};
use crate::player::{ByPlayer, Player};

impl Builder<'_> {
    pub fn set<S: Seeds>(&self, holes: &Holes) -> Set<S> {
        if let Some(sets) = self.fixed(holes) {
            return Set::Fixed(ByPlayer(sets.0.map(S::Mask::from_set)));
        }
        if *holes != Holes::It
            && let Some(table) = self.by_it::<S>(holes)
        {
            return Set::call(move |scene| {
                table[scene.you].get(usize::from(scene.it)).copied().unwrap_or_default()
            });
        }
        let none = S::Mask::NONE;
        match holes {
            Holes::It => Set::It,
            Holes::Origin => Set::Origin,
            Holes::Owned(Who::You) => Set::Own,
            Holes::Owned(Who::Rival) => Set::Rival,
            &Holes::Owned(who) => {
                Set::call(move |scene| scene.who(who).map_or(none, |p| scene.position.owned[p]))
            }
            &Holes::Home(who) => Set::call(move |scene| {
                scene.who(who).map_or(none, |p| S::Mask::from_set(scene.machine.geometry.homes[p]))
            }),
            Holes::Claimed(None) => Set::call(|scene| scene.position.all_claimed()),
            &Holes::Claimed(Some(who)) => {
                Set::call(move |scene| scene.who(who).map_or(none, |p| scene.position.claimed[p]))
            }
            Holes::Closed => Set::call(|scene| scene.position.closed),
            Holes::Holding(counts) if Range::merged(&self.counts::<S>(counts)).is_none() => {
                self.holding(counts)
            }
            Holes::Holding(_) => self.both(std::slice::from_ref(holes)),
            // A lap that is only foreseen would be the turn's first.
            Holes::Played => Set::call(|scene| match scene.position.turn.played {
                NOWHERE => S::Mask::bit(scene.origin),
                played => S::Mask::bit(played),
            }),
            Holes::Sown => Set::call(|scene| scene.position.turn.sown),
            Holes::Moves if self.within == Within::Rule => Set::call(|scene| scene.machine.legal(*scene)),
            Holes::Moves => Set::Moves,
            &Holes::Zone(zone) => Set::call(move |scene| scene.position.memory.zones[usize::from(zone)]),
            &Holes::Local(local) => Set::call(move |scene| scene.position.frame.sets[usize::from(local)]),
            Holes::Both(parts) => self.both(parts),
            Holes::Either(parts) => match <[Set<S>; 2]>::try_from(self.sets(parts)) {
                Ok([Set::It, b]) => Set::call(move |scene| Set::It.of(scene) | b.of(scene)),
                Ok([a, b]) => Set::call(move |scene| a.of(scene) | b.of(scene)),
                Err(parts) => {
                    Set::call(move |scene| parts.iter().fold(none, |set, part| set | part.of(scene)))
                }
            },
            Holes::Not(inner) => {
                let inner = self.set::<S>(inner);
                Set::call(move |scene| scene.machine.all & !inner.of(scene))
            }
            Holes::Facing(inner) => self.related(&self.geometry.facing, inner),
            Holes::InLine(inner) => self.related(&self.geometry.in_line, inner),
            _ if let Some((from, backward)) = holes.neighbours() => self.neighbours(from, backward),
            Holes::Along { from, backward, among, run } => self.along(from, *backward, among, run),
            Holes::Pick { end, count, among } => {
                let (end, count, among) = (*end, self.amount(count), self.set::<S>(among));
                Set::call(move |scene| {
                    let (among, ranked) =
                        (among.of(scene), scene.machine.geometry.ranked(end, scene.you, scene.direction));
                    S::Mask::of(ranked.filter(|&hole| among.has(hole)).take(count.count(scene) as usize))
                })
            }
            Holes::Alternate { from, among } => {
                let (from, among) = (self.set::<S>(from), self.set::<S>(among));
                Set::call(move |scene| {
                    let (Some(from), among) = (scene.first(from.of(scene)), among.of(scene)) else {
                        return none;
                    };
                    let ring = std::iter::once(from)
                        .chain(scene.onward(from, scene.direction).filter(|&hole| hole != from));
                    S::Mask::of(ring.filter(|&hole| among.has(hole)).step_by(2))
                })
            }
            Holes::Landing => {
                let manner = self.manner();
                Set::call(move |scene| S::Mask::bit(foresee(scene, scene.it, manner).1) & scene.machine.all)
            }
            Holes::Reaching { among, target, ending } => {
                let (among, target, ending, manner) =
                    (self.set::<S>(among), self.set::<S>(target), *ending, self.manner());
                Set::call(move |scene| {
                    let target = target.of(scene);
                    S::Mask::of(among.of(scene).each().filter(|&hole| {
                        let (sown, last) = foresee(scene, hole, manner);
                        if ending { target.has(last) } else { (sown & target).any() }
                    }))
                })
            }
            Holes::Where { among, test } if let Some(sieve) = self.sieve::<S>(test) => {
                let among = self.set::<S>(among);
                Set::call(move |scene| match among.of(scene) {
                    among if among.any() => among & sieve.of(scene),
                    none => none,
                })
            }
            Holes::Where { among, test } => {
                let (among, test) = (self.set::<S>(among), self.test(test));
                Set::call(move |scene| {
                    S::Mask::of(
                        among
                            .of(scene)
                            .each()
                            .filter(|&it| scene.burn(1) && test.holds(&Scene { it, ..*scene })),
                    )
                })
            }
            Holes::Seen(view, inner) => {
                let (side, inner) = (self.view(view), self.set::<S>(inner));
                Set::call(move |scene| side.turn(scene).map_or(none, |scene| inner.of(&scene)))
            }
            Holes::Columns(counts) | Holes::Rows(counts) => {
                let (ranges, is_row) = (self.counts::<S>(counts), matches!(holes, Holes::Rows(_)));
                Set::call(move |scene: &Scene<S>| {
                    S::Mask::of(scene.machine.all.each().filter(|&hole| {
                        let (row, column) = scene.machine.geometry.grid.cell(hole, scene.you);
                        Range::admits(&ranges, i32::from(if is_row { row } else { column }) + 1, scene)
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

    /// The holes for each player and each "it", if nothing else matters and no "it" gives none.
    fn by_it<S: Seeds>(&self, holes: &Holes) -> Option<ByPlayer<Vec<S::Mask>>> {
        fn needs_it(holes: &Holes) -> bool {
            match holes {
                Holes::It => true,
                Holes::Facing(inner) | Holes::InLine(inner) => needs_it(inner),
                Holes::Both(parts) => parts.iter().any(needs_it),
                Holes::Either(parts) => parts.iter().all(needs_it),
                _ => false,
            }
        }
        let [south, north]: [Option<Vec<S::Mask>>; 2] = Player::BOTH.map(|you| {
            let set = |it: Hole| self.geometry.fixed(holes, Viewpoint { you, it: Some(it), at_home: false });
            needs_it(holes)
                .then(|| self.geometry.grid.holes().map(|it| set(it).map(S::Mask::from_set)).collect())
                .flatten()
        });
        Some(ByPlayer([south?, north?]))
    }

    fn related<S: Seeds>(&self, table: &[HoleSet], to: &Holes) -> Set<S> {
        let (table, to): (Vec<S::Mask>, Set<S>) =
            (table.iter().copied().map(S::Mask::from_set).collect(), self.set::<S>(to));
        Set::call(move |scene| {
            to.of(scene).each().fold(S::Mask::NONE, |set, hole| set | table[usize::from(hole)])
        })
    }

    fn neighbours<S: Seeds>(&self, from: &Holes, backward: bool) -> Set<S> {
        let next = move |scene: &Scene<S>, hole: Hole| {
            let direction = if backward { scene.direction.reversed() } else { scene.direction };
            scene.machine.next_hole(scene.you, direction, hole, scene.position.closed)
        };
        match self.set::<S>(from) {
            Set::It => Set::call(move |scene| {
                Mask::of(Some(scene.it).filter(|&it| it != NOWHERE).and_then(|it| next(scene, it)))
            }),
            from => {
                Set::call(move |scene| Mask::of(from.of(scene).each().filter_map(|hole| next(scene, hole))))
            }
        }
    }

    fn along<S: Seeds>(&self, from: &Holes, backward: bool, among: &Holes, run: &Run) -> Set<S> {
        let (from, among): (Set<S>, Set<S>) = (self.set::<S>(from), self.set::<S>(among));
        let count: Option<Amount<S>> = match run {
            Run::Count(count) => Some(self.amount(count)),
            Run::Unbroken => None,
        };
        Set::call(move |scene| {
            let direction = if backward { scene.direction.reversed() } else { scene.direction };
            let among = among.of(scene);
            from.of(scene).each().fold(S::Mask::NONE, |set, from| {
                let mut onward = scene.onward(from, direction);
                set | match &count {
                    Some(Amount::Constant(1)) => S::Mask::of(onward.find(|&hole| among.has(hole))),
                    Some(count) => {
                        S::Mask::of(onward.filter(|&hole| among.has(hole)).take(count.count(scene) as usize))
                    }
                    None => S::Mask::of(onward.take_while(|&hole| among.has(hole))),
                }
            })
        })
    }
}
