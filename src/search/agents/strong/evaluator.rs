//! How well the player to move stands: the lead in seeds, and what a network has learnt to add to it.

use super::features::Features;
use super::network::Network;
use crate::base::player::Player;
use crate::engine::{Engine, Position, Seeds};
use crate::search::agents::evaluation::{SEED, lead};

/// What a lead of all the seeds is worth in a game of one round, and in a round of a match.
/// In a match each seed carries over, so the value must go on rising to the last.
const ONE_ROUND: f32 = 2.0;
const MATCH: f32 = 1.5;

pub struct Evaluator {
    pub features: Features,
    pub network: Network,
    /// What a lead of one part of a [`SEED`] is worth. It is below 0 where fewer seeds win.
    lead: f32,
}

impl Evaluator {
    pub fn new(features: Features, network: Network, has_rounds: bool, sign: i32) -> Evaluator {
        let all_seeds = sign as f32 * if has_rounds { MATCH } else { ONE_ROUND };
        Evaluator { lead: all_seeds / (SEED as f32 * features.seeds), features, network }
    }

    /// What a lead of so many parts of a [`SEED`] is worth.
    #[inline(always)]
    pub fn of_lead(&self, lead: i32) -> f32 {
        self.lead * lead as f32
    }

    /// What the lead alone is worth to `player`, in round `round` or at its end.
    #[inline(always)]
    pub fn material<S: Seeds>(
        &self,
        engine: &Engine<S>,
        position: &Position<S>,
        round: u32,
        player: Player,
    ) -> f32 {
        self.of_lead(lead(engine, position, round, player))
    }

    /// For `player`, who is to decide. It has no bound; [`score`] makes an expected result of it.
    #[inline]
    pub fn value<S: Seeds>(&self, engine: &Engine<S>, position: &Position<S>, player: Player) -> f32 {
        let mut sum = self.network.sum(&self.features.amounts(position, player));
        self.features.each(engine, position, player, |feature| sum.add(&self.network.inputs[feature]));
        self.material(engine, position, position.round, player) + self.network.output(&sum)
    }
}

/// From -1 for a sure loss to 1 for a sure win.
#[inline(always)]
pub fn score(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}
