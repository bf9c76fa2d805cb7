//! The rules as one flat list of ops, so that a rule can stop for a choice and go on later.

use super::env::{Amount, Place, Set, Test};
use super::expressions::Builder;
use crate::base::event::Mark;
use crate::engine::position::SiteId;
use crate::engine::position::seeds::Seeds;
use crate::ir::{self, Condition, Effect, Ending, Event, Holes, Number, Site, Stones, Verdict, Who};

/// An index into [`Program::lines`].
pub type Address = u32;

/// The form of a program's expressions. Plain play has closures, and the tuned path compiles the IR itself.
pub trait Form {
    type Set;
    type Amount;
    type Test;
    type Place;

    fn holes(builder: Builder, holes: &Holes) -> Self::Set;
    fn amount(builder: Builder, number: &Number) -> Self::Amount;
    fn test(builder: Builder, condition: &Condition) -> Self::Test;
    fn place(builder: Builder, place: &ir::Place) -> Self::Place;
}

impl<S: Seeds> Form for S {
    type Set = Set<S>;
    type Amount = Amount<S>;
    type Test = Test<S>;
    type Place = Place<S>;

    fn holes(builder: Builder, holes: &Holes) -> Set<S> {
        builder.set(holes)
    }

    fn amount(builder: Builder, number: &Number) -> Amount<S> {
        builder.amount(number)
    }

    fn test(builder: Builder, condition: &Condition) -> Test<S> {
        builder.test(condition)
    }

    fn place(builder: Builder, place: &ir::Place) -> Place<S> {
        builder.place(place)
    }
}

pub struct Program<F: Form> {
    pub lines: Vec<Line<F>>,
    pub sites: Vec<Site>,
    /// Where each of the rules' [`questions`](ir::Rules::questions) is asked.
    pub questions: Vec<Address>,
    /// Where each event's rules begin, if it has any.
    pub(super) entries: [Option<Address>; Event::ALL.len()],
}

pub struct Line<F: Form> {
    pub op: Op<F>,
    pub event: Event,
    pub site: SiteId,
}

pub enum Op<F: Form> {
    /// Begins a rule, or jumps past it.
    Rule(F::Test, Address),
    /// Ends an event's rules.
    Done,
    Unless(F::Test, Address),
    Jump(Address),
    /// The commonest action, for one player or for each hole's owner or claimant: seeds from holes to a store.
    Take {
        holes: F::Set,
        most: u32,
        by: Who,
    },
    Act(Action<F>),
    Sow {
        portion: Portion<F>,
        start: Option<F::Set>,
    },
    End(Ending),
    Judge(Verdict, F::Test),

    // A block's first op keeps in `local` what its last op puts back.
    As {
        who: Who,
        local: u8,
        end: Address,
    },
    RestoreActor {
        local: u8,
    },
    FirstPlayer {
        local: u8,
    },
    NextPlayer {
        local: u8,
        top: Address,
    },
    ForHoles {
        holes: F::Set,
        local: u8,
        set: u8,
    },
    NextHole {
        set: u8,
        end: Address,
    },
    RestoreIt {
        local: u8,
    },
    Times {
        times: F::Amount,
        local: u8,
    },
    Again {
        test: F::Test,
        local: u8,
        end: Address,
    },
    ChooseHole {
        holes: F::Set,
        local: u8,
        end: Address,
    },
    ChooseWord {
        words: Vec<Word<F>>,
        end: Address,
    },
    Lot {
        local: u8,
    },
    Race {
        from: F::Set,
        by_rules: bool,
        local: u8,
        end: Address,
    },
    Ludeme {
        name: String,
        about: String,
    },
    LudemeEnd,
}

/// An op that changes the position and goes on to the next.
pub enum Action<F: Form> {
    Move { portion: Portion<F>, to: F::Place },
    MoveStone { stones: Stones, from: F::Place, to: F::Place },
    Fill { holes: F::Set, each: F::Amount, from: F::Place, way: Option<F::Amount>, start: Option<F::Set> },
    Mark(Mark, F::Set),
    Assign { target: Target<F>, value: F::Amount, adds: bool },
    SetZone(u8, F::Set),
    Hold(u8, F::Set),
    Begin(Who),
}

pub struct Word<F: Form> {
    pub word: String,
    pub when: F::Test,
    pub steps: Address,
}

pub struct Portion<F: Form> {
    pub each: Option<F::Amount>,
    pub holes: F::Set,
    /// Stores, reserves and the hand.
    pub others: Vec<F::Place>,
}

pub enum Target<F: Form> {
    Counter { index: u8, of: Who },
    HoleCounter { index: u8, of: F::Set },
    Local(u8),
    Direction,
}

impl<F: Form> Program<F> {
    #[inline(always)]
    pub fn entry(&self, event: Event) -> Option<Address> {
        self.entries[event as usize]
    }
}

/// The holes, the most from each and the taker, if the effect is an [`Op::Take`].
pub fn taken(effect: &Effect) -> Option<(&Holes, u32, Who)> {
    let Effect::Move { portion, to: ir::Place::Store(by) } = effect else { return None };
    let [ir::Place::Holes(holes)] = &portion.from[..] else { return None };
    let most = portion.each.as_ref().map_or(Some(u32::MAX), |each| Some(each.constant()?.max(0) as u32))?;
    Some((holes, most, *by))
}
