//! Learns an evaluator by self-play, with TD(λ). The result depends on the rules alone.

use super::evaluator::{Evaluator, score};
use super::features::{AMOUNTS, Features};
use super::network::Network;
use crate::base::mask::Mask;
use crate::base::player::Player;
use crate::base::rng::Rng;
use crate::base::state::{Decider, Outcome};
use crate::engine::{Awaiting, Engine, Match, PlayContext, Position, Seeds};

/// Steps in which progress is told.
pub const STEPS: u64 = 100;
/// Decisions that are learnt from together. A longer round is cut there, and goes on.
const EPISODE: usize = 256;
/// Moves and rounds after which a game is begun again, so that all its stages are seen.
const GAME_MOVES: u64 = 1500;
const GAME_ROUNDS: u32 = 12;
/// The first learning rate on a board of twelve holes. It falls to near 0 by the end.
const RATE: f32 = 0.02;
const LAMBDA: f32 = 0.9;
/// One move in so many is random.
const EXPLORE: u32 = 10;
/// A choice within a turn is looked through if it has no more answers than this.
pub const SMALL_CHOICE: u32 = 4;

/// One decision of self-play.
struct Sample {
    player: Player,
    amounts: [f32; AMOUNTS],
    /// Where its features end in the episode's list.
    end: usize,
    material: f32,
    /// The score of the best move, by a look one turn ahead.
    best: f32,
    /// Whether that move was played, so that what followed tells of this position.
    played_best: bool,
}

struct Learner<'a, S: Seeds> {
    engine: &'a Engine<S>,
    context: PlayContext<S>,
    evaluator: Evaluator,
    rng: Rng,
    moves: u64,
    samples: Vec<Sample>,
    features: Vec<u32>,
}

/// `work` is in moves of a small, quick game; one that is wide or sows many laps gets fewer.
pub fn learn<S: Seeds>(game: &Match<S>, sign: i32, work: u64, progress: &dyn Fn(u64)) -> Evaluator {
    let (engine, mut rng) = (&*game.engine, Rng::new(0, 0));
    let features = Features::new(&engine.rules);
    let network = Network::random(features.len(), &mut rng);
    let evaluator = Evaluator::new(features, network, engine.has_rounds(), sign);
    let context = game.context.clone();
    let mut learner =
        Learner { engine, context, evaluator, rng, moves: 0, samples: Vec::new(), features: Vec::new() };
    let (mut position, mut told) = (game.position, 0);
    // More inputs are on at once on a larger board, and each takes its own step.
    let first_rate = RATE * 18.0 / (engine.geometry.grid.size() + 6) as f32;
    while game.position.legal.any() && learner.work() < work {
        let left = 1.0 - learner.work() as f32 / work as f32;
        learner.play(&mut position, work);
        learner.train(first_rate * (left + 0.02));
        if !position.legal.any() || position.moves > GAME_MOVES || position.round > GAME_ROUNDS {
            position = game.position;
            learner.context.history.restart(&game.context.history, &mut position.past);
        }
        if learner.work() * STEPS / work > told {
            told = learner.work() * STEPS / work;
            progress(told.min(STEPS));
        }
    }
    learner.evaluator
}

impl<S: Seeds> Learner<'_, S> {
    fn work(&self) -> u64 {
        let width = (self.engine.geometry.grid.size() as u64).div_ceil(16);
        self.moves * width + self.context.laps / 8 + self.context.extra_work
    }

    /// Plays to the end of the round or the episode, mostly by the best move.
    fn play(&mut self, position: &mut Position<S>, work: u64) {
        let round = position.round;
        while let Some(decider) = position.decider().filter(|_| position.round == round) {
            let mut choice = self.rng.pick(position.legal);
            if let Decider::Player(player) = decider {
                let (best, score) = self.best(position, player, 2);
                choice = if self.rng.below(EXPLORE) == 0 { choice } else { best };
                let evaluator = &self.evaluator;
                evaluator
                    .features
                    .each(self.engine, position, player, |feature| self.features.push(feature as u32));
                self.samples.push(Sample {
                    player,
                    amounts: evaluator.features.amounts(position, player),
                    end: self.features.len(),
                    material: evaluator.material(self.engine, position, round, player),
                    best: score,
                    played_best: choice == best,
                });
            }
            self.engine.play(position, choice, &mut self.context);
            self.context.history.sweep(&mut position.past);
            self.moves += 1;
            if self.samples.len() == EPISODE || self.work() >= work {
                break;
            }
        }
    }

    /// The best move for `player`, who decides, and its score. It looks through so many small choices.
    fn best(&mut self, position: &Position<S>, player: Player, choices: u8) -> (u8, f32) {
        let mut best = (0, f32::MIN);
        for choice in position.legal.each() {
            let score = self.after(position, choice, player, choices);
            if score > best.1 || best.1 == f32::MIN {
                best = (choice, score);
            }
        }
        best
    }

    fn after(&mut self, from: &Position<S>, choice: u8, player: Player, choices: u8) -> f32 {
        let mut position = *from;
        self.engine.play(&mut position, choice, &mut self.context);
        self.moves += 1;
        let is_small =
            position.awaiting != Awaiting::Sowing && position.legal.count() <= SMALL_CHOICE && choices > 0;
        match (position.outcome(), position.decider().filter(|_| position.round == from.round)) {
            (Some(Outcome::Won(winner)), _) => {
                if winner == player {
                    1.0
                } else {
                    -1.0
                }
            }
            (Some(Outcome::Draw), _) => 0.0,
            (_, Some(Decider::Player(next))) => {
                let score = match is_small {
                    true => self.best(&position, next, choices - 1).1,
                    false => score(self.evaluator.value(self.engine, &position, next)),
                };
                if next == player { score } else { -score }
            }
            (_, Some(Decider::Chance)) if is_small => {
                position.legal.each().map(|lot| self.after(&position, lot, player, choices - 1)).sum::<f32>()
                    / 2.0
            }
            _ => score(self.evaluator.material(self.engine, &position, from.round, player)),
        }
    }

    /// Moves each position's score towards its λ-return, from the episode's end backwards.
    fn train(&mut self, rate: f32) {
        let mut later = None;
        while let Some(sample) = self.samples.pop() {
            let target = match later.filter(|_| sample.played_best) {
                Some((player, score)) => {
                    let score: f32 = if player == sample.player { score } else { -score };
                    sample.best + LAMBDA * (score - sample.best)
                }
                None => sample.best,
            };
            let start = self.samples.last().map_or(0, |before| before.end);
            let step = |output: f32| rate * (target - score(sample.material + output));
            self.evaluator.network.train(&sample.amounts, &self.features[start..sample.end], step);
            later = Some((sample.player, target));
        }
        self.features.clear();
    }
}
