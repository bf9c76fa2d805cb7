//! Where play leaves the tuned path, for a user who wants to know why a game is slow.

use super::Engine;
use crate::engine::plain::context::PlayContext;
use crate::engine::plain::program::Op;
use crate::engine::position::SiteId;
use crate::engine::position::seeds::Seeds;
use crate::engine::tuned::why_singly;
use crate::ir::{Event, Legality, Node, Triggers};

pub enum SlowPath {
    /// Every seed is dropped singly, for this reason.
    Sowing(&'static str),
    /// The legality lines try moves out.
    Legality,
    /// Plain play took over so many times, within this rule.
    Rules { event: Event, site: SiteId, times: u64 },
}

impl<S: Seeds> Engine<S> {
    /// Makes the context count how often plain play runs the rules.
    pub fn count_slow_paths(&self, context: &mut PlayContext<S>) {
        context.entries = vec![0; self.program.lines.len()];
    }

    pub fn slow_paths(&self, context: &PlayContext<S>) -> Vec<SlowPath> {
        let mut slow_paths = Vec::new();
        slow_paths.extend(why_singly(&self.rules).map(SlowPath::Sowing));
        let tries = |line: &Legality| {
            (Node::Holes(&line.holes).footprint() | Node::Condition(&line.when).footprint())
                .triggers(Triggers::TRIAL)
        };
        slow_paths.extend(self.rules.legality.iter().any(tries).then_some(SlowPath::Legality));
        for (line, &entries) in self.program.lines.iter().zip(&context.entries) {
            match slow_paths.last_mut() {
                _ if matches!(line.op, Op::Rule(..)) => {
                    slow_paths.push(SlowPath::Rules { event: line.event, site: line.site, times: entries });
                }
                // What follows an event or a round is no fault of the rule.
                _ if matches!(line.op, Op::Done | Op::End(_) | Op::Judge(..)) => {}
                Some(SlowPath::Rules { times, .. }) => *times += entries,
                _ => {}
            }
        }
        slow_paths
    }
}
