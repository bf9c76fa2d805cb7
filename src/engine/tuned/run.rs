//! A move on the tuned path: machine code, with plain play for what that leaves to it.

use std::cell::Cell;

use super::function::Function;
use super::point::Point;
use crate::base::mask::Mask;
use crate::base::player::Player;
use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::context::PlayContext;
use crate::engine::plain::env::{Env, Set, Test, Trials};
use crate::engine::plain::play::{Next, Play};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, Position};
use crate::ir::{Direction, Hole, HoleSet};

/// The steps that one move's expressions may take. Past them it is played plainly.
const EXPRESSION_STEPS: i32 = 32_768;

/// An expression that machine code leaves to plain play.
pub enum Closure<S: Seeds> {
    Set(Set<S>),
    Test(Test<S>),
}

/// One variant's rules as machine code.
pub struct Code<S: Seeds> {
    function: Function<S>,
    closures: Vec<Closure<S>>,
}

impl<S: Seeds> Code<S> {
    pub(super) fn new(compiled: &Compiled<S>) -> Option<Self> {
        let (function, closures) = Function::new(compiled)?;
        Some(Code { function, closures })
    }
}

impl<S: Seeds> Trials<S> for Code<S> {
    fn play(&self, env: &Env<S>, position: &mut Position<S>, choice: u8) {
        let mut context = PlayContext::default();
        let play = Play { is_trial: true, ..Play::new(env.compiled, position, &mut context, env.steps_left) };
        let mut run = Run::new(self, play);
        run.decide(choice);
        env.spend(run.expression_steps().unwrap_or(u32::MAX));
    }
}

/// All that machine code reads and writes.
pub struct Run<'a, S: Seeds> {
    pub play: Play<'a, S>,
    code: &'a Code<S>,
    /// Expressions are charged here, and not to the move's own steps, since they may be charged too much.
    pub(super) expression_steps_left: Cell<i32>,
    /// A closure is given `moves` here, and leaves its answer here.
    pub(super) passed: HoleSet,
}

impl<'a, S: Seeds> Run<'a, S> {
    #[inline(always)]
    pub fn new(code: &'a Code<S>, play: Play<'a, S>) -> Self {
        Run { play, code, expression_steps_left: Cell::new(EXPRESSION_STEPS), passed: 0 }
    }

    /// Plays a move, and says whether machine code did all of it.
    #[inline(always)]
    pub fn decide(&mut self, choice: u8) -> bool {
        self.play.quiet.laps = 0;
        self.expression_steps_left.set(EXPRESSION_STEPS);
        let start = match self.play.position.awaiting {
            Awaiting::Sowing => Point::CHOSEN.at(choice),
            _ => Point::rules(self.play.take_answer(choice, false)),
        };
        let next = match self.code.function.call(self, start) {
            Point::OFFERED => match self.play.note_position() {
                Next::Wait => return true,
                next => next,
            },
            Point::WAIT => return true,
            point => self.take_over(point),
        };
        self.go_on(next);
        false
    }

    /// Goes on to the next decision.
    #[inline(never)]
    pub fn go_on(&mut self, mut next: Next) {
        while !self.play.stops_at(next) {
            next = match Point::of(next).map(|point| self.code.function.call(self, point)) {
                Some(point) => self.take_over(point),
                None => self.play.step(next),
            };
        }
    }

    /// Does the step at which machine code stopped.
    #[inline(never)]
    fn take_over(&mut self, point: Point) -> Next {
        match point.without_hole() {
            Point::CHOSEN => self.play.sow_chosen(point.hole()),
            Point::OFFERED => self.play.note_position(),
            Point::ENDLESS => self.play.end_endless(),
            _ if self.play.stops_at(point.next()) => Next::Wait,
            _ => self.play.step(point.next()),
        }
    }

    /// No fewer than plain play would have spent on expressions. `None` if the move was given up for them.
    pub fn expression_steps(&self) -> Option<u32> {
        let left = self.expression_steps_left.get();
        (left >= 0).then(|| EXPRESSION_STEPS.abs_diff(left))
    }

    /// What machine code calls for the value of a closure.
    pub(super) extern "C" fn ask(&mut self, index: u64, you: u64, it: u64, origin: u64, direction: u64) {
        let env = Env {
            you: Player::BOTH[you as usize & 1],
            it: it as Hole,
            origin: origin as Hole,
            direction: Direction::BOTH[direction as usize & 1],
            moves: Mask::from_set(self.passed),
            steps_left: &self.expression_steps_left,
            trials: self.code,
            ..self.play.env()
        };
        self.passed = match &self.code.closures[index as usize] {
            Closure::Set(holes) => holes.of(&env).to_set(),
            Closure::Test(test) => test.holds(&env).into(),
        };
    }
}
