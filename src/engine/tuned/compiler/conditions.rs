//! Code for conditions. A branch that goes either way costs as much as dozens of instructions, so the cheap
//! parts of a condition are all worked out, and joined without one.

use cranelift_codegen::ir::Block;
use cranelift_codegen::ir::types::I8;

use super::numbers::may_be_nobody;
use super::values::Value;
use super::{Compiler, Expression, View};
use crate::engine::tuned::takes_steps;
use crate::ir::thresholds::{admits_from, counted};
use crate::ir::{Comparison, Condition, Count, Holes, Node, Number};

/// The most nodes in a cheap condition.
const CHEAP: usize = 10;

fn is_cheap(condition: &Condition) -> bool {
    let loops = |node: &Node| match node {
        Node::Holes(holes @ Holes::Along { .. }) => holes.neighbours().is_none(),
        Node::Holes(Holes::Alternate { .. }) => true,
        _ => false,
    };
    let nodes = Node::Condition(condition).all();
    nodes.len() <= CHEAP && !nodes.iter().any(loops) && !takes_steps(Node::Condition(condition))
}

impl<'a> Compiler<'a> {
    /// Goes to one block or the other.
    pub fn decide(&self, condition: &Condition, view: View<'a>, yes: Block, no: Block) {
        match condition {
            Condition::Always(holds) => self.jump(if *holds { yes } else { no }),
            Condition::Not(inner) => self.decide(inner, view, no, yes),
            Condition::All(parts) | Condition::Any(parts) => {
                let is_all = matches!(condition, Condition::All(_));
                for group in parts.chunk_by(|a, b| is_cheap(a) && is_cheap(b)) {
                    let rest = self.block();
                    let (yes, no) = if is_all { (rest, no) } else { (yes, rest) };
                    match group {
                        [part] => self.decide(part, view, yes, no),
                        _ => self.branch(self.joined(group, is_all, view), yes, no),
                    }
                    self.begin(rest);
                }
                self.jump(if is_all { yes } else { no });
            }
            _ => self.branch(self.test(condition, view), yes, no),
        }
    }

    pub fn when_holds(&self, condition: &Condition, view: View<'a>, then: impl FnOnce()) {
        let (inside, rest) = (self.block(), self.block());
        self.decide(condition, view, inside, rest);
        self.begin(inside);
        then();
        self.jump(rest);
        self.begin(rest);
    }

    fn joined(&self, parts: &[Condition], is_all: bool, view: View<'a>) -> Value<'a> {
        let tests = parts.iter().map(|part| self.test(part, view));
        tests.reduce(|a, b| if is_all { a & b } else { a | b }).unwrap_or(self.truth(is_all))
    }

    pub fn test(&self, condition: &Condition, view: View<'a>) -> Value<'a> {
        let ask = || self.get(self.ask(Expression::Condition(condition.clone()), view).part(0, 8)).any();
        match condition {
            Condition::Always(holds) => self.truth(*holds),
            Condition::Not(inner) => !self.test(inner, view),
            Condition::All(parts) | Condition::Any(parts) if parts.iter().all(is_cheap) => {
                self.joined(parts, matches!(condition, Condition::All(_)), view)
            }
            Condition::All(_) | Condition::Any(_) => {
                let holds = self.var(self.truth(false));
                self.when_holds(condition, view, || holds.set(self.truth(true)));
                holds.get()
            }
            // Whether holes have any seeds is quicker to tell than how many.
            _ if let Some((Number::SeedsIn(holes), counts, wanted)) = counted(condition)
                && let Some(if_any) = admits_from(&counts, 1)
                && Count::admits(&counts, 0, &Number::constant) == Some(!if_any)
                && !self.is_single(holes, view) =>
            {
                let occupied = self.set(holes, view) & self.occupied();
                if if_any == wanted { occupied.any() } else { occupied.none() }
            }
            Condition::Compare(a, comparison, b) => {
                let (a, b) = (self.number(a, view), self.number(b, view));
                match comparison {
                    Comparison::Equal => a.is(b),
                    Comparison::Unequal => a.is_not(b),
                    Comparison::Less => a.below(b),
                    Comparison::AtMost => a.at_most(b),
                    Comparison::More => a.above(b),
                    Comparison::AtLeast => a.at_least(b),
                }
            }
            // Plain play may work a count out, and charge for it, more than once.
            Condition::Among(_, counts) if takes_steps(Node::Holes(&Holes::Holding(counts.clone()))) => ask(),
            Condition::Among(number, counts) => self.is_among(self.number(number, view), counts, view),
            Condition::Exists(holes) => self.set(holes, view).any(),
            Condition::Within(Holes::It, Holes::Holding(counts)) if is_cheap(condition) => {
                let seeds = self.seeds_in(view.it);
                let is_among = self.is_among(seeds, counts, view);
                let may_be_empty = Count::admits(counts, 0, &Number::constant) != Some(false);
                if may_be_empty { is_among & view.it.below(self.size as i64) } else { is_among }
            }
            Condition::Within(Holes::It, among) => self.set(among, view).has(view.it),
            Condition::Within(holes, among) if self.is_single(holes, view) => {
                (self.set(holes, view) & self.set(among, view)).any()
            }
            Condition::Within(holes, among) => {
                let holes = self.set(holes, view);
                holes.any() & (holes & !self.set(among, view)).none()
            }
            &Condition::Same(a, b) => {
                let (player, is_same) = (self.who(a, view), self.who(a, view).is(self.who(b, view)));
                if may_be_nobody(a) { is_same & player.below(2) } else { is_same }
            }
            Condition::Endless => self.get(self.fields.is_endless).to(I8),
            // Races are left to plain play.
            Condition::Racing => self.truth(false),
            Condition::Falls(stones) => self.falls(stones, view),
            Condition::Leaves(_) => ask(),
            Condition::Seen(side, inner) => {
                self.seen(side, view, self.truth(false), |view| self.test(inner, view))
            }
        }
    }

    fn is_among(&self, number: Value<'a>, counts: &[Count], view: View<'a>) -> Value<'a> {
        let of = |bound: &Number| self.number(bound, view);
        let tests = counts.iter().map(|count| match count {
            Count::Exactly(n) => number.is(of(n)),
            Count::Between(low, high) => number.at_least(of(low)) & number.at_most(of(high)),
            Count::AtLeast(n) => number.at_least(of(n)),
            Count::AtMost(n) => number.at_most(of(n)),
            Count::Even => (number & 1).none(),
            Count::Odd => (number & 1).any(),
        });
        tests.reduce(|a, b| a | b).unwrap_or(self.truth(false))
    }
}
