//! The two players, and one value for each.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player whose holes have capital letters.
    South,
    /// The player whose holes have small letters.
    North,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::South, Player::North];

    /// The other player.
    #[must_use]
    #[inline]
    pub fn rival(self) -> Player {
        match self {
            Player::South => Player::North,
            Player::North => Player::South,
        }
    }

    /// The name in positions, moves and JSON.
    pub fn word(self) -> &'static str {
        match self {
            Player::South => "south",
            Player::North => "north",
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Player::South => 'S',
            Player::North => 'N',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::South => "South",
            Player::North => "North",
        })
    }
}

/// South's value, then North's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ByPlayer<T>(pub [T; 2]);

impl<T> ByPlayer<T> {
    /// This and [`ByPlayer::map`] are spelt out, since an array's `map` is not always inlined in hot code.
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Player) -> T) -> Self {
        ByPlayer([value(Player::South), value(Player::North)])
    }

    #[inline(always)]
    pub fn map<U>(self, mut value: impl FnMut(T) -> U) -> ByPlayer<U> {
        let [south, north] = self.0;
        ByPlayer([value(south), value(north)])
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
