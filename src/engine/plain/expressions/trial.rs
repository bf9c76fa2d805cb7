//! Tries a move on a copy of the position, for `moves that leave …`.

use crate::base::limits;
use crate::base::mask::{Mask, NOWHERE};
use crate::engine::plain::env::{Env, Test};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, Position};

/// Whether, with some choices on the way, sowing "it" ends on a board where the test holds.
pub fn trial<S: Seeds>(env: &Env<S>, test: &Test<S>) -> bool {
    if env.is_trial || env.it == NOWHERE {
        return false;
    }
    let mut position = *env.position;
    (position.mover, position.frame.actor, position.awaiting) = (env.you, env.you, Awaiting::Sowing);
    (position.turn.direction, position.turn.lap) = (env.direction, 0);
    position.turn.stores_before = position.stores;
    leads_to(env, &mut position, env.it, test, 0)
}

fn leads_to<S: Seeds>(
    env: &Env<S>,
    position: &mut Position<S>,
    choice: u8,
    test: &Test<S>,
    depth: usize,
) -> bool {
    env.trials.play(env, position, choice);
    if !env.spend(1) {
        return false;
    }
    if position.legal.any() && depth < limits::TRIAL_CHOICES {
        return position
            .legal
            .each()
            .any(|choice| leads_to(env, &mut { *position }, choice, test, depth + 1));
    }
    // The test may use what the asking rule holds, and the trial's rules have written over that.
    position.frame = env.position.frame;
    let turn = position.turn;
    test.holds(&Env { position, it: turn.it, origin: turn.origin, is_trial: true, ..*env })
}
