//! Sets a position up from a layout, and resets its counters and zones.

use super::compiled::Compiled;
use crate::base::mask::{Mask, NOWHERE};
use crate::base::player::ByPlayer;
use crate::engine::position::Position;
use crate::engine::position::layout::{Asking, Layout, Pending};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::stones::Stones;
use crate::ir::{Event, Hole, Lasts, Per};

impl<S: Seeds> Compiled<S> {
    /// The position before any rule has acted on it. `Engine::open` plays on from there.
    pub fn lay_out(&self, layout: &Layout) -> Position<S> {
        let mut position = Position::<S>::bare();
        for (hole, &seeds) in (0..).zip(&layout.seeds.holes) {
            position.holes.set(hole, seeds.into());
        }
        position.stores = layout.seeds.stores;
        position.reserves = layout.seeds.reserves;
        position.total = layout.total() as u16;
        position.owned = layout.owned.map(Mask::from_set);
        position.claimed = layout.claimed.map(Mask::from_set);
        position.closed = Mask::from_set(layout.closed);
        (position.mover, position.frame.actor) = (layout.mover, layout.mover);
        (position.starter, position.next_starter) = (layout.starter, layout.next_starter);
        (position.capturer, position.round) = (layout.capturer, layout.round);
        for (counter, values) in self.rules.counters.iter().zip(&layout.counters) {
            for (i, &value) in values.iter().enumerate() {
                let slot = usize::from(counter.slot);
                match counter.per {
                    Per::Hole => position.memory.hole_counters[slot].set(i as Hole, value as u32),
                    Per::Game | Per::Player => position.memory.counters[slot + i] = value,
                }
            }
        }
        for (zone, &holes) in position.memory.zones.iter_mut().zip(&layout.zones) {
            *zone = Mask::from_set(holes);
        }

        position.memory.stones = Stones::new(&layout.seeds.stones);

        let (turn, so_far) = (&mut position.turn, &layout.so_far);
        turn.number = layout.turn;
        turn.direction = so_far.direction.unwrap_or(self.rules.sowing.direction);
        turn.stores_before = ByPlayer::from_fn(|player| {
            (i32::from(layout.seeds.stores[player]) - so_far.taken[player]) as u16
        });
        (turn.hand, turn.lap, turn.sown) = (so_far.hand, so_far.lap, Mask::from_set(so_far.sown));
        (turn.lifted, turn.found, turn.made) = (so_far.lifted, so_far.found, so_far.made);
        [turn.it, turn.at, turn.origin, turn.played] =
            [so_far.it, so_far.at.or(so_far.it), so_far.origin, so_far.played]
                .map(|hole| hole.unwrap_or(NOWHERE));
        (turn.is_endless, turn.again) = (so_far.is_endless, so_far.again);
        turn.passes = so_far.follows_pass.into();

        match &layout.pending {
            Pending::RoundStart => turn.number = 0,
            Pending::TurnStart | Pending::Sowing | Pending::Over(_) => {}
            Pending::Question(Asking { question, actor, numbers, sets }) => {
                match question.event {
                    Event::RoundStart => turn.number = 1,
                    event if event.is_interval() => turn.number = 0,
                    _ => {}
                }
                // That round counts towards `--rounds`, since its seeds have yet to be counted.
                position.last_round.count = (question.event == Event::RoundEnd).into();
                let (frame, at) = (&mut position.frame, self.program.questions[question.index]);
                (frame.at, frame.site) = (at, self.program.lines[at as usize].site);
                (frame.actor, frame.numbers, frame.sets) = (*actor, *numbers, sets.map(Mask::from_set));
            }
        }
        position
    }

    /// Resets the counters and zones that last for this span.
    pub(in crate::engine) fn forget(&self, position: &mut Position<S>, lasts: Lasts) {
        let memory = &mut position.memory;
        for counter in self.rules.counters.iter().filter(|counter| counter.lasts == lasts) {
            let slot = usize::from(counter.slot);
            match counter.per {
                Per::Game => memory.counters[slot] = 0,
                Per::Player => memory.counters[slot..slot + 2].fill(0),
                Per::Hole => memory.hole_counters[slot] = S::EMPTY,
            }
        }
        for (holes, zone) in
            memory.zones.iter_mut().zip(&self.rules.zones).filter(|(_, zone)| zone.lasts == lasts)
        {
            *holes = Mask::of(zone.start.iter().copied());
        }
        memory.stones.forget_falls(self.stones());
    }
}
