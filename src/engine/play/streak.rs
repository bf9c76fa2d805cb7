//! Random play. While turns are ordinary, what each player's moves depend on is looked up only once.

use std::hint::select_unpredictable;

use super::Table;
use super::laps::Lane;
use super::turn::{Halt, Sowing};
use crate::dice::Dice;
use crate::engine::machine::Machine;
use crate::engine::mask::Mask;
use crate::engine::position::{Awaiting, Position};
use crate::engine::seeds::Seeds;
use crate::engine::tuned::{
    AllFeatures, Ceiling, Features, Freshness, Needs, Outlook, PlainRelays, SingleLaps, Tuned,
};
use crate::ir::Hole;
use crate::player::{ByPlayer, Player};

impl<S: Seeds> Machine<S> {
    /// Plays one random move or more, just as [`Machine::play`] would with the same dice.
    /// It stops with the first that needs the rules, as any does that ends a round, or with the game's `last` move.
    #[inline]
    pub fn play_at_random(
        &self,
        position: &mut Position<S>,
        table: &mut Table<S>,
        dice: &mut Dice,
        last: u64,
    ) {
        let is_settled = position.freshness == ByPlayer([Freshness::FRESH; 2])
            && matches!(position.awaiting, Awaiting::Sowing)
            && position.turn.number >= self.last_unsettled_turn
            && position.turn.direction == self.rules.sowing.direction
            && position.turn.stores_before == position.stores
            && position.outlooks.0.iter().all(Outlook::is_settled);
        let streak = match &self.tuned {
            Ok(tuned) if is_settled && !table.plain => match tuned.needs {
                Needs::SingleLaps => self.streak::<SingleLaps>(tuned, position, table, dice, last),
                Needs::PlainRelays => self.streak::<PlainRelays>(tuned, position, table, dice, last),
                Needs::AllFeatures => self.streak::<AllFeatures>(tuned, position, table, dice, last),
            },
            _ => None,
        };
        if streak.is_none() {
            self.play(position, dice.pick(position.legal), table);
        }
    }

    /// Plays nothing if there was no room for a track.
    #[inline(never)]
    fn streak<F: Features>(
        &self,
        tuned: &Tuned<S>,
        position: &mut Position<S>,
        table: &mut Table<S>,
        dice: &mut Dice,
        last: u64,
    ) -> Option<()> {
        let lane = |player: Player| Lane::new(self, tuned, position, player);
        let lanes = ByPlayer([lane(Player::South)?, lane(Player::North)?]);
        // So that every game's turns can be put to the same tests.
        let ceiling = if tuned.calm.minds_turn { Ceiling::at(position.stores) } else { position.ceiling };
        let sides = if tuned.calm.minds_sides { position.owned.0 } else { [self.all; 2] };
        let standing = position.outlook().standing().filter(|_| !table.forgets);
        let most = last.min(table.max_moves).saturating_sub(position.moves + 1);

        let (mut holes, mut takings, mut past) = (position.holes, position.takings(), position.past);
        let (mut lane, mut legal) = (&lanes[position.mover], position.legal);
        let (mut moves, mut passes, mut laps) = (0, 0, 0);
        let end = loop {
            let hole = if S::HOLES <= 16 { dice.pick_low(legal.to_set() as u16) } else { dice.pick(legal) };
            let mut sowing = Sowing::new(holes, takings, hole);
            let halt = sowing.sow::<F>(lane);
            let Halt::TurnEnd { again } = halt else { break End::Unusual(hole, sowing, halt) };
            let occupied = sowing.holes.occupied();
            let is_ordinary = ceiling.allows(sowing.takings.stores())
                & (occupied & sides[0]).any()
                & (occupied & sides[1]).any();
            if !is_ordinary || moves >= most {
                break End::Unusual(hole, sowing, halt);
            }
            let mut next = &lanes[select_unpredictable(again, lane.mover, lane.mover.rival())];
            let mut offered = next.outlook.playable(&sowing.holes);
            if tuned.stuck_passes {
                let (rival, is_stuck) = (&lanes[next.mover.rival()], !offered.any());
                (next, offered) = select_unpredictable(
                    is_stuck,
                    (rival, rival.outlook.playable(&sowing.holes)),
                    (next, offered),
                );
                passes += u64::from(is_stuck & offered.any());
            }
            if !offered.any() {
                break End::Unusual(hole, sowing, halt);
            }
            (holes, takings, lane, legal) = (sowing.holes, sowing.takings, next, offered);
            (moves, laps) = (moves + 1, laps + u64::from(sowing.laps));
            if let Some(standing) = standing {
                let rest = super::rest(takings.stores(), lane.mover, standing);
                let times = table.history.record(&mut past, &holes, rest);
                if times >= self.rules.repetitions.into() {
                    break End::Repeated(times);
                }
            }
        };

        (position.mover, position.holes, position.legal, position.past) = (lane.mover, holes, legal, past);
        position.set_takings(takings);
        position.count_turns((moves + passes).try_into().unwrap_or(u32::MAX));
        position.moves += moves;
        table.laps += laps;
        match end {
            End::Repeated(times) => self.advance(position, table, move |play| play.repeated(times)),
            End::Unusual(hole, sowing, halt) => {
                position.moves += 1;
                self.hand_over(tuned, position, hole, sowing, halt, table);
            }
        }
        Some(())
    }
}

/// Why a streak ended.
enum End<'a, S: Seeds> {
    /// This move has yet to be made.
    Unusual(Hole, Sowing<S>, Halt<'a, S>),
    Repeated(u16),
}
