//! Plays moves: on the tuned path if it is ready, and plainly if not, or if it cannot vouch for a move.

use std::cell::Cell;

use super::Engine;
use crate::base::event::GameEnding;
use crate::base::limits;
use crate::base::mask::Mask;
use crate::base::rng::Rng;
use crate::base::state::Outcome;
use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::context::PlayContext;
use crate::engine::plain::play::{Next, Play};
use crate::engine::position::layout::Pending;
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{NO_SITE, Position};
use crate::engine::tuned::{Point, Runner, Stop, expression_steps};
use crate::ir::Event;

/// A move is very long from so many laps on, or so many steps.
const LONG_LAPS: u64 = 256;
const LONG_STEPS: u32 = 65_536;

impl<S: Seeds> Engine<S> {
    /// Plays from a position that has just been laid out to the first decision.
    pub fn open(&self, position: &mut Position<S>, context: &mut PlayContext<S>) {
        let pending = if position.turn.number == 0 { Pending::RoundStart } else { Pending::TurnStart };
        self.resume(&pending, position, context);
    }

    /// The same, for a position that may be at any point of a turn.
    pub fn resume(&self, pending: &Pending, position: &mut Position<S>, context: &mut PlayContext<S>) {
        self.advance(position, context, &|play| match *pending {
            Pending::RoundStart => Next::RoundStart,
            Pending::TurnStart => {
                // Beginning the turn will count it.
                play.position.turn.number = play.position.turn.number.saturating_sub(1);
                Next::TurnStart
            }
            Pending::Sowing => Next::Offer,
            Pending::Question(_) => play.ask_again(),
            Pending::Over(outcome) => play.finish(outcome, GameEnding::Given, NO_SITE),
        });
    }

    /// Runs the repetition rules, as if the position had come up often enough.
    pub fn repeat(&self, position: &mut Position<S>, context: &mut PlayContext<S>) {
        self.advance(position, context, &|play| play.repeated(self.rules.repetitions.into()));
    }

    /// Goes on from a round's count, as if its rules had ended it with these stores.
    pub fn count(&self, position: &mut Position<S>, context: &mut PlayContext<S>) {
        position.turn.number = 0;
        self.advance(position, context, &|play| play.after(Event::RoundEnd));
    }

    /// Plays one of `position.legal`.
    #[inline]
    pub fn play(&self, position: &mut Position<S>, choice: u8, context: &mut PlayContext<S>) {
        self.play_from(&{ *position }, position, choice, context);
    }

    /// The same, and quicker, where the caller has a copy of the position as it is `before`.
    #[inline(never)]
    pub fn play_from(
        &self,
        before: &Position<S>,
        position: &mut Position<S>,
        choice: u8,
        context: &mut PlayContext<S>,
    ) {
        if let Some(runner) = self.runner(context) {
            if play_tuned(&runner, position, context, choice).is_some() {
                return;
            }
            *position = *before;
        }
        position.moves += 1;
        self.advance_plainly(position, context, &move |play| play.decide(choice));
    }

    /// Shows `visit` the position after each legal move in turn.
    #[inline(always)]
    pub fn each_move(
        &self,
        position: &Position<S>,
        context: &mut PlayContext<S>,
        mut visit: impl FnMut(&Position<S>, &mut PlayContext<S>),
    ) {
        for choice in position.legal.each() {
            let mut next = *position;
            self.play_from(position, &mut next, choice, context);
            visit(&next, context);
        }
    }

    /// Plays one random move or more, just as [`Engine::play`] would with the same random numbers. It stops
    /// by the round's end, at the game's move number `last`, or after a very long move.
    pub fn play_at_random(
        &self,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
        rng: &mut Rng,
        last: u64,
    ) {
        let mut end = position.moves + 1;
        if let Some(runner) = self.runner(context) {
            let (before, mut rolled) = ((*position, context.laps, context.endless), rng.clone());
            loop {
                let legal = position.legal;
                let choice =
                    if S::HOLES <= 16 { rolled.pick_low(legal.to_set() as u16) } else { rolled.pick(legal) };
                match play_tuned(&runner, position, context, choice) {
                    Some(true) if position.moves < last => {}
                    Some(_) => return *rng = rolled,
                    None => break,
                }
            }
            // No copy was kept of the position before that move, so those that led to it are played again.
            end = position.moves;
            (*position, context.laps, context.endless) = before;
        }
        while position.moves < end {
            self.play(position, rng.pick(position.legal), context);
        }
    }

    /// Does what is due on the plain path, so that a caller can see what the rules do at one moment of a move.
    /// At `Next::Wait`, that is to play `choice`.
    ///
    /// No sowing is ruled endless here, so the caller must stop once `steps_left` is negative.
    pub fn step(
        &self,
        position: &mut Position<S>,
        (next, choice): (Next, u8),
        context: &mut PlayContext<S>,
        steps_left: &Cell<i32>,
    ) -> Next {
        context.plain = true;
        context.begin_move();
        let mut play = Play::new(self, position, context, steps_left);
        play.spend(1);
        if matches!(next, Next::Wait) { play.decide(choice) } else { play.step(next) }
    }

    #[inline(always)]
    fn runner(&self, context: &PlayContext<S>) -> Option<Runner<'_, S>> {
        self.tuned.runner(self).filter(|_| !context.plain)
    }

    /// Begins with `first`, and goes on to the next decision.
    fn advance(
        &self,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
        first: &dyn Fn(&mut Play<S>) -> Next,
    ) {
        if let Some(runner) = self.runner(context) {
            let (before, laps) = (*position, context.laps);
            context.begin_move();
            let go_on = |play: &mut Play<S>| {
                let next = first(play);
                runner.go_on(play, next);
            };
            if end_tuned(self, position, context, laps, &go_on).is_some() {
                return;
            }
            *position = before;
        }
        self.advance_plainly(position, context, first);
    }

    #[inline(never)]
    fn advance_plainly(
        &self,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
        first: &dyn Fn(&mut Play<S>) -> Next,
    ) {
        let (steps_left, last_round) = (Cell::new(limits::STEPS), position.last_round);
        let (laps, endless) = (context.laps, context.endless);
        context.begin_move();
        let mut play = Play::new(self, position, context, &steps_left);
        let next = first(&mut play);
        play.go_on(next);
        end_move(&mut play, laps);
        if steps_left.get() < 0 {
            // The rules ran away and were stopped at an arbitrary point, so the move's laps and rounds are
            // not counted.
            (play.context.laps, play.context.endless) = (laps, endless);
            play.position.last_round = last_round;
            play.finish(Outcome::Unfinished, GameEnding::Runaway, NO_SITE);
        }
        if !context.plain {
            self.tuned.note_plain_move(self, steps(steps_left.get()));
        }
    }
}

/// Says whether the move was a short one, all in machine code. `None` if it must be played again plainly.
#[inline(always)]
fn play_tuned<S: Seeds>(
    runner: &Runner<S>,
    position: &mut Position<S>,
    context: &mut PlayContext<S>,
    choice: u8,
) -> Option<bool> {
    let (laps, mut repeated) = (context.laps, None);
    position.moves += 1;
    let stop = runner.decide(position, context, choice, limits::STEPS);
    // Every lap takes a step at least.
    if stop.steps_left() > limits::STEPS - LONG_LAPS as i32 && position.moves < context.max_moves {
        debug_assert!(position.conserves_seeds(), "seeds were lost or made: {position:?}");
        if stop.point() == Point::OFFERED {
            repeated = runner.compiled.note_position(position, context);
            if repeated.is_none() {
                return Some(true);
            }
        } else if stop.point() == Point::WAIT {
            return Some(true);
        }
    }
    take_over(runner, position, context, laps, stop, repeated).map(|()| false)
}

/// Finishes a move. `repeated` is how often its position has come up, if that is known to be too often.
#[cold]
fn take_over<S: Seeds>(
    runner: &Runner<S>,
    position: &mut Position<S>,
    context: &mut PlayContext<S>,
    laps_before: u64,
    stop: Stop,
    repeated: Option<u16>,
) -> Option<()> {
    end_tuned(runner.compiled, position, context, laps_before, &|play| match repeated {
        Some(times) => {
            play.steps_left.set(stop.steps_left());
            let next = play.repeated(times);
            runner.go_on(play, next);
        }
        None => runner.take_over(play, stop),
    })
}

/// Machine code may count more steps for its expressions than plain play would. `None` if that could matter,
/// and then the move is not counted.
fn end_tuned<S: Seeds>(
    compiled: &Compiled<S>,
    position: &mut Position<S>,
    context: &mut PlayContext<S>,
    laps_before: u64,
    go_on: &dyn Fn(&mut Play<S>),
) -> Option<()> {
    let (steps_left, endless) = (Cell::new(limits::STEPS), context.endless);
    let mut play = Play::new(compiled, position, context, &steps_left);
    go_on(&mut play);
    let least = steps(steps_left.get());
    let most = expression_steps(play.context).map(|more| least + more);
    if most.is_some_and(|most| most < limits::STEPS as u32 && least / LONG_STEPS == most / LONG_STEPS) {
        end_move(&mut play, laps_before);
        return Some(());
    }
    (context.laps, context.endless) = (laps_before, endless);
    None
}

fn end_move<S: Seeds>(play: &mut Play<S>, laps_before: u64) {
    debug_assert!(play.position.conserves_seeds(), "seeds were lost or made: {:?}", play.position);
    // What a very long move costs, in ordinary moves of some 8 laps or 64 steps each. It is rounded down
    // coarsely, so that a move of usual length costs nothing.
    let (laps, steps) = (play.context.laps - laps_before, steps(play.steps_left.get()));
    play.context.extra_work += (laps / LONG_LAPS * 32).max(u64::from(steps / LONG_STEPS) * 1024);
    if play.steps_left.get() >= 0
        && play.position.moves >= play.context.max_moves
        && play.position.legal.any()
    {
        play.finish(Outcome::Unfinished, GameEnding::MoveLimit, NO_SITE);
    }
}

fn steps(steps_left: i32) -> u32 {
    limits::STEPS.abs_diff(steps_left.max(0))
}
