//! Conditions that compare a number with constants, and the values at which their answer changes.

use super::Comparison::{AtLeast, AtMost, Equal, Less, More, Unequal};
use super::{Condition, Count, Gauge, Node, Number, Rules};

/// A condition that tests a number against constants, as the number, the counts, and whether it must be among them.
pub fn counted(condition: &Condition) -> Option<(&Number, Vec<Count>, bool)> {
    let (number, comparison, n) = match condition {
        Condition::Among(number, counts) => {
            return Count::admits(counts, 0, &Number::constant).map(|_| (number, counts.clone(), true));
        }
        Condition::Compare(number, comparison, Number::Constant(n)) => (number, *comparison, *n),
        Condition::Compare(Number::Constant(n), comparison, number) => (number, comparison.mirrored(), *n),
        _ => return None,
    };
    let count = match comparison {
        Equal | Unequal => Count::Exactly(Number::Constant(n)),
        Less => Count::AtMost(Number::Constant(n.saturating_sub(1))),
        AtMost => Count::AtMost(Number::Constant(n)),
        More => Count::AtLeast(Number::Constant(n.saturating_add(1))),
        AtLeast => Count::AtLeast(Number::Constant(n)),
    };
    Some((number, vec![count], comparison != Unequal))
}

/// Whether all values from `least` up are among the counts, or none is.
pub fn admits_from(counts: &[Count], least: i32) -> Option<bool> {
    let bounds = counts.iter().flat_map(|count| match count {
        Count::Exactly(n) | Count::AtLeast(n) | Count::AtMost(n) => [n.constant(), None],
        Count::Between(low, high) => [low.constant(), high.constant()],
        Count::Even | Count::Odd => [None, None],
    });
    let near = bounds.flatten().chain([least]).flat_map(|n| (-1..=2).map(move |step| n.saturating_add(step)));
    let admits = |value: i32| Count::admits(counts, value, &Number::constant);
    admits(least)
        .filter(|&first| near.filter(|&value| value >= least).all(|value| admits(value) == Some(first)))
}

/// The last turn or round that the rules single out: from it on, every test of the number gives the same
/// answer. It is 0 if they never ask, and `u32::MAX` if there is no such point.
pub fn last_early(rules: &Rules, gauge: Gauge) -> u32 {
    let gauge = Number::Gauge(gauge);
    let (mut uses, mut settled, mut last) = (0, 0, 0);
    for node in rules.nodes() {
        match node {
            Node::Number(number) => uses += u32::from(*number == gauge),
            Node::Condition(condition) => {
                if let Some((number, counts, _)) = counted(condition)
                    && *number == gauge
                    && let Some(first) = (1..100).find(|&from| admits_from(&counts, from).is_some())
                {
                    (settled, last) = (settled + 1, last.max(first as u32));
                }
            }
            _ => {}
        }
    }
    if uses == settled { last } else { u32::MAX }
}
