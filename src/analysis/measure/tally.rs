//! What many games add up to. All of it is whole numbers, so threads and shards add up exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ByScope, Measure, Unit};
use crate::analysis::simulate::{Distinct, Wins};
use crate::analysis::stats::{Estimate, Summary, Sums};
use crate::base::state::is_zero;

/// A figure that would rest on fewer distinct games is left out.
pub const FEWEST: u64 = 10;

/// All that was played of one variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub samples: ByScope<Sample>,
    /// For each rung, the stronger player's half points out of two.
    pub ladder: Vec<Sums>,
    /// For each rung, its games with the stronger player as South and as North.
    #[serde(default)]
    pub ladder_distinct: Vec<[Distinct; 2]>,
}

impl Tally {
    pub fn add(&mut self, other: &Tally) {
        self.samples.first_round.add(&other.samples.first_round);
        self.samples.whole_match.add(&other.samples.whole_match);
        self.ladder.iter_mut().zip(&other.ladder).for_each(|(rung, &other)| *rung += other);
        let seats = self.ladder_distinct.iter_mut().flatten();
        seats.zip(other.ladder_distinct.iter().flatten()).for_each(|(games, other)| games.add(other));
    }

    /// Forgets which games were played, once no shard is left to add.
    pub fn close(&mut self) {
        let samples = [&mut self.samples.first_round.distinct, &mut self.samples.whole_match.distinct];
        samples.into_iter().chain(self.ladder_distinct.iter_mut().flatten()).for_each(Distinct::close);
    }
}

/// What ended a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndingKind {
    /// A rule of the variant.
    Rule,
    /// A player had no move.
    Stuck,
    /// Both players passed.
    Passes,
    /// A position came up too often.
    Repetition,
    /// The round's last move was a sowing that would never have stopped.
    EndlessSowing,
}

/// Games of one variant and one scope.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub wins: Wins,
    /// Empty in a result that was saved without it.
    #[serde(default)]
    pub distinct: Distinct,
    /// The unfinished games whose rules ran away.
    #[serde(default)]
    pub runaways: u64,
    /// The unfinished games that their players stopped, as by resigning.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub stopped: u64,
    pub(super) sums: BTreeMap<Measure, Sums>,
    /// The moves of all games, finished or not.
    pub moves: u64,
    /// Finished games, by the [`bin`] of their length.
    pub lengths: BTreeMap<u8, u64>,
    /// Each game's number of rounds, as both `x` and `y`: the denominators for `endings`.
    pub(super) rounds: Sums,
    /// By label: the rounds that ended so, out of all rounds, in the games that had any such.
    pub(super) endings: BTreeMap<String, (EndingKind, Sums)>,
}

impl Sample {
    pub fn add(&mut self, other: &Sample) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        add(&mut self.wins.south, other.wins.south);
        add(&mut self.wins.north, other.wins.north);
        add(&mut self.wins.draw, other.wins.draw);
        add(&mut self.wins.unfinished, other.wins.unfinished);
        add(&mut self.moves, other.moves);
        add(&mut self.runaways, other.runaways);
        add(&mut self.stopped, other.stopped);
        self.distinct.add(&other.distinct);
        self.rounds += other.rounds;
        for (&measure, &sums) in &other.sums {
            *self.sums.entry(measure).or_default() += sums;
        }
        for (&bin, &games) in &other.lengths {
            add(self.lengths.entry(bin).or_default(), games);
        }
        for (label, &(kind, sums)) in &other.endings {
            self.endings.entry(label.clone()).or_insert((kind, Sums::default())).1 += sums;
        }
    }

    pub fn games(&self) -> u64 {
        self.rounds.n
    }

    /// The distinct games by outcome, if they were counted.
    pub fn distinct_wins(&self) -> Option<Wins> {
        Some(self.distinct.wins()).filter(|wins| wins.all() > 0 || self.games() == 0)
    }

    /// The distinct games that a measure rests on, and a word for them: `won `, `finished ` or none.
    pub fn basis(&self, measure: Measure) -> (u64, &'static str) {
        let wins = self.distinct_wins().unwrap_or(self.wins);
        match measure {
            _ if measure.needs_a_winner() => (wins.decided(), "won "),
            _ if measure.needs_an_end() => (wins.finished(), "finished "),
            _ => (wins.all(), ""),
        }
    }

    /// Over all the games, as if no two were alike.
    pub fn summary(&self, measure: Measure) -> Option<Summary> {
        let sums = self.sums.get(&measure)?;
        if measure.is_share_of_games() { sums.share() } else { sums.mean() }
    }

    /// Whether some turn of a finished game had more moves than one, or some move was no turn's.
    pub fn has_other_moves(&self) -> bool {
        self.sums.get(&Measure::Turns).is_some_and(|turns| self.sums.get(&Measure::Moves) != Some(turns))
    }

    /// The summary that intervals and tests use: the same mean, with the distinct games as its sample size.
    pub fn evidence(&self, measure: Measure) -> Option<Summary> {
        let (games, _) = self.basis(measure);
        self.summary(measure).filter(|_| games >= FEWEST).map(|summary| summary.resting_on(games))
    }

    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let estimate = self.evidence(measure)?.estimate();
        let most = if measure.unit() == Unit::Share { 1.0 } else { f64::INFINITY };
        Some(Estimate { high: estimate.high.min(most), ..estimate })
    }

    /// The starter's share of the points in finished games, where a draw is half a win.
    pub fn starter_score(&self) -> Option<Estimate> {
        let won = self.sums.get(&Measure::StarterWins).map_or(0, |sums| sums.x);
        let points = Sums::of_points(won, self.wins.draw, self.wins.decided().saturating_sub(won));
        points.clustered_share(self.basis(Measure::Draws).0).filter(|score| score.n >= FEWEST)
    }

    /// Each way that rounds ended, with their number and share.
    pub fn endings(&self) -> impl Iterator<Item = (&str, EndingKind, u64, Estimate)> {
        self.endings.iter().filter_map(|(label, &(kind, sums))| {
            let all = Sums { x: sums.x, xx: sums.xx, xy: sums.xy, ..self.rounds };
            Some((label.as_str(), kind, sums.x, all.clustered_share(self.basis(Measure::Unfinished).0)?))
        })
    }

    /// The least and the most that a mean might have been, had the unfinished games been played out.
    pub fn bounds(&self, measure: Measure) -> Option<(f64, f64)> {
        let Summary { n, mean, .. } = self.summary(measure)?;
        if self.wins.unfinished == 0 || !measure.needs_an_end() {
            return Some((mean, mean));
        }
        let open = self.wins.unfinished as f64 / (n as f64 + self.wins.unfinished as f64);
        if measure.unit() == Unit::Share {
            return Some((mean * (1.0 - open), mean * (1.0 - open) + open));
        }
        // Players choose when to stop, so nothing bounds how such games would have gone on.
        if self.stopped > 0 {
            return Some((0.0, f64::INFINITY));
        }
        // A count grows with the length, which has no bound. So it has no upper limit if the unfinished
        // games, as far as they went, already take the mean length out of its interval.
        let at_least = self.moves as f64 / self.games() as f64;
        let length = self.estimate(Measure::Moves)?;
        Some((mean, if at_least > length.high { f64::INFINITY } else { mean * at_least / length.mean }))
    }

    /// Whether the unfinished games could move a mean out of its interval.
    pub fn is_doubtful(&self, measure: Measure) -> bool {
        let Some((estimate, (least, most))) = self.estimate(measure).zip(self.bounds(measure)) else {
            return self.wins.unfinished > 0 && measure.needs_an_end();
        };
        // If most games are unfinished, the finished ones are a biased sample of short games.
        let seldom_ends = 2 * self.wins.unfinished > self.games();
        least != most && (seldom_ends || least < estimate.low || most > estimate.high)
    }
}

/// Lengths up to 7 have a bin each. From there on each doubling has four.
pub(super) fn bin(moves: u64) -> u8 {
    let shift = (moves | 4).ilog2() - 2;
    (4 * u64::from(shift) + (moves >> shift)) as u8
}

/// The shortest and the longest length in a bin.
pub fn bin_edges(bin: u8) -> (u64, u64) {
    let shift = (bin / 4).clamp(1, 62) - 1;
    let low = u64::from(bin - 4 * shift) << shift;
    (low, low + ((1 << shift) - 1))
}
