//! What rules can ask about a position: players, holes, numbers and conditions.
//!
//! Each is asked from one player's side ("you") and about one hole ("it").

use serde::Serialize;

use super::{Comparison, End, Hole, Operator, Place, Stones, Who};

/// Another side to ask from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    As(Who),
    Going(Box<Number>),
    /// The same side, under the author's name for what is asked. Only rules that are to be told have it.
    Named {
        name: String,
        of_it: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holes {
    All,
    /// As South sees them. North's are the same, turned half round.
    Listed(Vec<Hole>),
    Inner,
    Outer,
    Columns(Vec<Count>),
    Rows(Vec<Count>),
    /// A player's holes in the first round.
    Home(Who),
    Owned(Who),
    Claimed(Option<Who>),
    Closed,
    Holding(Vec<Count>),
    It,
    /// Where this lap was lifted.
    Origin,
    /// The hole chosen for this turn.
    Played,
    /// The holes that this lap has dropped in.
    Sown,
    /// The holes that the legality lines so far allow.
    Moves,
    /// Where a lap from it would end.
    Landing,
    /// Where a lap of so many seeds from it would end.
    LandingOf(Box<Number>),
    Zone(u8),
    Local(u8),
    Both(Vec<Holes>),
    Either(Vec<Holes>),
    Not(Box<Holes>),
    /// The other side's holes in the same columns.
    Facing(Box<Holes>),
    /// All other holes in the same columns.
    InLine(Box<Holes>),
    /// The next hole to your left or right of each, in its row.
    Beside {
        of: Box<Holes>,
        is_right: bool,
    },
    /// Walks the track from each of `from`.
    Along {
        from: Box<Holes>,
        backward: bool,
        among: Box<Holes>,
        run: Run,
    },
    Pick {
        end: End,
        count: Box<Number>,
        among: Box<Holes>,
    },
    /// The first, third, fifth… of `among`, counting along the track from `from`.
    Alternate {
        from: Box<Holes>,
        among: Box<Holes>,
    },
    /// Those of `among` whose first lap would drop in `target`, or end there.
    Reaching {
        among: Box<Holes>,
        target: Box<Holes>,
        ending: bool,
    },
    /// Those of `among` for which the condition holds, each being "it" in turn.
    Where {
        among: Box<Holes>,
        test: Box<Condition>,
    },
    Seen(View, Box<Holes>),
}

/// How far a walk along the track goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Run {
    /// Until it has met so many of the wanted holes.
    Count(Box<Number>),
    /// Until it meets a hole that is not wanted.
    Unbroken,
}

/// One item of a list such as `2 or 4 to 6`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    Exactly(Number),
    Between(Number, Number),
    AtLeast(Number),
    AtMost(Number),
    Even,
    Odd,
}

impl Count {
    /// Whether `value` is among the counts, or `None` if a bound is unknown.
    pub fn admits(counts: &[Count], value: i32, bound: &impl Fn(&Number) -> Option<i32>) -> Option<bool> {
        counts.iter().try_fold(false, |found, count| {
            let admitted = match count {
                Count::Exactly(n) => value == bound(n)?,
                Count::Between(low, high) => (bound(low)?..=bound(high)?).contains(&value),
                Count::AtLeast(n) => value >= bound(n)?,
                Count::AtMost(n) => value <= bound(n)?,
                Count::Even => value % 2 == 0,
                Count::Odd => value % 2 != 0,
            };
            Some(found || admitted)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Number {
    Constant(i32),
    Gauge(Gauge),
    SeedsIn(Box<Holes>),
    HolesIn(Box<Holes>),
    /// How many such stones lie in a place.
    Stones(Stones, Box<Place>),
    Store(Who),
    Reserve(Who),
    /// What a player's store has gained in this turn.
    Taken(Who),
    /// From your left, from 1.
    Column(Box<Holes>),
    /// From your edge, from 1.
    Row(Box<Holes>),
    Counter {
        index: u8,
        of: Who,
    },
    /// Summed over the holes.
    HoleCounter {
        index: u8,
        of: Box<Holes>,
    },
    Local(u8),
    Arithmetic(Operator, Box<Number>, Box<Number>),
    Seen(View, Box<Number>),
}

impl Number {
    pub fn constant(&self) -> Option<i32> {
        match self {
            Number::Constant(value) => Some(*value),
            _ => None,
        }
    }
}

/// A number that the engine keeps by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gauge {
    /// Seeds on the board and in the hand.
    InPlay,
    Hand,
    Round,
    Turn,
    Lap,
    /// Seeds that this lap began with.
    Lifted,
    /// Seeds in the hole just before the drop.
    Found,
    /// Seeds in the hole just after the drop.
    Made,
    Direction,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Always(bool),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Compare(Number, Comparison, Number),
    Among(Number, Vec<Count>),
    Exists(Holes),
    /// There are such holes, and all are among the second set.
    Within(Holes, Holes),
    Same(Who, Who),
    /// This turn's sowing was stopped as endless.
    Endless,
    /// Both players are sowing at once.
    Racing,
    /// Such a stone left the hand with the latest seed.
    Falls(Stones),
    /// Playing it can lead to a board where the condition holds, once the sowing is over.
    Leaves(Box<Condition>),
    Seen(View, Box<Condition>),
}

impl Condition {
    pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Condition::Always(true) => {}
                Condition::Always(false) => return part,
                Condition::All(inner) => kept.extend(inner),
                part => kept.push(part),
            }
        }
        match kept.len() {
            0 => Condition::Always(true),
            1 => kept.remove(0),
            _ => Condition::All(kept),
        }
    }

    pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Condition::Always(false) => {}
                Condition::Always(true) => return part,
                Condition::Any(inner) => kept.extend(inner),
                part => kept.push(part),
            }
        }
        match kept.len() {
            0 => Condition::Always(false),
            1 => kept.remove(0),
            _ => Condition::Any(kept),
        }
    }

    #[must_use]
    pub fn negated(self) -> Condition {
        match self {
            Condition::Always(holds) => Condition::Always(!holds),
            Condition::Not(inner) => *inner,
            other => Condition::Not(Box::new(other)),
        }
    }

    /// The conditions that must all hold.
    pub fn parts(&self) -> &[Condition] {
        match self {
            Condition::All(parts) => parts,
            Condition::Always(true) => &[],
            single => std::slice::from_ref(single),
        }
    }
}

impl Holes {
    pub fn both(parts: impl IntoIterator<Item = Holes>) -> Holes {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Holes::All => {}
                Holes::Both(inner) => kept.extend(inner),
                part => kept.push(part),
            }
        }
        match kept.len() {
            0 => Holes::All,
            1 => kept.remove(0),
            _ => Holes::Both(kept),
        }
    }

    pub fn either(parts: impl IntoIterator<Item = Holes>) -> Holes {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Holes::Either(inner) => kept.extend(inner),
                part => kept.push(part),
            }
        }
        if kept.len() == 1 { kept.remove(0) } else { Holes::Either(kept) }
    }

    /// The descriptions that the holes must all fit.
    pub fn parts(&self) -> &[Holes] {
        match self {
            Holes::Both(parts) => parts,
            Holes::All => &[],
            single => std::slice::from_ref(single),
        }
    }

    /// The holes that fit all the parts but one.
    pub fn ignoring(&self, part: &Holes) -> Holes {
        Holes::both(self.parts().iter().filter(|&other| other != part).cloned())
    }

    /// If these are just the holes next to some others: those others, and whether these come before them.
    pub fn neighbours(&self) -> Option<(&Holes, bool)> {
        match self {
            Holes::Along { from, backward, among, run: Run::Count(count) }
                if **among == Holes::All && **count == Number::Constant(1) =>
            {
                Some((from, *backward))
            }
            _ => None,
        }
    }

    /// Whether these are never more than one hole.
    pub fn is_single(&self) -> bool {
        match self {
            Holes::It | Holes::Origin | Holes::Played | Holes::Landing | Holes::LandingOf(_) => true,
            Holes::Listed(holes) => holes.len() <= 1,
            Holes::Pick { count, .. } => count.constant() == Some(1),
            Holes::Both(parts) => parts.iter().any(Holes::is_single),
            Holes::Seen(_, inner) => inner.is_single(),
            _ => self.neighbours().is_some_and(|(from, _)| from.is_single()),
        }
    }

    pub fn empty() -> Holes {
        Holes::Holding(vec![Count::AtMost(Number::Constant(0))])
    }

    pub fn occupied() -> Holes {
        Holes::Holding(vec![Count::AtLeast(Number::Constant(1))])
    }
}
