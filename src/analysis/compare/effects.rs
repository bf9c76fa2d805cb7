//! How each difference stands up to skill, and which few of them are worth telling.

use std::borrow::Cow;

use super::model::{Comparison, Difference, Level, Scope};
use crate::analysis::measure::Measure;
use crate::analysis::stats::{self, Summary};

/// Differences that hold which are told.
const TOLD: usize = 3;
/// Games so many times as long or as short are told, since somebody would quote that from the tables.
const MUCH_LONGER: f64 = 1.5;

/// What becomes of a difference in other games, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Holds,
    /// There are too few games to tell.
    Unsettled,
    /// It does not show, and is surely less than half as large.
    Fades,
    Reverses,
}

impl Standing {
    /// Of a difference of that `size`, in two other samples. One difference is in question, so the
    /// interval needs no correction.
    pub fn of(size: f64, a: Summary, b: Summary) -> Standing {
        let (change, sign) = (stats::test_difference(a, b).change, size.signum());
        match [change.low * sign, change.high * sign] {
            ends if ends.iter().all(|&end| end > 0.0) => Standing::Holds,
            ends if ends.iter().all(|&end| end < 0.0) => Standing::Reverses,
            _ if stats::effect_size(a, b) * sign + stats::size_margin(a, b) < size.abs() / 2.0 => {
                Standing::Fades
            }
            _ => Standing::Unsettled,
        }
    }
}

/// One difference between two variants, across the levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub a: usize,
    pub b: usize,
    pub scope: Scope,
    pub measure: Measure,
    /// The level at which it is stated: the first if it shows there, and else the highest at which it does.
    pub level: usize,
    /// Its size there, positive if `b` has more.
    pub size: f64,
    /// The worst that becomes of it at another level, and which that is. If it holds, the highest level with
    /// sound figures. `None` if no other level was played.
    pub standing: Option<(Standing, usize)>,
    /// The highest other level of search at which it holds, or else has an interval on the same side of 0.
    pub agrees: Option<usize>,
    /// If it holds, its least size at any level; otherwise the one that is stated.
    pub weight: f64,
}

impl Effect {
    pub fn key(&self) -> String {
        self.measure.key(self.scope)
    }

    /// Whether it holds at every level, or there is only one.
    pub fn is_firm(&self) -> bool {
        self.standing.is_none_or(|(standing, _)| standing == Standing::Holds)
    }

    /// Whether it is of how many moves or turns a match takes.
    fn is_of_match_length(&self) -> bool {
        self.scope == Scope::Match && matches!(self.measure, Measure::Moves | Measure::Turns)
    }

    /// Whether two effects would say much the same.
    fn is_like(&self, other: &Effect) -> bool {
        let kind = |it: &Effect| {
            if it.measure.is_length() { (Measure::Moves, Some(it.scope)) } else { (it.measure, None) }
        };
        kind(self) == kind(other)
    }
}

/// The measures in which a finding may say that a pair differs. Lengths are told in turns. Unfinished games
/// tell of our limit of moves, and a rare event in a match of many rounds tells of the match's length.
pub fn measures(comparison: &Comparison, a: usize, b: usize) -> impl Iterator<Item = (Scope, Measure)> {
    let is_tested = move |scope, measure| comparison.is_worth_testing(a, b, scope, measure);
    Measure::all().filter(move |&(scope, measure)| match measure {
        Measure::Unfinished => false,
        Measure::Repetition | Measure::EndlessSowing if scope == Scope::Match => {
            !is_tested(Scope::FirstRound, measure)
        }
        Measure::Moves => is_tested(scope, measure) && !is_tested(scope, Measure::Turns),
        _ => is_tested(scope, measure),
    })
}

/// Whether a rate for each turn comes largely from games that never ended, and so tells mostly of that.
pub fn stalls(level: &Level, pair: [usize; 2], scope: Scope, measure: Measure) -> bool {
    measure.is_rate()
        && pair.iter().any(|&place| level.variants[place].is_doubtful(&Measure::Moves.key(scope)))
}

/// A comparison's levels, with the study's own players first.
pub struct Effects<'a> {
    comparison: &'a Comparison,
    pub levels: Vec<Cow<'a, Level>>,
}

impl<'a> Effects<'a> {
    pub fn of(comparison: &'a Comparison) -> Effects<'a> {
        Effects { comparison, levels: comparison.all_levels() }
    }

    /// All that exceed noise at some level, those that hold first, and then by weight.
    pub fn among(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Vec<Effect> {
        let of_pair = |(a, b)| measures(self.comparison, a, b).filter_map(move |it| self.effect(a, b, it));
        let mut effects: Vec<Effect> = pairs.into_iter().flat_map(of_pair).collect();
        // More rounds mostly mean more moves, which say it better.
        let longer: Vec<_> =
            effects.iter().filter(|it| it.is_of_match_length()).map(|it| (it.a, it.b)).collect();
        effects.retain(|it| it.measure != Measure::Rounds || !longer.contains(&(it.a, it.b)));
        effects.sort_by(|x, y| y.is_firm().cmp(&x.is_firm()).then(y.weight.total_cmp(&x.weight)));
        effects
    }

    fn effect(&self, a: usize, b: usize, (scope, measure): (Scope, Measure)) -> Option<Effect> {
        let key = measure.key(scope);
        let found = |level: usize| self.levels[level].between(a, b).find(|it| it.measure == key);
        let stalls = |level: usize| stalls(&self.levels[level], [a, b], scope, measure);
        let sound =
            |level: usize| Some((level, found(level).filter(|it| !it.is_doubtful && !stalls(level))?));
        let (level, &Difference { size, .. }) =
            sound(0).or_else(|| (1..self.levels.len()).rev().find_map(sound))?;

        let (mut standings, mut least, mut agrees) = (Vec::new(), size.abs(), None);
        for at in (0..self.levels.len()).filter(|&at| at != level) {
            let samples = [a, b].map(|place| &self.levels[at].variants[place].tally.samples[scope]);
            let is_sound = !stalls(at) && samples.iter().all(|sample| !sample.is_doubtful(measure));
            let evidence = samples[0].evidence(measure).zip(samples[1].evidence(measure));
            let alone = evidence.filter(|_| is_sound).map(|(a, b)| Standing::of(size, a, b));
            let standing = match (found(at), alone) {
                (Some(it), _) if it.size * size > 0.0 => Standing::Holds,
                // With levels, to hold is to exceed noise among all the tests.
                (_, Some(Standing::Holds)) if self.comparison.settings.levels || at == 0 => {
                    Standing::Unsettled
                }
                _ => alone.unwrap_or(Standing::Unsettled),
            };
            if at > 0 && alone == Some(Standing::Holds) {
                agrees = agrees.max(Some((standing == Standing::Holds, at)));
            }
            let size = found(at).map(|it| it.size).or(evidence.map(|(a, b)| stats::effect_size(a, b)));
            least = least.min(size.map_or(least, f64::abs));
            standings.push((standing, alone.is_some(), at == 0, at));
        }
        let standing = standings.into_iter().max().map(|(standing, .., at)| (standing, at));
        let agrees = agrees.map(|(_, at)| at);
        // The strong player learns each variant anew, so what shows for it alone may be its own doing.
        if self.comparison.settings.levels && level > 0 && level + 1 == self.levels.len() && agrees.is_none()
        {
            return None;
        }
        let effect = Effect { a, b, scope, measure, level, size, standing, agrees, weight: size.abs() };
        Some(if effect.is_firm() { Effect { weight: least, ..effect } } else { effect })
    }

    /// The largest effect of each edit to a file, and then the other differences from the first variant that
    /// are worth telling, those that hold first.
    pub fn told(&self) -> Vec<Effect> {
        let Comparison { variants, contrasts, readings, .. } = self.comparison;
        // A sweep has a finding of its own, and so have recorded games.
        let has_own = |place| self.comparison.is_swept(place) || self.comparison.is_recorded(place);
        let others: Vec<usize> = (1..variants.len()).filter(|&place| !has_own(place)).collect();
        let all = self.among(others.iter().map(|&b| (0, b)));
        let edits = contrasts.iter().filter(|contrast| contrast.edit.is_some());
        let mut told: Vec<Effect> =
            edits.filter_map(|it| all.iter().find(|effect| effect.b == it.b)).copied().collect();
        let of_edits = told.len();

        let mut tell = |wanted: &dyn Fn(&Effect, &[Effect]) -> bool| {
            let is_new = |effect: &Effect| !told.iter().any(|it| it.b == effect.b && it.is_like(effect));
            told.extend(all.iter().find(|effect| is_new(effect) && wanted(effect, &told)).copied());
        };
        // Among several variants, no one of them and no one measure fills the findings.
        let is_fresh = |effect: &Effect, told: &[Effect]| {
            others.len() == 1 || !told.iter().any(|it| it.b == effect.b || it.is_like(effect))
        };
        for _ in of_edits.min(1)..TOLD {
            tell(&|effect, told| effect.is_firm() && is_fresh(effect, told));
        }
        let is_contradicted =
            |it: &Effect| it.standing.is_some_and(|(standing, _)| standing > Standing::Unsettled);
        let is_of_skill = |it: &Effect| it.level > 0 || it.agrees.is_some();
        let is_starter = |it: &Effect| it.measure == Measure::StarterWins;
        let starters = if readings.is_empty() { 1 } else { TOLD };
        for _ in 0..starters {
            let has_room = |told: &[Effect]| told.iter().filter(|it| is_starter(it)).count() < starters;
            tell(&|effect, told| is_starter(effect) && is_of_skill(effect) && has_room(told));
        }
        tell(&|effect, told| {
            effect.level > 0 && is_contradicted(effect) && !told.iter().any(|it| it.level > 0)
        });
        if others.len() == 1 || !readings.is_empty() {
            let lengths = all.iter().filter(|it| it.is_of_match_length());
            let longest = lengths.map(|it| (self.ratio(it, 0).map_or(0.0, |it| it.max(it.recip())), it));
            let longest =
                longest.filter(|&(ratio, _)| ratio >= MUCH_LONGER).max_by(|a, b| a.0.total_cmp(&b.0));
            tell(&|effect, _| longest.is_some_and(|(_, it)| it == effect));
        }
        let is_of_chance = |it: &Effect| it.level == 0 && !it.is_firm();
        tell(&|effect, told| {
            is_of_chance(effect) && is_contradicted(effect) && !told.iter().any(is_of_chance)
        });
        tell(&|_, told| told.is_empty());
        told[of_edits..].sort_by_key(|effect| all.iter().position(|it| it == effect));
        told
    }

    /// The mean of `b` over that of `a` at a level.
    pub fn ratio(&self, effect: &Effect, level: usize) -> Option<f64> {
        let mean = |place: usize| Some(self.levels[level].variants[place].measure(&effect.key())?.mean);
        Some(mean(effect.b)? / mean(effect.a)?).filter(|ratio| ratio.is_normal())
    }
}
