//! Tells which rules of a file keep it off the tuned path.

use std::fmt;

use crate::base::event::Citation;
use crate::base::rng::Rng;
use crate::base::text::{grouped, printable};
use crate::engine::{Mask, Match, Seeds, SlowPath, with_width};
use crate::game::play::Game;
use crate::game::variant::Variant;

const MOVES: u64 = 20_000;

/// What slows a variant's play. It displays as the lines of `check --speed`, each after a line break.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SlowPaths {
    /// The random moves that were played: none if the game is over before anyone moves.
    pub moves: u64,
    /// Whether the rules were compiled to machine code. If not, every rule is run plainly.
    pub is_tuned: bool,
    /// If every seed is dropped singly: why, and the number of the `sow` line.
    pub single_drops: Option<(&'static str, usize)>,
    /// Whether the legality lines try moves out.
    pub tries_moves: bool,
    /// The rules that were run plainly at one move in a thousand or more, most often first.
    pub rules: Vec<SlowRule>,
}

/// A rule in which machine code left the rest of the event to plain play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlowRule {
    /// The event, as a file spells it.
    pub event: &'static str,
    /// Where the rule is written.
    pub rule: Citation,
    /// How often, in all the moves.
    pub times: u64,
}

/// Plays 20,000 random moves, the same ones every time, and notes where they leave the tuned path.
///
/// ```
/// let slow = jerin_run::analysis::slow_paths(&jerin_run::Variant::load("awari")?);
/// assert!(slow.tries_moves && slow.rules.is_empty());
/// # Ok::<(), jerin_run::Error>(())
/// ```
pub fn slow_paths(variant: &Variant) -> SlowPaths {
    with_width!(&Game::new(variant).inner, game => measure(game))
}

fn measure<S: Seeds>(game: &Match<S>) -> SlowPaths {
    let (engine, mut context) = (&*game.engine, game.context.clone());
    let (mut position, mut rng) = (game.position, Rng::new(0, 0));
    if !position.legal.any() {
        return SlowPaths::default();
    }
    let is_tuned = engine.tune();
    engine.count_slow_paths(&mut context);
    for _ in 0..MOVES {
        if !position.legal.any() {
            position = game.position;
        }
        let choice = rng.pick(position.legal);
        engine.play(&mut position, choice, &mut context);
    }
    let mut slow = SlowPaths { moves: MOVES, is_tuned, ..SlowPaths::default() };
    for path in engine.slow_paths(&context) {
        match path {
            SlowPath::Sowing(why) => slow.single_drops = Some((why, engine.rules.sowing.site.line)),
            SlowPath::Legality => slow.tries_moves = true,
            SlowPath::Rules { event, site, times } => slow
                .rules
                .extend(engine.cite(site).map(|rule| SlowRule { event: event.words(), rule, times })),
        }
    }
    slow.rules.retain(|rule| rule.times * 1000 >= MOVES);
    slow.rules.sort_by_key(|rule| std::cmp::Reverse(rule.times));
    slow
}

impl fmt::Display for SlowPaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves == 0 {
            return write!(f, "\n  The game is over before anyone moves.");
        }
        if !self.is_tuned {
            write!(f, "\n  The rules are too long to compile to machine code, or this system allows none.")?;
        }
        if let Some((why, line)) = self.single_drops {
            write!(f, "\n  Every seed is dropped singly: {why} (line {line}).")?;
        }
        if self.tries_moves {
            write!(f, "\n  The lines that say what may be played try moves out.")?;
        }
        if self.rules.is_empty() {
            return write!(
                f,
                "\n  In {} random moves, hardly any rule had to be run plainly.",
                grouped(self.moves)
            );
        }
        write!(f, "\n  Times in 100 random moves that the rules had to be run plainly, and from which on:")?;
        for SlowRule { event, rule, times } in &self.rules {
            let name = rule.name.as_ref().map_or(String::new(), |name| format!("{}, ", printable(name)));
            let share = *times as f64 * 100.0 / self.moves as f64;
            write!(f, "\n  {share:>7.1}  {event}: {name}line {} of {}", rule.line, rule.file)?;
        }
        Ok(())
    }
}
