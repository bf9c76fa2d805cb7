//! Steady expressions: those that only a rule's effect can change, never a plain sowing or a new turn.

use crate::ir::{
    Condition, Count, Effect, End, Gauge, Holes, Node, Number, Operator, Place, Rules, View, Who,
};

pub fn is_steady(rules: &Rules, node: Node) -> bool {
    !node.any(|node| wavers(rules, node))
}

pub fn reads_stores(condition: &Condition) -> bool {
    Node::Condition(condition).any(|node| {
        matches!(
            node,
            Node::Number(Number::Store(_) | Number::Gauge(Gauge::InPlay)) | Node::Who(Who::Capturer)
        )
    })
}

/// Whether some holes are steady, and stay so when only the stores change.
pub fn is_fixed_by_marks(rules: &Rules, holes: &Holes) -> bool {
    is_steady(rules, Node::Holes(holes)) && !reads_stores(&Condition::Exists(holes.clone()))
}

fn wavers(rules: &Rules, node: Node) -> bool {
    match node {
        Node::Holes(holes) => !matches!(
            holes,
            Holes::All
                | Holes::Listed(_)
                | Holes::Inner
                | Holes::Outer
                | Holes::Columns(_)
                | Holes::Rows(_)
                | Holes::Home(_)
                | Holes::Owned(_)
                | Holes::Claimed(_)
                | Holes::Closed
                | Holes::Zone(_)
                | Holes::Both(_)
                | Holes::Either(_)
                | Holes::Not(_)
                | Holes::Facing(_)
                | Holes::InLine(_)
                | Holes::Pick { end: End::Leftmost | End::Rightmost, .. }
                | Holes::Seen(View::As(_), _)
        ),
        Node::Number(Number::Store(_) | Number::Gauge(Gauge::InPlay)) => rules.board.sows_stores(),
        // No outlook outlasts its round, or a turn whose number matters.
        Node::Number(Number::Gauge(gauge)) => !matches!(gauge, Gauge::Round | Gauge::Turn),
        Node::Number(number) => !matches!(
            number,
            Number::Constant(_)
                | Number::HolesIn(_)
                | Number::Reserve(_)
                | Number::Counter { .. }
                | Number::HoleCounter { .. }
                | Number::Arithmetic(..)
                | Number::Seen(View::As(_), _)
        ),
        Node::Condition(condition) => matches!(condition, Condition::Leaves(_) | Condition::Endless),
        Node::Who(who) => matches!(who, Who::Owner | Who::Claimant),
        Node::Effect(_) => true,
    }
}

/// A condition that tests a number against constants, as the number, the counts, and whether it must be among them.
pub fn counted(condition: &Condition) -> Option<(&Number, Vec<Count>, bool)> {
    use crate::ir::Comparison::{AtLeast, AtMost, Equal, Less, More, Unequal};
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

/// Whether a number is the sum of these two, in either order.
pub fn is_sum(number: &Number, a: &Number, b: &Number) -> bool {
    matches!(number, Number::Arithmetic(Operator::Plus, x, y) if [(a, b), (b, a)].contains(&(x, y)))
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

/// From this turn or round on, every test of its number stays as it is.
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

/// Whether it can tell how the latest sowing went, beyond the hole played and the seeds as they now lie.
pub fn recalls_sowing(node: Node) -> bool {
    match node {
        Node::Number(Number::Gauge(gauge)) => matches!(gauge, Gauge::Lifted | Gauge::Found | Gauge::Made),
        // Seeds left in the hand fall where the last seed did, and a move foreseen follows the `sow` line.
        Node::Effect(Effect::Move { to: Place::Hand, .. })
        | Node::Holes(Holes::Origin | Holes::Sown | Holes::Landing | Holes::Reaching { .. } | Holes::Moves)
        | Node::Condition(Condition::Leaves(_)) => true,
        _ => false,
    }
}
