//! A game at one moment, as users and other programs see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::player::Player;

/// Where the seeds lie, and whose the holes are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// Seeds in each hole: South's rows from the edge inwards, each from South's left, then North's.
    /// On two rows that is anticlockwise from `A`.
    pub holes: Vec<u32>,
    /// South's store, then North's.
    pub stores: [u32; 2],
    /// A letter for each hole: `S` or `N`, `B` if it is both players', `.` if it is nobody's, `-` if it is closed.
    pub owners: String,
    /// A letter for each hole: `S` or `N` where that player has claimed it, else `.`.
    pub marks: String,
    /// Seeds that South and North have not yet brought into play, in a game that has such.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reserves: Option<[u32; 2]>,
    /// Seeds in the sower's hand.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub hand: u32,
    /// The seeds that are told apart, in a game that has such. The counts above include them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stones: Vec<Stone>,
}

/// A seed that is told apart from the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stone {
    /// What the variant calls it.
    pub name: String,
    /// How many seeds it counts as.
    pub worth: u32,
    /// Whose it is, if anybody's.
    pub owner: Option<Player>,
    /// Where it lies.
    pub at: Place,
}

/// Somewhere that seeds can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// A hole, by its index in [`Board::holes`].
    Hole(usize),
    /// A player's store.
    Store(Player),
    /// A player's seeds that have not come into play.
    Reserve(Player),
    /// The sower's hand.
    Hand,
}

/// For serde, to leave a count out.
pub(crate) fn is_zero<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

/// A game at a moment when someone must decide, or when it is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The seeds and the holes.
    #[serde(flatten)]
    pub board: Board,
    /// The round, from 1.
    pub round: u32,
    /// Who decides next, unless the game is over.
    pub to_move: Option<Decider>,
    /// The names of the legal moves.
    pub legal: Vec<String>,
    /// How the game came out, once it is over.
    pub result: Option<Outcome>,
    /// The variant's own counters and zones, written as in a position.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, String>,
    /// The whole position, as [`Setup::from`](crate::Setup::from) takes it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub position: String,
}

/// Who makes the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Decider {
    /// A lot is drawn.
    Chance,
    /// A player decides.
    #[serde(untagged)]
    Player(Player),
}

impl Decider {
    /// The name in positions and JSON.
    pub fn word(self) -> &'static str {
        match self {
            Decider::Chance => "chance",
            Decider::Player(player) => player.word(),
        }
    }
}

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Neither player won.
    Draw,
    /// A limit stopped the game. That is not a draw.
    Unfinished,
    /// A player won.
    #[serde(untagged)]
    Won(Player),
}

impl Outcome {
    /// The name in positions and JSON.
    pub fn word(self) -> &'static str {
        match self {
            Outcome::Draw => "draw",
            Outcome::Unfinished => "unfinished",
            Outcome::Won(player) => player.word(),
        }
    }
}
