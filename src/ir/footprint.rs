//! The one analysis of the IR: what a piece of the rules reads, changes and can set off.
//!
//! No match here has a wildcard arm, so a new kind of node does not compile until it is described.

use std::iter::Sum;
use std::ops::BitOr;

use bitflags::bitflags;

use super::{
    Condition, Effect, End, Ending, Event, Gauge, Holes, Node, Number, Place, Portion, Rule, Rules, Step,
    Target, View, Who,
};

bitflags! {
    /// Parts of a position.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Parts: u32 {
        /// The seeds in the holes.
        const SEEDS = 1;
        const HAND = 1 << 1;
        const STORES = 1 << 2;
        const RESERVES = 1 << 3;
        /// How many seeds the holes and the hand have together, which a sowing into holes leaves as it is.
        const IN_PLAY = 1 << 4;
        const OWNERS = 1 << 5;
        const CLAIMS = 1 << 6;
        const CLOSED = 1 << 7;
        const COUNTERS = 1 << 8;
        const ZONES = 1 << 9;
        /// What a rule holds by `let`.
        const LOCALS = 1 << 10;
        const MOVER = 1 << 11;
        const STARTER = 1 << 12;
        const CAPTURER = 1 << 13;
        /// Which player is South. Rules that never ask treat both players alike.
        const SEATS = 1 << 14;
        const ROUND = 1 << 15;
        const TURN = 1 << 16;
        const DIRECTION = 1 << 17;
        /// What the stores have gained in this turn.
        const TAKEN = 1 << 18;
        const LAP = 1 << 19;
        const LIFTED = 1 << 20;
        const FOUND = 1 << 21;
        const MADE = 1 << 22;
        const IT = 1 << 23;
        const ORIGIN = 1 << 24;
        const PLAYED = 1 << 25;
        const SOWN = 1 << 26;
        const ENDLESS = 1 << 27;

        /// What every lap writes down about itself.
        const LATEST_LAP = Self::LAP.bits() | Self::LIFTED.bits() | Self::FOUND.bits() | Self::MADE.bits()
            | Self::IT.bits() | Self::ORIGIN.bits() | Self::SOWN.bits();
    }

    /// What a piece of the rules can set off, beyond its own changes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Triggers: u16 {
        const LAP = 1;
        const RACE = 1 << 1;
        const CHOICE = 1 << 2;
        const LOT = 1 << 3;
        const TURN_END = 1 << 4;
        const PLAY_AGAIN = 1 << 5;
        const PASS = 1 << 6;
        const ROUND_END = 1 << 7;
        const GAME_END = 1 << 8;
        /// It runs the legality lines.
        const LEGALITY = 1 << 9;
        /// It follows the `sow` line, to see where a lap would go.
        const SOW_LINE = 1 << 10;
        /// It tries a whole move, by all the rules for a sowing.
        const TRIAL = 1 << 11;

        /// It asks other lines, and so reads whatever they read.
        const OTHER_LINES = Self::LEGALITY.bits() | Self::SOW_LINE.bits() | Self::TRIAL.bits();
    }
}

/// All that some piece of the rules may do. It may say too much, never too little.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// What its expressions ask. The places that seeds are moved between are in `draws` and `fills`.
    pub reads: Parts,
    pub changes: Parts,
    /// The places that it takes seeds from.
    pub draws: Parts,
    /// The places that it puts seeds in.
    pub fills: Parts,
    pub triggers: Triggers,
}

impl BitOr for Footprint {
    type Output = Footprint;

    fn bitor(self, other: Footprint) -> Footprint {
        Footprint {
            reads: self.reads | other.reads,
            changes: self.changes | other.changes,
            draws: self.draws | other.draws,
            fills: self.fills | other.fills,
            triggers: self.triggers | other.triggers,
        }
    }
}

impl Sum for Footprint {
    fn sum<I: Iterator<Item = Footprint>>(parts: I) -> Footprint {
        parts.fold(Footprint::default(), BitOr::bitor)
    }
}

impl Footprint {
    /// Whether it reads any of these.
    pub fn reads(self, parts: Parts) -> bool {
        self.reads.intersects(parts)
    }

    /// Whether it changes any of these.
    pub fn changes(self, parts: Parts) -> bool {
        self.changes.intersects(parts)
    }

    /// Whether it can set off any of these.
    pub fn triggers(self, triggers: Triggers) -> bool {
        self.triggers.intersects(triggers)
    }

    /// Whether an expression is steady: its value stays the same while only the `changing` parts change.
    pub fn is_steady(self, changing: Parts) -> bool {
        !self.reads(changing) && !self.triggers(Triggers::OTHER_LINES)
    }

    pub fn of_steps(steps: &[Step]) -> Footprint {
        steps.iter().map(|step| Node::Effect(&step.effect).footprint()).sum()
    }
}

impl Node<'_> {
    /// Of this node and all below it.
    pub fn footprint(self) -> Footprint {
        self.all().into_iter().map(Node::own_footprint).sum()
    }

    /// Of this node alone.
    pub fn own_footprint(self) -> Footprint {
        match self {
            Node::Effect(effect) => of_effect(effect),
            Node::Condition(condition) => of_condition(condition),
            Node::Number(number) => reads(read_by_number(number)),
            Node::Holes(holes) => of_holes(holes),
            Node::Who(who) => reads(read_by_who(who)),
        }
    }

    /// What this node alone does that later steps and rules can see: nothing, if it stops the list.
    pub fn passed_on(self) -> Footprint {
        if matches!(self, Node::Effect(effect) if effect.always_stops()) {
            Footprint::default()
        } else {
            self.own_footprint()
        }
    }
}

impl Condition {
    /// Whether it comes to the same for every hole that may be "it".
    pub fn is_alike_for_all(&self) -> bool {
        Node::Condition(self).footprint().is_steady(Parts::IT)
    }
}

impl Rule {
    pub fn footprint(&self) -> Footprint {
        Node::Condition(&self.when).footprint() | Footprint::of_steps(&self.steps)
    }
}

impl Rules {
    /// Of every line.
    pub fn footprint(&self) -> Footprint {
        self.nodes().into_iter().map(Node::own_footprint).sum()
    }

    /// Of the rules that are written for some events.
    pub fn footprint_at(&self, events: impl Fn(Event) -> bool) -> Footprint {
        self.rules.iter().filter(|rule| events(rule.event)).map(Rule::footprint).sum()
    }
}

fn reads(reads: Parts) -> Footprint {
    Footprint { reads, ..Footprint::default() }
}

fn changes(changes: Parts) -> Footprint {
    Footprint { changes, ..Footprint::default() }
}

fn triggers(triggers: Triggers) -> Footprint {
    Footprint { triggers, ..Footprint::default() }
}

/// A walk along the track, which passes over closed holes.
const TRACK: Parts = Parts::DIRECTION.union(Parts::CLOSED);

fn of_effect(effect: &Effect) -> Footprint {
    let sources = |portion: &Portion| portion.from.iter().map(part_of).collect();
    match effect {
        Effect::Move { portion, to } => moves(sources(portion), part_of(to)),
        Effect::MoveStone { from, to, .. } => moves(part_of(from), part_of(to)) | reads(Parts::DIRECTION),
        Effect::Fill { from, .. } => moves(part_of(from), Parts::SEEDS) | reads(TRACK),
        Effect::Sow { portion, .. } => {
            let noted = Parts::LATEST_LAP | Parts::PLAYED | Parts::ENDLESS | Parts::HAND | Parts::MOVER;
            moves(sources(portion), Parts::SEEDS) | changes(noted) | triggers(Triggers::LAP)
        }
        Effect::Claim(_) | Effect::Unclaim(_) => changes(Parts::CLAIMS),
        Effect::Annex(_) | Effect::Close(_) => changes(Parts::OWNERS | Parts::CLOSED),
        Effect::Set(target, _) | Effect::Add(target, _) => changes(match target {
            Target::Counter { .. } | Target::HoleCounter { .. } => Parts::COUNTERS,
            Target::Local(_) => Parts::LOCALS,
            Target::Direction => Parts::DIRECTION,
        }),
        Effect::SetZone(..) => changes(Parts::ZONES),
        Effect::Hold(..) => changes(Parts::LOCALS),
        Effect::Begin(_) => changes(Parts::STARTER | Parts::MOVER),
        Effect::End(ending) => triggers(match ending {
            Ending::Turn => Triggers::TURN_END,
            Ending::PlayAgain => Triggers::PLAY_AGAIN,
            Ending::Pass => Triggers::PASS,
            Ending::Round => Triggers::ROUND_END,
            Ending::Match(_) => Triggers::GAME_END,
        }),
        Effect::Judge(..) => triggers(Triggers::GAME_END),
        Effect::ChooseHole { .. } | Effect::ChooseWord(_) => triggers(Triggers::CHOICE),
        Effect::Lot { .. } => triggers(Triggers::LOT),
        Effect::Race { by_rules: true, .. } => {
            // Any rule for a sowing may act in it.
            let ruled = reads(TRACK) | changes(Parts::all()) | moves(Parts::SEEDS, Parts::SEEDS);
            ruled | triggers(Triggers::RACE | Triggers::LOT | Triggers::TRIAL)
        }
        Effect::Race { .. } => {
            // The track may pass through the stores.
            let stores = changes(Parts::STORES | Parts::TAKEN | Parts::IN_PLAY);
            let sown = moves(Parts::SEEDS, Parts::SEEDS) | stores | reads(TRACK);
            sown | triggers(Triggers::RACE | Triggers::LOT)
        }
        // It takes the holes in sowing order.
        Effect::ForEachHole { .. } => reads(Parts::DIRECTION),
        Effect::If { .. }
        | Effect::As { .. }
        | Effect::ForEachPlayer { .. }
        | Effect::Repeat { .. }
        | Effect::Ludeme { .. } => Footprint::default(),
    }
}

fn part_of(place: &Place) -> Parts {
    match place {
        Place::Holes(_) => Parts::SEEDS,
        Place::Store(_) => Parts::STORES,
        Place::Reserve(_) => Parts::RESERVES,
        Place::Hand => Parts::HAND,
    }
}

fn moves(draws: Parts, fills: Parts) -> Footprint {
    let mut changes = draws | fills;
    changes.set(Parts::IN_PLAY, changes.intersects(Parts::STORES | Parts::RESERVES));
    changes.set(Parts::TAKEN, changes.contains(Parts::STORES));
    changes
        .set(Parts::CAPTURER, fills.contains(Parts::STORES) && draws.intersects(Parts::SEEDS | Parts::HAND));
    Footprint { changes, draws, fills, ..Footprint::default() }
}

fn of_condition(condition: &Condition) -> Footprint {
    match condition {
        Condition::Endless => reads(Parts::ENDLESS),
        Condition::Falls(_) => reads(Parts::MADE | Parts::HAND | Parts::SEEDS),
        Condition::Leaves(_) => reads(Parts::IT | Parts::SEEDS | TRACK) | triggers(Triggers::TRIAL),
        Condition::Seen(view, _) => reads(read_by_view(view)),
        // It is the same throughout a sowing, and never holds where a player decides.
        Condition::Racing
        | Condition::Always(_)
        | Condition::Not(_)
        | Condition::All(_)
        | Condition::Any(_)
        | Condition::Compare(..)
        | Condition::Among(..)
        | Condition::Exists(_)
        | Condition::Within(..)
        | Condition::Same(..) => Footprint::default(),
    }
}

fn read_by_number(number: &Number) -> Parts {
    match number {
        Number::Gauge(gauge) => match gauge {
            Gauge::InPlay => Parts::IN_PLAY,
            Gauge::Hand => Parts::HAND,
            Gauge::Round => Parts::ROUND,
            Gauge::Turn => Parts::TURN,
            Gauge::Lap => Parts::LAP,
            Gauge::Lifted => Parts::LIFTED,
            Gauge::Found => Parts::FOUND,
            Gauge::Made => Parts::MADE,
            Gauge::Direction => Parts::DIRECTION,
        },
        Number::SeedsIn(_) => Parts::SEEDS,
        Number::Stones(_, place) => part_of(place),
        Number::Store(_) => Parts::STORES,
        Number::Reserve(_) => Parts::RESERVES,
        Number::Taken(_) => Parts::TAKEN,
        // Of several holes, it is the first in sowing order that counts.
        Number::Column(_) | Number::Row(_) => Parts::DIRECTION,
        Number::Counter { .. } | Number::HoleCounter { .. } => Parts::COUNTERS,
        Number::Local(_) => Parts::LOCALS,
        Number::Seen(view, _) => read_by_view(view),
        Number::Constant(_) | Number::HolesIn(_) | Number::Arithmetic(..) => Parts::empty(),
    }
}

fn of_holes(holes: &Holes) -> Footprint {
    let foreseen = reads(Parts::SEEDS | TRACK) | triggers(Triggers::SOW_LINE);
    reads(match holes {
        Holes::Moves => {
            return reads(Parts::SEEDS | Parts::OWNERS | Parts::CLOSED) | triggers(Triggers::LEGALITY);
        }
        Holes::Landing | Holes::LandingOf(_) => return foreseen | reads(Parts::IT),
        Holes::Reaching { .. } => return foreseen,
        Holes::Owned(_) => Parts::OWNERS,
        Holes::Claimed(_) => Parts::CLAIMS,
        Holes::Closed => Parts::CLOSED,
        Holes::Holding(_) => Parts::SEEDS,
        Holes::It => Parts::IT,
        Holes::Origin => Parts::ORIGIN,
        Holes::Played => Parts::PLAYED,
        Holes::Sown => Parts::SOWN,
        Holes::Zone(_) => Parts::ZONES,
        Holes::Local(_) => Parts::LOCALS,
        Holes::Along { .. } | Holes::Alternate { .. } => TRACK,
        Holes::Pick { end: End::First | End::Last, .. } => Parts::DIRECTION,
        Holes::Seen(view, _) => read_by_view(view),
        Holes::Pick { end: End::Leftmost | End::Rightmost, .. }
        | Holes::All
        | Holes::Listed(_)
        | Holes::Inner
        | Holes::Outer
        | Holes::Columns(_)
        | Holes::Rows(_)
        | Holes::Home(_)
        | Holes::Both(_)
        | Holes::Either(_)
        | Holes::Not(_)
        | Holes::Facing(_)
        | Holes::InLine(_)
        | Holes::Beside { .. }
        | Holes::Where { .. } => Parts::empty(),
    })
}

fn read_by_view(view: &View) -> Parts {
    match view {
        View::As(_) | View::Named { .. } => Parts::empty(),
        View::Going(_) => Parts::DIRECTION,
    }
}

fn read_by_who(who: Who) -> Parts {
    match who {
        Who::You | Who::Rival => Parts::empty(),
        Who::South | Who::North => Parts::SEATS,
        Who::Mover => Parts::MOVER,
        Who::Starter => Parts::STARTER,
        Who::Capturer => Parts::CAPTURER,
        Who::Owner => Parts::IT | Parts::OWNERS,
        Who::Claimant => Parts::IT | Parts::CLAIMS,
    }
}
