//! A position's moves: which of them settle the question at once, and in what order to search the rest.

use std::cmp::Reverse;

use super::{Decider, Frame, Key, Player, Position, Search, Seeds, Stop, decided, lead};
use crate::engine::{Engine, Mask};
use crate::search::solver::sign;
use crate::search::solver::tables::Table;

/// In ordering moves: what counts for a seed gained, for another move in a row, and against each reply
/// that the rival is left with. Few replies make a small proof.
const SEED: i32 = 20;
const AGAIN: i32 = 60;
const REPLY: i32 = 10;
/// What counts for each hole further along the mover's way, if the move earns another and if not.
/// Such a move does not spoil those behind it.
const ALONG: [i32; 2] = [3, 20];
/// Above this [size](Search::size), it pays to look up all of a position's children before searching any.
const LARGE_SIZE: i32 = 40;

/// Each hole's place in each player's sowing order.
pub fn along<S: Seeds>(engine: &Engine<S>) -> [[u8; 128]; 2] {
    Player::BOTH.map(|player| {
        let (order, mut along) = (engine.geometry.order(player, engine.rules.sowing.direction), [0; 128]);
        order.iter().zip(0..).for_each(|(&hole, place)| along[usize::from(hole)] = place);
        along
    })
}

/// A move that has yet to be searched.
#[derive(Clone, Copy)]
pub struct Child {
    /// If it has been worked out.
    pub key: Option<Key>,
    /// What the move itself gains for South.
    pub gain: i32,
    pub priority: i32,
    /// Its place in [`Search::positions`].
    pub at: usize,
    pub choice: u8,
    pub was_put_off: bool,
}

/// A move that leads into the tables.
#[derive(Clone, Copy)]
pub struct Exit<'a> {
    table: &'a Table,
    cell: u32,
    gain: i32,
    mover: Player,
    choice: u8,
}

impl<S: Seeds> Search<'_, S> {
    /// Lists the children that need a search, in order. Gives a move that suffices without one, if any does.
    #[inline]
    pub(super) fn expand(
        &mut self,
        frame: &mut Frame,
        at: usize,
        player: Player,
        hint: Option<u8>,
    ) -> Result<Option<u8>, Stop> {
        let (shared, assumption, goal, first) = (self.shared, self.query.assumption, frame.goal, frame.first);
        let (before, mut legal) = (shared.scope.score(&self.positions[at]), self.positions[at].legal);
        self.exits.clear();
        // Before any move is searched, each has its chance to settle the matter at once.
        while legal.any() {
            let choice =
                if self.starts_high[player as usize] { legal.to_set().ilog2() as u8 } else { legal.lowest() };
            legal &= !S::Mask::bit(choice);
            self.play(at, choice)?;
            let position = &self.positions[self.used];
            let (gain, rest) = (shared.scope.score(position) - before, shared.scope.rest(position));
            let value = match position.outcome() {
                Some(_) => Some(shared.assume(rest, assumption)),
                None => decided(rest, goal - gain),
            };
            if let Some(value) = value {
                if frame.suffices(gain + value) {
                    return Ok(Some(choice));
                }
            } else if let Some((table, cell)) = shared.tables_for(position).and_then(|all| all.find(position))
            {
                table.prefetch(cell);
                self.exits.push(Exit { table, cell, gain, mover: position.mover, choice });
            } else {
                let priority = self.priority(frame, position, player, choice);
                let at = self.used;
                self.children.push(Child { key: None, gain, priority, at, choice, was_put_off: false });
                self.used += 1;
            }
        }
        for &Exit { table, cell, gain, mover, choice } in &self.exits {
            if frame.suffices(gain + shared.assume(table.get(cell).seen_by(mover), assumption)) {
                return Ok(Some(choice));
            }
        }

        if self.size(frame.seeds, goal) > LARGE_SIZE
            && let Some(choice) = self.drop_known(frame)
        {
            return Ok(Some(choice));
        }
        let rank = |child: &Child| match Some(child.choice) == hint {
            true => i32::MAX,
            false => child.priority << 8 | i32::from(child.choice),
        };
        self.children[first..].sort_unstable_by_key(|child| Reverse(rank(child)));
        Ok(None)
    }

    /// Puts the position after a move in the first place that is not in use.
    #[inline(always)]
    fn play(&mut self, at: usize, choice: u8) -> Result<(), Stop> {
        let (shared, next) = (self.shared, self.used);
        if next == self.positions.len() {
            self.positions.push(Position::bare());
        }
        let (earlier, later) = self.positions.split_at_mut(next);
        later[0] = earlier[at];
        shared.engine.play_from(&earlier[at], &mut later[0], choice, &mut self.context);
        shared.history.apply_repetition(shared.engine, &mut self.positions[next], &mut self.context);
        self.nodes += 1;
        if self.context.extra_work > 0 {
            shared.counter.add_long_move(&mut self.context, &self.positions[at], Some(choice));
            self.report()?;
        }
        Ok(())
    }

    /// Takes out the children that the transposition table answers for. Gives one that suffices, if any does.
    fn drop_known(&mut self, frame: &mut Frame) -> Option<u8> {
        // All are sent for first, so that the waits overlap.
        for place in frame.first..self.children.len() {
            let Child { gain, at, .. } = self.children[place];
            let key = self.key(at, self.path.len() + 1, frame.goal - gain);
            self.children[place].key = key.inspect(|&key| self.shared.transpositions.prefetch(key));
        }
        for place in (frame.first..self.children.len()).rev() {
            let Child { key, gain, choice, .. } = self.children[place];
            if let Some(value) =
                key.and_then(|key| decided(self.shared.transpositions.get(key)?.bounds, frame.goal - gain))
            {
                if frame.suffices(gain + value) {
                    return Some(choice);
                }
                self.children.swap_remove(place);
            }
        }
        None
    }

    /// How early to try a move, by the position that it leads to.
    #[inline]
    fn priority(&self, frame: &Frame, position: &Position<S>, player: Player, choice: u8) -> i32 {
        let again = position.decider() == Some(Decider::Player(player));
        let along = i32::from(self.along[player as usize][usize::from(choice) % 128]);
        SEED * sign(player) * (lead(position) - frame.lead)
            + ALONG[usize::from(again)] * along
            + if again { AGAIN } else { -REPLY * position.legal.count() as i32 }
    }
}
