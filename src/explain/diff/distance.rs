//! The distance by rules. `docs/rules-compared.md` defines it.
//!
//! It uses only `+`, `-`, `*` and `/` in a fixed order, which give the same result on every machine.

use super::characters::{self, Character};
use super::sample::{self, Sample};
use crate::engine::with_width;
use crate::game::variant::Variant;
use crate::ir::normal::NormalForm;

/// The distance between rules that are not the same, but were never seen to act differently.
const FLOOR: f64 = 0.001;
/// A difference counts in full if it shows in this share of the sample games.
const OFTEN: f64 = 0.25;
/// And for this much if it shows in none.
const UNSEEN: f64 = 0.02;
/// The weight of how soon the sample games part, which catches what no probe does.
const PARTING: f64 = 2.0;

/// All that [`distance()`] needs to know of one game. Keep one for each game to compare many.
#[derive(Clone, Debug)]
pub struct Profile {
    rules: NormalForm,
    sample: Sample,
    characters: Vec<Character>,
}

/// How two games compare, character by character. Every pair has the same characters in the same order.
pub(crate) struct Likeness {
    is_same: bool,
    /// For each character, the weight on which the two differ, and the weight that either has.
    characters: Vec<[f64; 2]>,
}

impl Profile {
    /// Watches a variant's rules at work, always in the same games and positions.
    pub fn of(variant: &Variant) -> Profile {
        with_width!(&mut variant.lay_out(None), game => {
            game.engine.open(&mut game.position, &mut game.context);
            let (sample, positions) = sample::play(game);
            let characters = characters::of(game, &positions);
            Profile { rules: NormalForm::of(variant.rules()), sample, characters }
        })
    }

    /// From 0, for the same rules, to 1.
    pub fn distance(&self, other: &Profile) -> f64 {
        self.likeness(other).distance(std::iter::repeat(1.0))
    }

    pub(crate) fn likeness(&self, other: &Profile) -> Likeness {
        // A probe may be a position that play never comes to, so the sample games say how far to trust it.
        let (parted, how_soon) = self.sample.parting(&other.sample);
        let trust = UNSEEN + (1.0 - UNSEEN) * (parted / OFTEN).min(1.0);
        let compare = |(a, b): (&Character, &Character)| {
            let [differing, either] = a.compare(b);
            [if a.is_beyond_sample { differing } else { differing * trust }, either]
        };
        let characters = self.characters.iter().zip(&other.characters).map(compare);
        Likeness {
            is_same: self.rules == other.rules,
            characters: characters.chain([[PARTING * how_soon, PARTING]]).collect(),
        }
    }
}

impl Likeness {
    pub fn characters(&self) -> usize {
        self.characters.len()
    }

    /// The distance, with each character counted so many times.
    pub fn distance(&self, times: impl IntoIterator<Item = f64>) -> f64 {
        if self.is_same {
            return 0.0;
        }
        let (mut differing, mut either) = (0.0, 0.0);
        for (character, times) in self.characters.iter().zip(times) {
            differing += character[0] * times;
            either += character[1] * times;
        }
        if differing == 0.0 { FLOOR } else { (FLOOR + (1.0 - FLOOR) * (differing / either)).min(1.0) }
    }
}

/// How differently two sets of rules act: 0 for the same rules, and at most 1.
pub fn distance(a: &Variant, b: &Variant) -> f64 {
    Profile::of(a).distance(&Profile::of(b))
}

/// A distance to so many decimal places, or to as many more as it takes not to read as zero.
///
/// ```
/// use jerin_run::explain::distance_text;
///
/// assert_eq!([0.314, 0.0012, 0.0].map(|distance| distance_text(distance, 2)), ["0.31", "0.001", "0.00"]);
/// ```
pub fn distance_text(distance: f64, places: usize) -> String {
    let text = format!("{distance:.places$}");
    if distance != 0.0 && text.parse() == Ok(0.0) { distance_text(distance, places + 1) } else { text }
}
