//! One game on the narrowest board that holds it.

use std::sync::{Arc, OnceLock};

use super::Engine;
use crate::base::event::{Event, GameEnding};
use crate::engine::plain::context::PlayContext;
use crate::engine::position::layout::{Layout, Pending};
use crate::engine::position::seeds::{Huge, Medium, Narrow, Seeds, Wide};
use crate::engine::position::{Awaiting, Position};
use crate::ir::Rules;

/// A position, with all that is needed to play on from it.
#[derive(Clone)]
pub struct Match<S: Seeds> {
    pub engine: Arc<Engine<S>>,
    /// The position as it was laid out.
    pub start: Position<S>,
    /// What was to come next there.
    pub pending: Pending,
    pub position: Position<S>,
    pub context: PlayContext<S>,
}

#[derive(Clone)]
pub enum AnyMatch {
    Narrow(Box<Match<Narrow>>),
    Medium(Box<Match<Medium>>),
    Wide(Box<Match<Wide>>),
    Huge(Box<Match<Huge>>),
}

/// One variant's engines, each made when it is first needed. Its games share them, and so their machine code.
#[derive(Default)]
pub struct Engines {
    narrow: OnceLock<Arc<Engine<Narrow>>>,
    medium: OnceLock<Arc<Engine<Medium>>>,
    wide: OnceLock<Arc<Engine<Wide>>>,
    huge: OnceLock<Arc<Engine<Huge>>>,
}

/// Runs the same code on an [`AnyMatch`] of any width.
macro_rules! with_width {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            $crate::engine::AnyMatch::Narrow($game) => $body,
            $crate::engine::AnyMatch::Medium($game) => $body,
            $crate::engine::AnyMatch::Wide($game) => $body,
            $crate::engine::AnyMatch::Huge($game) => $body,
        }
    };
}
pub(crate) use with_width;

impl AnyMatch {
    /// The game must be [opened](Match::open) before it is played.
    pub fn new(engines: &Engines, rules: &Rules, files: Vec<String>, layout: Option<&Layout>) -> AnyMatch {
        fn fits<S: Seeds>(layout: &Layout) -> bool {
            layout.seeds.holes.len() <= S::HOLES && layout.total() <= S::MOST
        }
        let layout = layout.cloned().unwrap_or_else(|| Layout::start(rules));
        if fits::<Narrow>(&layout) {
            AnyMatch::Narrow(Match::new(&engines.narrow, rules, files, &layout))
        } else if fits::<Medium>(&layout) {
            AnyMatch::Medium(Match::new(&engines.medium, rules, files, &layout))
        } else if fits::<Wide>(&layout) {
            AnyMatch::Wide(Match::new(&engines.wide, rules, files, &layout))
        } else {
            AnyMatch::Huge(Match::new(&engines.huge, rules, files, &layout))
        }
    }
}

impl<S: Seeds> Match<S> {
    fn new(
        engine: &OnceLock<Arc<Engine<S>>>,
        rules: &Rules,
        files: Vec<String>,
        layout: &Layout,
    ) -> Box<Self> {
        let engine = Arc::clone(engine.get_or_init(|| Arc::new(Engine::new(rules, files))));
        let start = engine.lay_out(layout);
        Box::new(Match {
            engine,
            start,
            pending: layout.pending.clone(),
            position: start,
            context: PlayContext::default(),
        })
    }

    /// From now on, notes which rules fire. Only the plain path notes them all.
    pub fn note_firing(&mut self) {
        self.context.fired = vec![false; self.engine.sites().len()];
    }

    /// The file and the line of each rule that has fired since then.
    pub fn fired(&self) -> Vec<(usize, usize)> {
        let sites = self.engine.sites().iter().zip(&self.context.fired);
        sites.filter(|(_, fired)| **fired).map(|(site, _)| (site.file, site.line)).collect()
    }

    /// Plays on to the first decision.
    pub fn open(&mut self) -> Vec<Event> {
        self.with_events(|game| {
            game.engine.resume(&game.pending, &mut game.position, &mut game.context);
            game.undo_runaway(game.start);
        })
    }

    pub fn play(&mut self, choice: u8) {
        self.context.history.sweep(&mut self.position.past);
        self.play_unswept(choice);
    }

    pub fn play_with_events(&mut self, choice: u8) -> Vec<Event> {
        self.context.history.sweep(&mut self.position.past);
        self.with_events(|game| game.play_unswept(choice))
    }

    fn play_unswept(&mut self, choice: u8) {
        let before = self.position;
        self.engine.play_from(&before, &mut self.position, choice, &mut self.context);
        self.undo_runaway(before);
    }

    /// Rules that run away are stopped at an arbitrary point, so the board is put back as it was before the
    /// move.
    fn undo_runaway(&mut self, before: Position<S>) {
        if let Position {
            awaiting: awaiting @ Awaiting::Nothing(_, GameEnding::Runaway), moves, legal, ..
        } = self.position
        {
            self.position = Position { awaiting, moves, legal, ..before };
        }
    }

    /// Does `act` on the plain path for its events, then undoes that and does it again in the usual way.
    fn with_events(&mut self, act: impl Fn(&mut Self)) -> Vec<Event> {
        let (before, laps, plain) = (self.position, self.context.laps, self.context.plain);
        let endless = self.context.endless;
        (self.context.events, self.context.plain) = (Some(Vec::new()), true);
        act(self);
        let events = self.context.events.take().unwrap_or_default();
        (self.position, self.context.laps, self.context.plain) = (before, laps, plain);
        self.context.endless = endless;
        act(self);
        events
    }
}
