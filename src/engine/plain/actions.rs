//! The effects that move seeds and change marks and counters.

use super::env;
use super::play::Play;
use super::program::Action;
use super::program::{Portion, Target};
use super::view::counter_value;
use crate::base::event::{EventKind, Mark, Place};
use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{NO_SITE, SiteId};
use crate::ir::{Direction, Event, Hole, Per, Who};

/// Where seeds came from. It stays empty unless events are wanted.
pub type Sources = Vec<(Place, u32)>;

impl<S: Seeds> Play<'_, S> {
    pub(super) fn act(&mut self, action: &Action<S>, event: Event, site: SiteId) {
        self.spend(1);
        match action {
            Action::Move { portion, to } => self.move_portion(portion, to, site),
            Action::MoveStone { stones, from, to } => self.move_stone(stones, from, to, site),
            Action::Fill { holes, each, from, way, start } => {
                let mut env = self.env();
                let (holes, each, from) = (holes.of(&env), each.count(&env), env.place(from));
                let start = start.as_ref().and_then(|start| env.first(start.of(&env)));
                env.direction =
                    way.as_ref().map_or(env.direction, |way| Direction::from_number(way.of(&env)));
                let order = self.compiled.geometry.order(env.you, env.direction);
                let (last, first) =
                    order.split_at(order.iter().position(|&it| Some(it) == start).unwrap_or(0));
                if let Some(from) = from {
                    self.fill(
                        first.iter().chain(last).copied().filter(|&it| holes.has(it)),
                        each,
                        from,
                        site,
                    );
                }
            }
            Action::Mark(mark, holes) => self.mark(*mark, holes.of(&self.env()), site),
            Action::Assign { target, value, adds } => self.assign(target, value.of(&self.env()), *adds, site),
            Action::SetZone(zone, holes) => {
                let (zone, holes) = (usize::from(*zone), holes.of(&self.env()));
                if std::mem::replace(&mut self.position.memory.zones[zone], holes) != holes {
                    self.note_hidden_change();
                    self.report(site, |play| EventKind::Set {
                        name: play.compiled.rules.zones[zone].name.0.clone(),
                        player: None,
                        hole: None,
                        value: play.compiled.geometry.grid.names(holes, ","),
                    });
                }
            }
            Action::Hold(local, holes) => {
                self.position.frame.sets[usize::from(*local)] = holes.of(&self.env())
            }
            Action::Begin(who) => {
                let Some(player) = self.env().who(*who) else { return };
                let position = &mut *self.position;
                position.next_starter = player;
                if matches!(event, Event::NewRound | Event::RoundStart) {
                    (position.starter, position.mover, position.next_starter) =
                        (player, player, player.rival());
                }
                self.report(site, |_| EventKind::Begins { player });
            }
        }
    }

    #[inline]
    pub(super) fn seeds_at(&self, place: Place) -> u32 {
        match place {
            Place::Hole(hole) => self.position.holes.get(hole as Hole),
            Place::Store(player) => self.position.stores[player].into(),
            Place::Reserve(player) => self.position.reserves[player].into(),
            Place::Hand => self.position.turn.hand.into(),
        }
    }

    #[inline]
    pub(super) fn set_seeds(&mut self, place: Place, seeds: u32) {
        match place {
            Place::Hole(hole) => self.position.holes.set(hole as Hole, seeds),
            Place::Store(player) => self.position.stores[player] = seeds as u16,
            Place::Reserve(player) => self.position.reserves[player] = seeds as u16,
            Place::Hand => self.position.turn.hand = seeds as u16,
        }
    }

    /// Removes at most `most` seeds from a place, and says how many.
    #[inline]
    fn draw(&mut self, place: Place, most: u32, sources: &mut Sources) -> u32 {
        let held = self.seeds_at(place);
        let seeds = if self.compiled.stones().is_empty() {
            held.min(most)
        } else {
            self.pick_stones(place, held, most)
        };
        self.set_seeds(place, held - seeds);
        if seeds > 0 && self.is_watched() {
            sources.push((place, seeds));
        }
        seeds
    }

    #[inline]
    fn draw_holes(&mut self, holes: S::Mask, most: u32, sources: &mut Sources) -> u32 {
        if most < u32::MAX || self.is_watched() || !self.compiled.stones().is_empty() {
            return holes.each().map(|hole| self.draw(at(hole), most, sources)).sum();
        }
        let seeds = self.position.holes.sum(holes);
        self.position.holes = self.position.holes.without(holes);
        seeds
    }

    /// Removes a portion, whose holes are given. Gives the seeds that were in play, then the others.
    #[inline]
    pub(super) fn draw_portion(
        &mut self,
        portion: &Portion<S>,
        holes: S::Mask,
        sources: &mut Sources,
    ) -> (u32, u32) {
        let most = portion.each.as_ref().map_or(u32::MAX, |each| each.count(&self.env()));
        let (mut in_play, mut kept) = (self.draw_holes(holes, most, sources), 0);
        for place in &portion.others {
            match self.env().place(place) {
                Some(Place::Hand) => in_play += self.draw(Place::Hand, most, sources),
                Some(place) => kept += self.draw(place, most, sources),
                None => {}
            }
        }
        (in_play, kept)
    }

    #[inline]
    fn move_portion(&mut self, portion: &Portion<S>, to: &env::Place<S>, site: SiteId) {
        let mut holes = portion.holes.of(&self.env());
        if let env::Place::Store(who @ (Who::Owner | Who::Claimant)) = to {
            let most = portion.each.as_ref().map_or(u32::MAX, |each| each.count(&self.env()));
            self.take(holes, most, *who, site);
            holes = S::Mask::NONE;
            if portion.others.is_empty() {
                return;
            }
        }
        if let Some(to) = self.env().place(to) {
            let mut sources = Sources::new();
            let seeds = self.draw_portion(portion, holes, &mut sources);
            self.deliver(seeds, sources, to, site);
        }
    }

    /// Moves at most `most` seeds from each hole to a store.
    #[inline(always)]
    pub(super) fn take(&mut self, holes: S::Mask, most: u32, by: Who, site: SiteId) {
        let holes = holes & self.position.holes.occupied();
        let shares = match by {
            _ if !holes.any() => return,
            Who::Owner => self.position.owned,
            Who::Claimant => self.position.claimed,
            _ => ByPlayer::from_fn(|it| if self.env().who(by) == Some(it) { holes } else { Mask::NONE }),
        };
        for player in Player::BOTH.into_iter().filter(|&player| (holes & shares[player]).any()) {
            let mut sources = Sources::new();
            let seeds = self.draw_holes(holes & shares[player], most, &mut sources);
            self.deliver((seeds, 0), sources, Place::Store(player), site);
        }
    }

    #[inline]
    pub(super) fn deliver(&mut self, (in_play, kept): (u32, u32), from: Sources, to: Place, site: SiteId) {
        let seeds = in_play + kept;
        if seeds == 0 {
            return;
        }
        self.set_seeds(to, self.seeds_at(to) + seeds);
        if let (Place::Store(player), 1..) = (to, in_play) {
            self.position.capturer = Some(player);
        }
        self.report(site, |play| EventKind::Moved { player: play.position.frame.actor, from, to, seeds });
        self.bring_stones(to);
    }

    /// No seed stays in the hand: any left go in the hole in question, or else to the mover's store.
    #[inline(always)]
    pub(super) fn empty_hand(&mut self) {
        if self.position.turn.hand > 0 {
            self.put_down();
        }
    }

    #[cold]
    fn put_down(&mut self) {
        let it = self.position.turn.it;
        let to = if it == NOWHERE { Place::Store(self.position.mover) } else { at(it) };
        let mut sources = Sources::new();
        let seeds = self.draw(Place::Hand, u32::MAX, &mut sources);
        self.deliver((0, seeds), sources, to, NO_SITE);
    }

    fn fill(&mut self, holes: impl Iterator<Item = Hole>, each: u32, from: Place, site: SiteId) {
        let (player, closed) = (self.position.frame.actor, self.position.closed);
        let stones = self.position.memory.stones.weight(self.compiled.stones(), from);
        let mut filled = S::Mask::NONE;
        for hole in holes.filter(|&hole| each > 0 && !closed.has(hole) && at(hole) != from) {
            let Some(left) = self.seeds_at(from).checked_sub(each).filter(|&left| left >= stones) else {
                break;
            };
            self.set_seeds(from, left);
            self.position.holes.set(hole, self.position.holes.get(hole) + each);
            filled |= Mask::bit(hole);
        }
        if filled.any() {
            self.report(site, |_| EventKind::Filled { player, from, holes: indices(filled), each });
        }
    }

    fn mark(&mut self, mark: Mark, holes: S::Mask, site: SiteId) {
        let position = &mut *self.position;
        let (player, rival) = (position.frame.actor, position.frame.actor.rival());
        let changed = holes
            & match mark {
                Mark::Claimed => !position.claimed[player],
                Mark::Unclaimed => position.all_claimed(),
                Mark::Annexed => !position.owned[player],
                Mark::Closed => !position.closed,
            };
        let sets = match mark {
            Mark::Claimed | Mark::Unclaimed => &mut position.claimed,
            Mark::Annexed | Mark::Closed => &mut position.owned,
        };
        sets[rival] &= !holes;
        match mark {
            Mark::Claimed | Mark::Annexed => sets[player] |= holes,
            Mark::Unclaimed | Mark::Closed => sets[player] &= !holes,
        }
        match mark {
            Mark::Annexed => position.closed &= !holes,
            Mark::Closed => position.closed |= holes,
            Mark::Claimed | Mark::Unclaimed => {}
        }
        if changed.any() {
            self.note_hidden_change();
            self.report(site, |_| EventKind::Marked { player, mark, holes: indices(changed) });
        }
    }

    /// Counters stop at their limits, and never wrap.
    fn assign(&mut self, target: &Target<S>, value: i32, adds: bool, site: SiteId) {
        let new = |old: i32| if adds { old.saturating_add(value) } else { value };
        let counters = &self.compiled.rules.counters;
        match *target {
            Target::Local(local) => {
                let number = &mut self.position.frame.numbers[usize::from(local)];
                *number = new(*number);
            }
            Target::Direction => {
                let direction = Direction::from_number(new(self.position.turn.direction.number()));
                if std::mem::replace(&mut self.position.turn.direction, direction) != direction {
                    self.note_hidden_change();
                    self.report_set(site, "direction", (None, None), || direction.word().to_owned());
                }
            }
            Target::Counter { index, of } => {
                let counter = &counters[usize::from(index)];
                let player = self.env().who(of).filter(|_| counter.per == Per::Player);
                if player.is_none() && counter.per == Per::Player {
                    return;
                }
                let slot = &mut self.position.memory.counters
                    [usize::from(counter.slot) + player.map_or(0, |p| p as usize)];
                let value = new((*slot).into()).clamp(-limits::NUMBER, limits::NUMBER);
                if std::mem::replace(slot, value as i16) != value as i16 {
                    self.note_hidden_change();
                    self.report_set(site, &counter.name.0, (player, None), || counter_value(counter, value));
                }
            }
            Target::HoleCounter { index, ref of } => {
                let counter = &counters[usize::from(index)];
                for hole in of.of(&self.env()).each() {
                    let values = &mut self.position.memory.hole_counters[usize::from(counter.slot)];
                    let value = new(values.get(hole) as i32).clamp(0, limits::HOLE_COUNT) as u32;
                    if values.get(hole) != value {
                        values.set(hole, value);
                        self.note_hidden_change();
                        self.report_set(site, &counter.name.0, (None, Some(hole.into())), || {
                            value.to_string()
                        });
                    }
                }
            }
        }
    }

    /// Notes a change to marks, counters or zones, for the ruling on endless sowing.
    fn note_hidden_change(&mut self) {
        self.context.quiet.has_hidden_change = true;
    }

    fn report_set(
        &mut self,
        site: SiteId,
        name: &str,
        of: (Option<Player>, Option<usize>),
        value: impl FnOnce() -> String,
    ) {
        self.report(site, |_| EventKind::Set {
            name: name.to_owned(),
            player: of.0,
            hole: of.1,
            value: value(),
        });
    }
}

pub fn at(hole: Hole) -> Place {
    Place::Hole(hole.into())
}

fn indices(holes: impl Mask) -> Vec<usize> {
    holes.each().map(usize::from).collect()
}
