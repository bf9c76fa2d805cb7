//! The engine as its callers see it: it plays on the tuned path where it can, and plainly elsewhere.

mod moves;
pub mod slow_paths;
mod snapshot;
pub mod width;

use std::ops::Deref;

use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::expressions::{Builder, Within};
use crate::engine::position::Position;
use crate::engine::position::identity::Relevance;
use crate::engine::position::seeds::Seeds;
use crate::engine::tuned::Tuned;
use crate::ir::{Event, Footprint, Geometry, Rules, Triggers};

/// A variant made ready for play, on one width of board. It holds no game's state, so threads share it.
pub struct Engine<S: Seeds> {
    compiled: Compiled<S>,
    tuned: Tuned<S>,
    relevance: Relevance,
    /// For each event, see [`footprint_ahead`].
    ahead: [Footprint; Event::ALL.len()],
}

/// An engine is its compiled rules with the means to play them.
impl<S: Seeds> Deref for Engine<S> {
    type Target = Compiled<S>;

    #[inline(always)]
    fn deref(&self) -> &Compiled<S> {
        &self.compiled
    }
}

impl<S: Seeds> Engine<S> {
    pub fn new(rules: &Rules, files: Vec<String>) -> Self {
        let builder = Builder { rules, geometry: &Geometry::new(&rules.board), within: Within::Rule };
        let compiled = Compiled::new(builder, files);
        Engine {
            relevance: Relevance::new(rules, compiled.footprint),
            ahead: Event::ALL.map(|event| footprint_ahead(rules, event)),
            compiled,
            tuned: Tuned::default(),
        }
    }

    /// A key for a transposition table, of a position that awaits a sowing. The high bits are the best.
    ///
    /// It covers all that the rules can tell apart. It leaves out the positions that came before, and the
    /// moves and rounds that count towards a game's limits.
    #[inline]
    pub fn hash(&self, position: &Position<S>) -> u64 {
        // The marks change between rounds too, and a search may cross into the next.
        let can_change = self.marks_can_change || self.has_rounds();
        position.identity_hash(&self.relevance, if can_change { position.marks_hash(&self.marks) } else { 0 })
    }

    /// Compiles the rules now, and says whether that could be done. Long play does so by itself.
    pub fn tune(&self) -> bool {
        self.tuned.compile(self)
    }
}

/// Of the rules that may run from `event` on, before a new turn forgets this one.
fn footprint_ahead(rules: &Rules, event: Event) -> Footprint {
    let ahead = match event {
        Event::BetweenRounds | Event::NewRound => rules.footprint_at(|other| other >= event),
        Event::RoundEnd => rules.footprint_at(Event::is_interval),
        Event::TurnEnd => rules.footprint_at(|other| other.is_interval() || other == event),
        _ => return rules.footprint(),
    };
    if ahead.triggers(Triggers::OTHER_LINES) { rules.footprint() } else { ahead }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::width::with_width;
    use crate::base::rng::Rng;
    use crate::engine::position::Awaiting;
    use crate::{Game, Variant};

    /// A position's text has all that play goes on from, so a hash must never stand for two texts that differ
    /// in more than the round's number.
    #[test]
    fn positions_with_one_hash_are_one_position() {
        for spec in ["jerin:holes=2", "kalah:holes=2,seeds=2", "tuz", "bao"] {
            let (start, mut rng) = (Game::new(&Variant::load(spec).unwrap()), Rng::new(0, 0));
            let (mut game, mut seen, mut met_again) = (start.clone(), HashMap::new(), 0);
            for _ in 0..2000 {
                match game.random_move(&mut rng).filter(|_| game.moves_played() < 100) {
                    Some(choice) => game.play(choice).unwrap(),
                    None => game = start.clone(),
                }
                with_width!(&game.inner, game => if game.position.awaiting == Awaiting::Sowing {
                    let mut layout = game.engine.snapshot(&game.position);
                    layout.round = 0;
                    if let Some(earlier) = seen.insert(game.engine.hash(&game.position), layout.clone()) {
                        assert_eq!(earlier, layout, "{spec}");
                        met_again += 1;
                    }
                });
            }
            assert!(met_again > 0, "{spec}");
        }
    }
}
