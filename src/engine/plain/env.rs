//! What an expression is asked about, and the forms that expressions take for play.

use std::cell::Cell;

use super::compiled::Compiled;
use crate::base::event;
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::stones::Lying;
use crate::engine::position::{Position, holder};
use crate::ir::{Direction, Hole, Stone, Stones, Who};

/// Plays the moves that conditions try, on the path that is asking.
pub trait Trials<S: Seeds> {
    fn play(&self, env: &Env<S>, position: &mut Position<S>, choice: u8);
}

/// A position from one player's side, with one hole in question.
#[derive(Clone, Copy)]
pub struct Env<'a, S: Seeds> {
    pub compiled: &'a Compiled<S>,
    pub position: &'a Position<S>,
    /// The steps that the move may still take. See [`limits::STEPS`](crate::base::limits::STEPS).
    pub steps_left: &'a Cell<i32>,
    pub you: Player,
    pub it: Hole,
    pub origin: Hole,
    pub direction: Direction,
    /// Whether this is a move that is only being tried.
    pub is_trial: bool,
    pub trials: &'a dyn Trials<S>,
    pub moves: S::Mask,
}

impl<S: Seeds> Env<'_, S> {
    #[inline]
    pub fn who(&self, who: Who) -> Option<Player> {
        let position = self.position;
        match who {
            Who::You => Some(self.you),
            Who::Rival => Some(self.you.rival()),
            Who::South => Some(Player::South),
            Who::North => Some(Player::North),
            Who::Mover => Some(position.mover),
            Who::Starter => Some(position.starter),
            Who::Capturer => position.capturer,
            Who::Owner => holder(position.owned, self.it),
            Who::Claimant => holder(position.claimed, self.it),
        }
    }

    /// The one place that is meant, if there is any. Of several holes it is the first open one.
    #[inline]
    pub fn place(&self, place: &Place<S>) -> Option<event::Place> {
        match place {
            Place::Holes(holes) => {
                self.first(holes.of(self) & !self.position.closed).map(|hole| event::Place::Hole(hole.into()))
            }
            Place::Store(who) => self.who(*who).map(event::Place::Store),
            Place::Reserve(who) => self.who(*who).map(event::Place::Reserve),
            Place::Hand => Some(event::Place::Hand),
        }
    }

    /// The stones that fit a description, each with its place in the rules' list.
    pub fn stones(&self, stones: &Stones) -> impl Iterator<Item = (usize, Lying)> {
        let fits = |(stone, lying): &(&Stone, Lying)| {
            stone.kind == stones.kind
                && stones.of.is_none_or(|who| lying.owner.is_some() && lying.owner == self.who(who))
        };
        let all = self.position.memory.stones.each(self.compiled.stones()).enumerate();
        all.filter(move |(_, each)| fits(each)).map(|(index, (_, lying))| (index, lying))
    }

    /// Those of them that lie in a place.
    pub fn stones_in(&self, stones: &Stones, place: &Place<S>) -> impl Iterator<Item = (usize, Lying)> {
        let (holes, other) = match place {
            Place::Holes(holes) => (holes.of(self), None),
            other => (S::Mask::NONE, self.place(other)),
        };
        self.stones(stones).filter(move |(_, lying)| match lying.place() {
            event::Place::Hole(hole) => holes.has(hole as Hole),
            place => Some(place) == other,
        })
    }

    /// Spends steps, and says whether there were enough.
    #[inline]
    pub fn spend(&self, steps: u32) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub_unsigned(steps));
        self.steps_left.get() >= 0
    }

    /// The open holes that follow `from` on your track, for one time round.
    #[inline]
    pub fn onward(&self, from: Hole, direction: Direction) -> impl Iterator<Item = Hole> {
        let (next, open) =
            (self.compiled.geometry.next(self.you, direction), self.compiled.all & !self.position.closed);
        let mut at = from;
        let stops = (0..next.len()).map_while(move |step| {
            (step == 0 || at != from).then(|| {
                at = next[usize::from(at)];
                at
            })
        });
        stops.filter(move |&stop| open.has(stop))
    }

    /// The first of some holes in your sowing order.
    #[inline]
    pub fn first(&self, holes: S::Mask) -> Option<Hole> {
        if holes.is_single() {
            return Some(holes.lowest());
        }
        self.compiled.geometry.order(self.you, self.direction).iter().copied().find(|&hole| holes.has(hole))
    }
}

type Closure<S, T> = Box<dyn Fn(&Env<S>) -> T + Send + Sync>;

/// Holes. The commonest forms need no call.
pub enum Set<S: Seeds> {
    Fixed(ByPlayer<S::Mask>),
    It,
    Origin,
    Own,
    Rival,
    Moves,
    Call(Closure<S, S::Mask>),
}

impl<S: Seeds> Set<S> {
    pub fn call(closure: impl Fn(&Env<S>) -> S::Mask + Send + Sync + 'static) -> Self {
        Set::Call(Box::new(closure))
    }

    #[inline(always)]
    pub fn of(&self, env: &Env<S>) -> S::Mask {
        match self {
            Set::Fixed(sets) => sets[env.you],
            Set::It => S::Mask::bit(env.it),
            Set::Origin => S::Mask::bit(env.origin),
            Set::Own => env.position.owned[env.you],
            Set::Rival => env.position.owned[env.you.rival()],
            Set::Moves => env.moves,
            Set::Call(closure) => closure(env),
        }
    }
}

/// Somewhere that seeds can be.
pub enum Place<S: Seeds> {
    Holes(Set<S>),
    Store(Who),
    Reserve(Who),
    Hand,
}

/// A number.
pub enum Amount<S: Seeds> {
    Constant(i32),
    Call(Closure<S, i32>),
}

impl<S: Seeds> Amount<S> {
    pub fn call(closure: impl Fn(&Env<S>) -> i32 + Send + Sync + 'static) -> Self {
        Amount::Call(Box::new(closure))
    }

    #[inline(always)]
    pub fn of(&self, env: &Env<S>) -> i32 {
        match self {
            Amount::Constant(value) => *value,
            Amount::Call(closure) => closure(env),
        }
    }

    /// As a count of seeds or holes, which is never below zero.
    #[inline(always)]
    pub fn count(&self, env: &Env<S>) -> u32 {
        self.of(env).max(0) as u32
    }
}

/// A condition.
pub enum Test<S: Seeds> {
    Always(bool),
    Call(Closure<S, bool>),
}

impl<S: Seeds> Test<S> {
    pub fn call(closure: impl Fn(&Env<S>) -> bool + Send + Sync + 'static) -> Self {
        Test::Call(Box::new(closure))
    }

    #[inline(always)]
    pub fn holds(&self, env: &Env<S>) -> bool {
        match self {
            Test::Always(holds) => *holds,
            Test::Call(closure) => closure(env),
        }
    }
}
