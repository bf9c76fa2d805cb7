//! The tuned path: the rules compiled to machine code, once a game has been played for long enough to pay.
//!
//! The code works on the very [`Position`](crate::engine::position::Position) that plain play does, so either
//! can go on where the other stops. It leaves whatever is rare to plain play, one step at a time.
//!
//! - `compiler` writes the code, through Cranelift. Its files follow those of `plain`.
//! - `function` holds it in memory and calls it.
//! - `run` plays a move by it, and `point` names where the two paths hand over.

#[cfg(feature = "native")]
mod compiler;
#[cfg_attr(not(feature = "native"), path = "no_function.rs")]
mod function;
mod point;
mod run;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use function::Function;
pub use point::{Point, Stop};
use run::Code;
pub use run::{Runner, expression_steps};

use crate::engine::plain::compiled::Compiled;
use crate::engine::position::seeds::Seeds;
use crate::ir::{Holes, Node, Parts, Rules, Triggers};

/// So many plain moves take about as long as compiling does.
const MOVES_TO_PAY: u32 = 20_000;
/// A long move counts as one more for each so many steps.
const STEPS_A_MOVE: u32 = 32;

/// One variant's machine code, or how near it is to getting some. When that happens changes no result.
pub struct Tuned<S: Seeds> {
    /// `None` if the rules cannot be compiled here.
    code: OnceLock<Option<Code<S>>>,
    plain_moves: AtomicU32,
}

impl<S: Seeds> Default for Tuned<S> {
    fn default() -> Self {
        Tuned { code: OnceLock::new(), plain_moves: AtomicU32::new(0) }
    }
}

impl<S: Seeds> Tuned<S> {
    #[inline(always)]
    pub fn runner<'a>(&'a self, compiled: &'a Compiled<S>) -> Option<Runner<'a, S>> {
        Some(Runner { code: self.code.get()?.as_ref()?, compiled })
    }

    pub fn compile(&self, compiled: &Compiled<S>) -> bool {
        self.code.get_or_init(|| Function::compile(compiled)).is_some()
    }

    pub fn note_plain_move(&self, compiled: &Compiled<S>, steps: u32) {
        if self.code.get().is_none()
            && self.plain_moves.fetch_add(1 + steps / STEPS_A_MOVE, Ordering::Relaxed) >= MOVES_TO_PAY
        {
            self.compile(compiled);
        }
    }
}

/// Why the seeds of a lap cannot be dropped all at once, if they cannot.
pub fn why_singly(rules: &Rules) -> Option<&'static str> {
    let changes = |holes: &Holes| !is_steady(Node::Holes(holes), changed_by_drops(rules));
    if rules.sowing.dropping.is_some() {
        return Some("`dropping` may put more than one seed in a hole");
    }
    rules
        .sowing
        .skipping
        .as_ref()
        .filter(|it| changes(it))
        .map(|_| "`skipping` depends on what changes during a lap")
}

fn changed_by_drops(rules: &Rules) -> Parts {
    let stores = Parts::STORES | Parts::IN_PLAY | Parts::TAKEN;
    let turn = Parts::HAND | Parts::IT | Parts::FOUND | Parts::MADE | Parts::SOWN;
    Parts::SEEDS | turn | if rules.board.sows_stores() { stores } else { Parts::empty() }
}

/// Whether an expression need be worked out only once, while just these parts change.
fn is_steady(node: Node, changing: Parts) -> bool {
    !node.footprint().reads(changing) && !takes_steps(node)
}

/// Whether an expression is charged to the move's steps.
fn takes_steps(node: Node) -> bool {
    node.any(|node| {
        matches!(node, Node::Holes(Holes::Where { test, .. }) if !test.is_alike_for_all())
            || node.own_footprint().triggers(Triggers::OTHER_LINES)
    })
}
