//! Where the stones lie, and which of them go when seeds are drawn from a place.
//!
//! Each method is handed the rules' list of stones, which gives their kinds and worths in the same order.

use crate::base::event::Place;
use crate::base::limits;
use crate::base::mask::{Hole, NOWHERE};
use crate::base::player::Player;
use crate::ir::Stone;

/// Some of the stones, a bit for each.
pub type Picked = u8;

/// One stone. It is kept small, since a search copies positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lying {
    /// A hole, or else one of the [`OFF_BOARD`] places, counted down from [`NOWHERE`].
    pub(in crate::engine) at: Hole,
    pub owner: Option<Player>,
    pub has_fallen: bool,
}

const OFF_BOARD: [Place; 5] = [
    Place::Hand,
    Place::Store(Player::South),
    Place::Store(Player::North),
    Place::Reserve(Player::South),
    Place::Reserve(Player::North),
];

impl Lying {
    fn new(place: Place, owner: Option<Player>, has_fallen: bool) -> Lying {
        let at = match place {
            Place::Hole(hole) => hole as Hole,
            _ => Hole::MAX - OFF_BOARD.iter().position(|&other| other == place).unwrap_or(0) as Hole,
        };
        Lying { at, owner, has_fallen }
    }

    pub fn place(self) -> Place {
        OFF_BOARD.get(usize::from(Hole::MAX - self.at)).copied().unwrap_or(Place::Hole(self.at.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Stones([Lying; limits::STONES]);

impl Stones {
    pub const NONE: Stones = Stones([Lying { at: NOWHERE, owner: None, has_fallen: false }; limits::STONES]);

    pub fn new(list: &[Stone]) -> Stones {
        let mut stones = Stones::NONE;
        for (lying, stone) in stones.0.iter_mut().zip(list) {
            *lying = Lying::new(stone.at, stone.owner, stone.has_fallen);
        }
        stones.sort(list);
        stones
    }

    pub fn each<'a>(&self, list: &'a [Stone]) -> impl Iterator<Item = (&'a Stone, Lying)> + use<'a> {
        list.iter().zip(self.0)
    }

    /// The list, with each stone where it lies now.
    pub fn listed(&self, list: &[Stone]) -> Vec<Stone> {
        let now = |(stone, lying): (&Stone, Lying)| {
            let Lying { owner, has_fallen, .. } = lying;
            Stone { at: lying.place(), owner, has_fallen, ..stone.clone() }
        };
        self.each(list).map(now).collect()
    }

    /// All of it in one word, for a hash.
    pub fn word(&self) -> u64 {
        self.0.iter().fold(0, |word, lying| {
            let owner = lying.owner.map_or(2, |player| player as u64);
            word << 16 | u64::from(lying.at) << 8 | owner << 1 | u64::from(lying.has_fallen)
        })
    }

    /// The stones in a place with their worths, in the order in which they leave it: by kind, and yours first.
    fn at(&self, list: &[Stone], place: Place, you: Player) -> impl Iterator<Item = (usize, u32)> {
        let mut order: [usize; limits::STONES] = std::array::from_fn(|i| i);
        order[..list.len()].sort_by_key(|&i| (list[i].kind, self.0[i].owner.map(|owner| owner != you)));
        let here = order.into_iter().take(list.len()).filter(move |&i| self.0[i].place() == place);
        here.map(|i| (i, list[i].worth.into()))
    }

    /// How many of the seeds in a place are stones.
    pub fn weight(&self, list: &[Stone], place: Place) -> u32 {
        let here = self.each(list).filter(|(_, lying)| lying.place() == place);
        here.map(|(stone, _)| u32::from(stone.worth)).sum()
    }

    /// At most `most` of the `held` seeds of a place: the ordinary ones, and then each stone that still fits.
    pub fn pick(&self, list: &[Stone], place: Place, held: u32, most: u32, you: Player) -> (u32, Picked) {
        let ordinary = held.saturating_sub(self.weight(list, place)).min(most);
        self.at(list, place, you).fold((ordinary, 0), |(seeds, picked), (i, worth)| {
            if seeds + worth <= most.min(held) { (seeds + worth, picked | 1 << i) } else { (seeds, picked) }
        })
    }

    /// What falls next from a hand: up to `most` ordinary seeds while there are any, and then one stone.
    pub fn falling(&self, list: &[Stone], hand: u32, most: u32, you: Player) -> (u32, Picked) {
        match (hand.saturating_sub(self.weight(list, Place::Hand)), self.at(list, Place::Hand, you).next()) {
            (0, Some((i, worth))) => (worth.min(hand), 1 << i),
            (ordinary, _) => (ordinary.min(most), 0),
        }
    }

    /// Puts stones in a place. One that comes to a store or a reserve is that player's from then on.
    pub fn put(&mut self, list: &[Stone], picked: Picked, to: Place) {
        for i in (0..list.len()).filter(|i| picked >> i & 1 == 1) {
            let was = self.0[i];
            self.0[i] = match to {
                Place::Store(player) | Place::Reserve(player) => Lying::new(to, Some(player), false),
                _ => Lying::new(to, was.owner, was.place() == Place::Hand && to != Place::Hand),
            };
        }
        self.sort(list);
    }

    pub fn forget_falls(&mut self, list: &[Stone]) {
        self.0.iter_mut().for_each(|lying| lying.has_fallen = false);
        self.sort(list);
    }

    /// Two stones of a kind are alike, so positions must not differ by which is which.
    fn sort(&mut self, list: &[Stone]) {
        let mut rest = &mut self.0[..];
        for alike in list.chunk_by(|a, b| a.kind == b.kind) {
            rest.split_off_mut(..alike.len()).unwrap_or_default().sort_unstable();
        }
    }
}
