//! Conditions about "it" that are put to all holes at once: for `where`, and to find the passing seeds at
//! which a rule may act.

use super::board::Lanes;
use super::values::Value;
use super::{Compiler, View};
use crate::engine::tuned::{changed_by_drops, is_steady, takes_steps};
use crate::ir::thresholds::counted;
use crate::ir::{Condition, Count, Event, Gauge, Holes, Node, Number, Parts, Who};

/// What is known of every hole.
#[derive(Clone, Copy)]
struct Survey<'s, 'a> {
    /// What each holds when it is "it".
    board: &'s Lanes<'a>,
    /// Whether a seed has then just fallen in it. If so, the other holes may not yet be as on that board.
    is_drop: bool,
    view: View<'a>,
}

impl<'a> Compiler<'a> {
    /// The holes whose lanes are among the counts.
    pub fn holding(&self, lanes: &Lanes<'a>, counts: &[Count], view: View<'a>) -> Value<'a> {
        let of = |bound: &Number| self.number(bound, view);
        let parity = |odd: i64| self.gather(&lanes.map(|counts| (counts & 1).is(odd)));
        let sets = counts.iter().map(|count| match count {
            Count::Exactly(n) => self.between(lanes, of(n), of(n)),
            Count::Between(low, high) => self.between(lanes, of(low), of(high)),
            Count::AtLeast(n) => self.between(lanes, of(n), self.int(self.most())),
            Count::AtMost(n) => self.between(lanes, self.int(0), of(n)),
            Count::Even => parity(0),
            Count::Odd => parity(1),
        });
        sets.reduce(|a, b| a | b).unwrap_or(self.holes(0)) & self.all()
    }

    /// The holes for which a condition holds, if that can be told with no loop. It may have others too that
    /// are past the board's end.
    pub fn all_where(&self, condition: &Condition, view: View<'a>) -> Option<Value<'a>> {
        self.survey(condition, Survey { board: &self.board(), is_drop: false, view }, None)
    }

    /// At least the holes where one more seed may set off a rule, if it is not the last.
    pub fn firing(&self, view: View<'a>) -> Value<'a> {
        let board = &self.board().map(|seeds| seeds + 1);
        let any = Condition::any(self.rules.at(Event::PassingSeed).map(|rule| rule.when.clone()));
        self.survey(&any, Survey { board, is_drop: true, view }, Some(true)).unwrap_or(self.all())
    }

    /// With a `doubt`, what cannot be told is taken to hold, or not to.
    fn survey(
        &self,
        condition: &Condition,
        survey: Survey<'_, 'a>,
        doubt: Option<bool>,
    ) -> Option<Value<'a>> {
        let everywhere = |holds: bool| self.holes(if holds { !0 } else { 0 });
        let (view, changing) = (survey.view, self.changing(survey));
        let known = match condition {
            _ if is_steady(Node::Condition(condition), changing) => {
                Some(self.test(condition, view).then(everywhere(true), 0))
            }
            Condition::Not(inner) => Some(!self.survey(inner, survey, doubt.map(|holds| !holds))?),
            Condition::All(parts) | Condition::Any(parts) => {
                // From the first part that takes steps on, all is in doubt, or those steps would be missed.
                let free = parts.iter().take_while(|part| !takes_steps(Node::Condition(part))).count();
                let rest = (free < parts.len()).then(|| doubt.map(everywhere));
                let sets = parts[..free].iter().map(|part| self.survey(part, survey, doubt)).chain(rest);
                let is_all = matches!(condition, Condition::All(_));
                let sets = sets.collect::<Option<Vec<_>>>()?;
                sets.into_iter().reduce(|a, b| if is_all { a & b } else { a | b })
            }
            _ if takes_steps(Node::Condition(condition)) => None,
            Condition::Within(Holes::It, Holes::Not(inner)) => {
                self.survey(&Condition::Within(Holes::It, (**inner).clone()).negated(), survey, doubt)
            }
            Condition::Within(Holes::It, Holes::Both(parts)) => {
                let parts = parts.iter().map(|part| Condition::Within(Holes::It, part.clone()));
                self.survey(&Condition::all(parts), survey, doubt)
            }
            Condition::Within(Holes::It, Holes::Holding(counts)) => self.survey(
                &Condition::Among(Number::SeedsIn(Holes::It.into()), counts.clone()),
                survey,
                doubt,
            ),
            Condition::Within(_, among) if !is_steady(Node::Holes(among), changing) => None,
            Condition::Within(Holes::It, among) => Some(self.set(among, view)),
            Condition::Within(holes, among) if let Some((Holes::It, backward)) = holes.neighbours() => {
                let (among, back) = (self.set(among, view) & !self.closed(), self.backward(view, !backward));
                Some(
                    self.through_closed(
                        self.related(among, back, |you, way| self.next_holes(you, way)),
                        back,
                    ),
                )
            }
            Condition::Same(Who::Owner, who @ (Who::You | Who::Rival)) => {
                Some(self.set(&Holes::Owned(*who), view))
            }
            Condition::Same(Who::Claimant, who @ (Who::You | Who::Rival)) => {
                Some(self.set(&Holes::Claimed(Some(*who)), view))
            }
            _ => counted(condition).and_then(|(number, counts, wanted)| {
                let holes = self.holding(&self.lanes_for(number, survey)?, &counts, view);
                Some(if wanted { holes } else { !holes })
            }),
        };
        known.or_else(|| doubt.map(everywhere))
    }

    fn changing(&self, survey: Survey) -> Parts {
        if survey.is_drop { changed_by_drops(self.rules) } else { Parts::IT }
    }

    /// A number as it is with each hole in question.
    fn lanes_for(&self, number: &Number, Survey { board, is_drop, .. }: Survey<'_, 'a>) -> Option<Lanes<'a>> {
        match number {
            Number::SeedsIn(holes) if **holes == Holes::It => Some(board.clone()),
            Number::Gauge(Gauge::Made) if is_drop => Some(board.clone()),
            Number::Gauge(Gauge::Found) if is_drop => Some(board.map(|seeds| seeds - 1)),
            Number::HoleCounter { index, of } if **of == Holes::It => Some(
                self.load_lanes(self.fields.hole_counters.nth(self.rules.counters[usize::from(*index)].slot)),
            ),
            _ => None,
        }
    }
}
