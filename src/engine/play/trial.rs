//! Tries a move on a copy of the position, for `moves that leave …`.

use super::{Play, Table};
use crate::engine::mask::{Mask, NOWHERE};
use crate::engine::position::{Awaiting, Position};
use crate::engine::scene::{Scene, Test};
use crate::engine::seeds::Seeds;
use crate::limits;

/// Whether, with some choices on the way, sowing "it" ends on a board where the test holds.
pub fn trial<S: Seeds>(scene: &Scene<S>, test: &Test<S>) -> bool {
    if scene.is_trial || scene.it == NOWHERE {
        return false;
    }
    let mut position = *scene.position;
    (position.mover, position.frame.actor, position.awaiting) = (scene.you, scene.you, Awaiting::Sowing);
    (position.turn.direction, position.turn.lap) = (scene.direction, 0);
    position.turn.stores_before = position.stores;
    leads_to(scene, position, scene.it, test, 0)
}

fn leads_to<S: Seeds>(
    scene: &Scene<S>,
    mut position: Position<S>,
    choice: u8,
    test: &Test<S>,
    depth: usize,
) -> bool {
    let Scene { machine, fuel, .. } = *scene;
    let mut table = Table { plain: scene.is_plain, ..Table::default() };
    let mut play = Play {
        machine,
        position: &mut position,
        table: &mut table,
        fuel,
        quiet: Default::default(),
        is_trial: true,
    };
    let next = play.decide(choice);
    play.go_on(next);
    if !scene.burn(1) {
        return false;
    }
    if position.legal.any() && depth < limits::TRIAL_CHOICES {
        return position.legal.each().any(|choice| leads_to(scene, position, choice, test, depth + 1));
    }
    // The test may use what the asking rule holds, and the trial's rules have written over that.
    position.frame = scene.position.frame;
    let turn = position.turn;
    test.holds(&Scene { position: &position, it: turn.it, origin: turn.origin, is_trial: true, ..*scene })
}

impl<S: Seeds> Play<'_, S> {
    pub(super) fn end_trial(&mut self) {
        self.empty_hand();
        self.position.legal = S::Mask::NONE;
    }
}
