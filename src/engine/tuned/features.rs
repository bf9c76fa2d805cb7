//! What a game's ordinary moves may need. The quick way to play is compiled once for each set of features.

pub trait Features {
    /// Whether a move may have several laps, or a rule may act on a passing seed.
    const RELAYS: bool;
    /// Whether it must mind rules for the lift, probes, skipped holes or a store on the track.
    const RICH: bool;
}

pub struct SingleLaps;
pub struct PlainRelays;
pub struct AllFeatures;

impl Features for SingleLaps {
    const RELAYS: bool = false;
    const RICH: bool = true;
}

impl Features for PlainRelays {
    const RELAYS: bool = true;
    const RICH: bool = false;
}

impl Features for AllFeatures {
    const RELAYS: bool = true;
    const RICH: bool = true;
}

/// The fewest features that serve a game.
#[derive(Clone, Copy)]
pub enum Needs {
    SingleLaps,
    PlainRelays,
    AllFeatures,
}

/// Runs code with a type that stands for the features that some tuned rules need.
macro_rules! with_features {
    ($tuned:expr, $features:ident => $body:expr) => {
        match $tuned.needs {
            $crate::engine::tuned::Needs::SingleLaps => {
                type $features = $crate::engine::tuned::SingleLaps;
                $body
            }
            $crate::engine::tuned::Needs::PlainRelays => {
                type $features = $crate::engine::tuned::PlainRelays;
                $body
            }
            $crate::engine::tuned::Needs::AllFeatures => {
                type $features = $crate::engine::tuned::AllFeatures;
                $body
            }
        }
    };
}
pub(crate) use with_features;
