//! A move on the tuned path: machine code, with plain play for what that leaves to it.

use std::cell::Cell;

use super::function::Function;
use super::point::{Point, Stop};
use crate::base::mask::Mask;
use crate::base::player::Player;
use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::context::PlayContext;
use crate::engine::plain::env::{Env, Set, Test, Trials};
use crate::engine::plain::play::{Next, Play};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, Position};
use crate::ir::{Direction, HoleSet};

/// The steps that one move's expressions may take. Past them it is played plainly.
pub const EXPRESSION_STEPS: i32 = 32_768;

/// An expression that machine code leaves to plain play.
pub enum Closure<S: Seeds> {
    Set(Set<S>),
    Test(Test<S>),
}

/// One variant's rules as machine code.
pub struct Code<S: Seeds> {
    pub(super) function: Function<S>,
    pub(super) closures: Vec<Closure<S>>,
}

/// The code, with the rules that it was compiled from.
#[derive(Clone, Copy)]
pub struct Runner<'a, S: Seeds> {
    pub code: &'a Code<S>,
    pub compiled: &'a Compiled<S>,
}

impl<S: Seeds> Trials<S> for Runner<'_, S> {
    fn play(&self, env: &Env<S>, position: &mut Position<S>, choice: u8) {
        let mut context = PlayContext { is_trial: true, ..PlayContext::default() };
        let stop = self.decide(position, &mut context, choice, env.steps_left.get().max(-1));
        env.steps_left.set(stop.steps_left());
        if stop.point() == Point::TURN_END && position.turn.hand == 0 {
            position.legal = Mask::NONE;
        } else {
            self.take_over(&mut Play::new(self.compiled, position, &mut context, env.steps_left), stop);
        }
        env.spend(expression_steps(&context).unwrap_or(u32::MAX));
    }
}

/// No fewer than plain play would have spent on expressions. `None` if the move was given up for them.
pub fn expression_steps<S: Seeds>(context: &PlayContext<S>) -> Option<u32> {
    Some(context.expression_steps).filter(|&steps| steps <= EXPRESSION_STEPS as u32)
}

impl<S: Seeds> Runner<'_, S> {
    /// Begins a move, and plays it for as long as machine code can.
    #[inline(always)]
    pub fn decide(
        &self,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
        choice: u8,
        steps: i32,
    ) -> Stop {
        context.begin_move();
        let start = match position.awaiting {
            Awaiting::Sowing => Point::CHOSEN.at(choice),
            _ => Point::rules(self.compiled.take_answer(position, choice)),
        };
        self.code.function.call(self, position, context, Stop::new(start, steps))
    }

    /// Goes on from where machine code stopped to the next decision.
    pub fn take_over(&self, play: &mut Play<S>, stop: Stop) {
        let next = step_at(play, stop);
        self.go_on(play, next);
    }

    #[inline(never)]
    pub fn go_on(&self, play: &mut Play<S>, mut next: Next) {
        while !play.stops_at(next) {
            next = match Point::of(next).map(|point| Stop::new(point, play.steps_left.get())) {
                Some(start) => {
                    let stop = self.code.function.call(self, play.position, play.context, start);
                    step_at(play, stop)
                }
                None => play.step(next),
            };
        }
    }

    /// What machine code calls for the value of a closure. `view` has a byte each for "you", "it", the origin
    /// and the direction.
    pub(super) extern "C" fn ask(
        &self,
        position: &Position<S>,
        context: &mut PlayContext<S>,
        index: u64,
        view: u64,
    ) {
        let [you, it, origin, direction, ..] = view.to_le_bytes();
        let steps_left = Cell::new(EXPRESSION_STEPS.saturating_sub_unsigned(context.expression_steps));
        let env = Env {
            compiled: self.compiled,
            position,
            steps_left: &steps_left,
            you: Player::BOTH[usize::from(you & 1)],
            it,
            origin,
            direction: Direction::BOTH[usize::from(direction & 1)],
            is_trial: context.is_trial,
            trials: self,
            moves: Mask::from_set(context.passed),
        };
        context.passed = match &self.code.closures[index as usize] {
            Closure::Set(holes) => holes.of(&env).to_set(),
            Closure::Test(test) => HoleSet::from(test.holds(&env)),
        };
        context.expression_steps = EXPRESSION_STEPS.abs_diff(steps_left.get().max(-1));
    }
}

/// Does the step at which machine code stopped.
#[inline(never)]
fn step_at<S: Seeds>(play: &mut Play<S>, stop: Stop) -> Next {
    play.steps_left.set(stop.steps_left());
    let point = stop.point();
    match point.without_hole() {
        Point::CHOSEN => play.sow_chosen(point.hole()),
        Point::OFFERED => play.note_position(),
        Point::ENDLESS => play.end_endless(),
        _ if play.stops_at(point.next()) => Next::Wait,
        _ => play.step(point.next()),
    }
}
