//! Plays a move that a condition is only trying, up to the end of its sowing.

use super::context::PlayContext;
use super::env::{Env, Trials};
use super::play::Play;
use crate::base::mask::Mask;
use crate::engine::position::Position;
use crate::engine::position::seeds::Seeds;

pub struct PlainTrials;

impl<S: Seeds> Trials<S> for PlainTrials {
    fn play(&self, env: &Env<S>, position: &mut Position<S>, choice: u8) {
        let mut context = PlayContext { is_trial: true, ..PlayContext::default() };
        let mut play = Play::new(env.compiled, position, &mut context, env.steps_left);
        let next = play.decide(choice);
        play.go_on(next);
    }
}

impl<S: Seeds> Play<'_, S> {
    pub(super) fn end_trial(&mut self) {
        self.empty_hand();
        self.position.legal = S::Mask::NONE;
    }
}
