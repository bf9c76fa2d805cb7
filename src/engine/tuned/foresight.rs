//! What the rules for a lift or a drop will do, as far as the forecasts of their conditions tell.

use super::forecast::{Case, Forecast, Forecaster, MANY, Want};
use super::probe::{PROBES, holes_ahead};
use super::verdict::{Capture, Short, Verdict};
use crate::engine::program::{Address, taken};
use crate::ir::{Effect, Ending, Event, HoleSet, Holes, Node, Number, Place, Portion, Step, Target, Who};

/// One event's rules as a flat list, each item with the place from which running the rules does the same.
pub struct Foresight(Vec<(Course, Short)>);

enum Course {
    /// Goes on if it holds, or else jumps.
    If(Forecast, usize),
    Jump(usize),
    TakeIt {
        most: u32,
        for_rival: bool,
    },
    /// All seeds of a probe that has some.
    TakeProbe {
        probe: usize,
        for_rival: bool,
    },
    Stop(Verdict),
    Other,
}

/// Some holes that go through the rules together.
#[derive(Clone, Copy)]
struct Walk {
    holes: HoleSet,
    at: usize,
    case: Case,
    capture: Option<Capture>,
}

impl Foresight {
    /// `addresses` are where the event's rules begin.
    pub fn new(forecaster: Forecaster, addresses: impl Iterator<Item = Address>) -> Self {
        let rules = forecaster.builder.rules.at(forecaster.event);
        let mut writer = Writer { forecaster, courses: Vec::new(), rules: 0 };
        for (rule, address) in rules.zip(addresses) {
            writer.rules = address as Short;
            writer.forecaster.lets.clear();
            let when = writer.forecaster.condition(&rule.when);
            writer.when(when, |writer| {
                writer.rules += 1;
                writer.steps(&rule.steps);
            });
        }
        Foresight(writer.courses)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn may_end_in(&self, verdict: Verdict) -> bool {
        self.0.iter().any(|(course, _)| matches!(course, Course::Stop(stop) if *stop == verdict))
    }

    /// Gives all the holes their verdicts, with any capture that comes first.
    pub fn foresee(
        &self,
        case: Case,
        holes: HoleSet,
        mut give: impl FnMut(HoleSet, Option<Capture>, Verdict),
    ) {
        let (mut first, mut others) = (Some(Walk { holes, at: 0, case, capture: None }), Vec::new());
        while let Some(mut walk) = first.take().or_else(|| others.pop()) {
            let Some((course, rules)) = self.0.get(walk.at) else {
                give(walk.holes, walk.capture, Verdict::Nothing);
                continue;
            };
            // What cannot be foreseen to its end is left to the rules whole.
            let rules = walk.capture.map_or(*rules, |capture| capture.rules);
            let mut unknown = 0;
            walk.at += 1;
            match *course {
                Course::If(ref test, end) => {
                    let (sure, maybe) = test.holds(&walk.case, walk.holes);
                    if let Some(capture) = &mut walk.capture {
                        let unprobed = test.holds(&Case { probes: None, ..walk.case }, walk.holes);
                        capture.needs_probes |= unprobed != (sure, maybe);
                    }
                    let past = Walk { holes: walk.holes & !maybe, at: end, ..walk };
                    (unknown, walk.holes) = (maybe & !sure, sure);
                    match (sure, past.holes) {
                        (_, 0) => {}
                        (0, _) => walk = past,
                        _ => others.push(past),
                    }
                }
                Course::Jump(to) => walk.at = to,
                Course::Stop(Verdict::SowFromItself) if walk.capture.is_some() => unknown = walk.holes,
                Course::Stop(verdict) => give(std::mem::take(&mut walk.holes), walk.capture, verdict),
                _ if walk.take(course, rules).is_some() => {}
                _ => unknown = walk.holes,
            }
            give(unknown, None, Verdict::Rules(rules));
            first = Some(walk).filter(|walk| walk.holes & !unknown != 0);
        }
    }
}

impl Walk {
    /// Adds to the capture, if the course takes seeds and one capture can hold them.
    fn take(&mut self, course: &Course, rules: Short) -> Option<()> {
        let (Course::TakeIt { for_rival, .. } | Course::TakeProbe { for_rival, .. }) = *course else {
            return None;
        };
        if matches!(course, Course::TakeIt { .. }) && self.case.held? == 0 {
            return Some(());
        }
        let taker = if for_rival { self.case.mover.rival() } else { self.case.mover };
        let blank = Capture {
            rules,
            most: 0,
            probes: [false; PROBES],
            needs_probes: false,
            taker,
            then: Verdict::Nothing,
        };
        let capture = Some(self.capture.get_or_insert(blank)).filter(|sum| sum.taker == taker)?;
        if let Course::TakeIt { most, .. } = *course {
            capture.most = capture.most.saturating_add(most);
            let held = self.case.held.filter(|&held| held < MANY || most == u32::MAX);
            self.case.held = held.map(|held| held.saturating_sub(most));
        } else if let Course::TakeProbe { probe, .. } = *course {
            (capture.probes[probe], capture.needs_probes, self.case.probes) = (true, true, None);
        }
        Some(())
    }
}

struct Writer<'a> {
    forecaster: Forecaster<'a>,
    courses: Vec<(Course, Short)>,
    /// The test of the rule in hand, or its first step once that test is past.
    rules: Short,
}

impl Writer<'_> {
    fn push(&mut self, course: Course) {
        self.courses.push((course, self.rules));
    }

    /// Writes `body` after a test that jumps past it.
    fn when(&mut self, test: Forecast, body: impl FnOnce(&mut Self)) {
        let at = self.courses.len();
        self.push(Course::Other);
        body(self);
        self.courses[at].0 = Course::If(test, self.courses.len());
    }

    /// Steps that may be passed over, so that a `let` outlasts them only if they leave it alone or never come back.
    fn branch(&mut self, steps: &[Step]) {
        let before = self.forecaster.lets.clone();
        self.steps(steps);
        let after = std::mem::replace(&mut self.forecaster.lets, before);
        if !steps.iter().any(|step| step.effect.always_stops()) {
            self.forecaster.lets.retain(|named| after.contains(named));
        }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match &step.effect {
                Effect::If { test, then, otherwise } => {
                    let (test, mut jump) = (self.forecaster.condition(test), 0);
                    self.when(test, |writer| {
                        writer.branch(then);
                        jump = writer.courses.len();
                        writer.push(Course::Other);
                    });
                    self.branch(otherwise);
                    self.courses[jump].0 = Course::Jump(self.courses.len());
                }
                Effect::Ludeme { steps, .. } => self.steps(steps),
                Effect::Set(Target::Local(local), number) => {
                    let lets = &mut self.forecaster.lets;
                    lets.retain(|(known, _)| known != local);
                    if !Node::Number(number).any(|node| matches!(node, Node::Number(Number::Local(_)))) {
                        lets.push((*local, number.clone()));
                    }
                }
                Effect::As { who, steps, .. }
                    if let [step] = &steps[..]
                        && let Some((Holes::It, most, Who::You)) = taken(&step.effect) =>
                {
                    self.take(&Holes::It, most, *who)
                }
                effect if let Some((holes, most, by)) = taken(effect) => self.take(holes, most, by),
                effect => return self.push(self.stop(effect).map_or(Course::Other, Course::Stop)),
            }
        }
    }

    /// The verdict of an effect that stops the list, if there is one for it.
    fn stop(&self, effect: &Effect) -> Option<Verdict> {
        let is_next_hole = |portion: &Portion| {
            portion.each.is_none()
                && matches!(&portion.from[..], [Place::Holes(holes)] if holes_ahead(holes) == Some(1))
        };
        match (self.forecaster.event, effect) {
            (Event::LastSeed, Effect::Sow { portion, start: None }) if portion.is_it() => {
                Some(Verdict::Relay)
            }
            (Event::LastSeed, Effect::Sow { portion, start: None }) if is_next_hole(portion) => {
                Some(Verdict::SowNextHole)
            }
            (Event::LastSeed, Effect::End(Ending::Turn)) => Some(Verdict::Nothing),
            (Event::LastSeed, Effect::End(Ending::PlayAgain)) => Some(Verdict::PlayAgain),
            (Event::Lift, Effect::Sow { portion, start: Some(Holes::It) })
                if portion.is_it() && self.forecaster.builder.rules.sowing.skipping.is_none() =>
            {
                Some(Verdict::SowFromItself)
            }
            _ => None,
        }
    }

    fn take(&mut self, holes: &Holes, most: u32, by: Who) {
        self.forecaster.lets.clear();
        if let Holes::Both(parts) = holes
            && parts.contains(&Holes::It)
        {
            let fits =
                self.forecaster.among(&Holes::both(parts.iter().filter(|&part| *part != Holes::It).cloned()));
            return self.when(fits, |writer| writer.take(&Holes::It, most, by));
        }
        let parts = match holes {
            Holes::Either(parts) => &parts[..],
            single => std::slice::from_ref(single),
        };
        let for_rival = [(Who::You, false), (Who::Rival, true)];
        if parts.contains(&Holes::It) && most > 0 {
            match by {
                Who::You | Who::Rival => self.push(Course::TakeIt { most, for_rival: by == Who::Rival }),
                Who::Owner | Who::Claimant => {
                    for (who, for_rival) in for_rival {
                        let is_theirs = self.forecaster.held_by(by, who);
                        self.when(is_theirs, |writer| writer.push(Course::TakeIt { most, for_rival }));
                    }
                }
                _ => self.push(Course::Other),
            }
        }
        if parts.iter().all(|part| *part == Holes::It) {
            return;
        }
        let others = Holes::either(parts.iter().filter(|&part| *part != Holes::It).cloned());
        let course = match (self.forecaster.probe(&others), most, by) {
            (Some((probe, true)), u32::MAX, Who::You | Who::Rival) => {
                Course::TakeProbe { probe, for_rival: by == Who::Rival }
            }
            _ => Course::Other,
        };
        // To take from empty holes is to do nothing.
        let has_seeds = self.forecaster.probed(&others, Want::AnyOccupied);
        self.when(has_seeds, |writer| writer.push(course));
    }
}
