//! Closures for conditions.

use super::numbers::Between;
use super::{Builder, Range};
use crate::engine::mask::Mask;
use crate::engine::play::trial;
use crate::engine::scene::{Set, Test};
use crate::engine::seeds::Seeds;
use crate::ir::{Comparison, Condition, Holes, Number};

impl Builder<'_> {
    pub fn test<S: Seeds>(&self, condition: &Condition) -> Test<S> {
        match condition {
            Condition::Always(holds) => Test::Always(*holds),
            Condition::Not(inner) => {
                let inner = self.test(inner);
                Test::call(move |scene| !inner.holds(scene))
            }
            Condition::All(parts) => self.joined(parts, false),
            Condition::Any(parts) => self.joined(parts, true),
            Condition::Compare(a, comparison, Number::Constant(n)) if *comparison != Comparison::Unequal => {
                let between = match comparison {
                    Comparison::Less => Between(i32::MIN, n.saturating_sub(1)),
                    Comparison::AtMost => Between(i32::MIN, *n),
                    Comparison::More => Between(n.saturating_add(1), i32::MAX),
                    Comparison::AtLeast => Between(*n, i32::MAX),
                    _ => Between(*n, *n),
                };
                self.number(a, between)
            }
            Condition::Compare(a, comparison, b) => {
                let (a, comparison, b) = (self.amount(a), *comparison, self.amount(b));
                Test::call(move |scene| comparison.holds(a.of(scene), b.of(scene)))
            }
            Condition::Among(number, counts) => {
                let ranges = self.counts(counts);
                if let Some((low, high)) = Range::merged(&ranges) {
                    return self.number(number, Between(low, high));
                }
                let number = self.amount(number);
                Test::call(move |scene| Range::admits(&ranges, number.of(scene), scene))
            }
            Condition::Exists(holes) => {
                let holes = self.set::<S>(holes);
                Test::call(move |scene| holes.of(scene).any())
            }
            Condition::Within(Holes::It, among) => match self.set::<S>(among) {
                Set::Own => Test::call(|scene| Set::<S>::Own.of(scene).has(scene.it)),
                Set::Rival => Test::call(|scene| Set::<S>::Rival.of(scene).has(scene.it)),
                among => Test::call(move |scene| among.of(scene).has(scene.it)),
            },
            Condition::Within(holes, among) => {
                let (holes, among) = (self.set::<S>(holes), self.set::<S>(among));
                Test::call(move |scene| {
                    let holes = holes.of(scene);
                    holes.any() && !(holes & !among.of(scene)).any()
                })
            }
            &Condition::Same(a, b) => {
                Test::call(move |scene| scene.who(a).is_some_and(|a| Some(a) == scene.who(b)))
            }
            Condition::Endless => Test::call(|scene| scene.position.turn.is_endless),
            Condition::Leaves(inner) => {
                let inner = self.test(inner);
                Test::call(move |scene| trial(scene, &inner))
            }
            Condition::Seen(view, inner) => {
                let (side, inner) = (self.view(view), self.test(inner));
                Test::call(move |scene| side.turn(scene).is_some_and(|scene| inner.holds(&scene)))
            }
        }
    }

    /// Comes to `decisive` as soon as one part does.
    fn joined<S: Seeds>(&self, parts: &[Condition], decisive: bool) -> Test<S> {
        let parts: Vec<Test<S>> = parts.iter().map(|part| self.test(part)).collect();
        match <[Test<S>; 2]>::try_from(parts) {
            Ok([a, b]) if decisive => Test::call(move |scene| a.holds(scene) || b.holds(scene)),
            Ok([a, b]) => Test::call(move |scene| a.holds(scene) && b.holds(scene)),
            Err(parts) => {
                Test::call(move |scene| parts.iter().any(|part| part.holds(scene) == decisive) == decisive)
            }
        }
    }
}
