//! Which positions a table may leave out: North's, if they are South's turned round, and those with
//! seeds in closed holes.

use super::scope::{self, Scope};
use crate::base::player::Player;
use crate::engine::{Engine, Mask, Position, Seeds};
use crate::ir::{
    Condition, Direction, Effect, Event, Gauge, Hole, HoleSet, Holes, Node, Number, Parts, Place, Portion,
    Rule, Stop, Triggers,
};

/// Whether the board and its owners look the same from both sides, and no rule names a side.
pub fn looks_symmetric<S: Seeds>(engine: &Engine<S>, scope: &Scope, template: &Position<S>) -> bool {
    let board = &engine.rules.board;
    let turn = |hole| board.grid.seen_by(hole, Player::North);
    let turned = |set: HoleSet| HoleSet::of(set.each().map(turn));
    let mut track = board.tracks[Player::South].clone();
    for stop in &mut track {
        if let Stop::Hole(hole) = stop {
            *hole = turn(*hole);
        }
    }
    let is_same_loop = (0..track.len()).any(|_| {
        track.rotate_left(1);
        track == board.tracks[Player::North]
    });
    let pairs = [engine.geometry.homes.0, template.owned.0.map(Mask::to_set), [template.closed.to_set(); 2]];
    is_same_loop
        && !scope.reads.contains(Parts::SEATS)
        && !scope.reads.contains(Parts::STARTER)
        && pairs.iter().all(|&[south, north]| turned(south) == north)
}

/// Whether the engine tells the sides apart all the same, by its sowing order or its check for endless sowing.
pub fn hides_asymmetry<S: Seeds>(engine: &Engine<S>) -> bool {
    let (rules, geometry) = (&engine.rules, &engine.geometry);
    // Holes off the track come last in the sowing order, and South's first for both players.
    let orders_differ = Direction::BOTH.into_iter().any(|direction| {
        let turned = geometry.order(Player::South, direction).iter();
        let turned = turned.map(|&hole| geometry.grid.seen_by(hole, Player::North));
        !turned.eq(geometry.order(Player::North, direction).iter().copied())
    });
    let mut nodes =
        rules.nodes_outside_rules().into_iter().chain(scope::in_round(rules).flat_map(Rule::nodes));
    if orders_differ && nodes.any(asks_order) {
        return true;
    }

    // With a loop for each player, the ruling on endless sowing watches the seeds in South's. That is
    // the same as to watch North's only while no seeds go anywhere else.
    let is_on_track = |hole: Hole| rules.board.tracks.0.iter().any(|track| track.contains(&Stop::Hole(hole)));
    let has_holes_off_track = !geometry.grid.holes().all(is_on_track);
    let leaves_loops = |node: Node| {
        let fills = node.own_footprint().fills;
        let is_relay = matches!(node, Node::Effect(Effect::Sow { portion, start: None }) if portion.is_it());
        fills.contains(Parts::HAND) || has_holes_off_track && fills.contains(Parts::SEEDS) && !is_relay
    };
    let can_sow_on =
        |rule: &&Rule| !matches!(rule.event, Event::TurnEnd | Event::Repetition | Event::RoundEnd);
    engine.has_private_loops()
        && scope::in_round(rules).filter(can_sow_on).flat_map(Rule::nodes).any(leaves_loops)
}

/// Whether this goes by the sowing order of some holes.
fn asks_order(node: Node) -> bool {
    match node {
        Node::Effect(Effect::Move { to: Place::Holes(holes), .. }) => !holes.is_single(),
        Node::Number(Number::Column(holes) | Number::Row(holes)) => !holes.is_single(),
        Node::Effect(Effect::Sow { portion, start }) => {
            !matches!(&portion.from[..], [Place::Holes(holes)] if holes.is_single())
                || !start.iter().all(Holes::is_single)
        }
        // These only follow the track, or ask which way it goes.
        Node::Holes(
            Holes::Along { .. }
            | Holes::Landing
            | Holes::LandingOf(_)
            | Holes::Reaching { .. }
            | Holes::Seen(..),
        )
        | Node::Condition(Condition::Leaves(_) | Condition::Seen(..))
        | Node::Number(Number::Gauge(Gauge::Direction) | Number::Seen(..)) => false,
        _ => {
            node.own_footprint().reads(Parts::DIRECTION) || node.own_footprint().fills.contains(Parts::SEEDS)
        }
    }
}

/// Whether closed holes have seeds, or may get some in this round.
pub fn may_fill_closed<S: Seeds>(engine: &Engine<S>, template: &Position<S>) -> bool {
    // Sowing skips closed holes. But seeds left in the hand at the end of a turn fall in "it", which may be one.
    let stops = scope::PLAYS_ON | Triggers::ROUND_END | Triggers::GAME_END;
    let is_open = |place: &Place| {
        matches!(
            place,
            Place::Hand | Place::Holes(Holes::It | Holes::Origin | Holes::Played | Holes::Along { .. })
        )
    };
    let points_at_closed = |node: Node| match node {
        Node::Effect(Effect::ForEachHole { .. }) => node.footprint().triggers(stops),
        Node::Effect(Effect::Sow { portion: Portion { from, .. }, .. }) => !from.iter().all(is_open),
        _ => node.own_footprint().changes(Parts::IT),
    };
    (template.holes.occupied() & template.closed).any()
        || scope::in_round(&engine.rules).flat_map(Rule::nodes).any(points_at_closed)
}
