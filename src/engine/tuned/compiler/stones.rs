//! Code that asks about stones. Whatever moves one is left to plain play.

use cranelift_codegen::ir::types::I64;

use super::values::Value;
use super::{Compiler, View};
use crate::base::mask::NOWHERE;
use crate::engine::tuned::point::Point;
use crate::ir::{Place, Stones};

impl<'a> Compiler<'a> {
    /// How many such stones pass a test, which is given each one's place in the rules' list.
    fn count_stones(&self, stones: &Stones, view: View<'a>, test: impl Fn(usize) -> Value<'a>) -> Value<'a> {
        let alike = self.rules.start.stones.iter().enumerate().filter(|(_, stone)| stone.kind == stones.kind);
        alike.fold(self.int(0), |count, (index, _)| {
            let owner = || self.get(self.fields.stone(index)[1]);
            let is_theirs = stones.of.map(|who| owner().below(2) & owner().is(self.who(who, view)));
            count + is_theirs.map_or(test(index), |is_theirs| is_theirs & test(index)).to(I64)
        })
    }

    pub fn stones_in(&self, stones: &Stones, place: &Place, view: View<'a>) -> Value<'a> {
        let at = |index: usize| self.get(self.fields.stone(index)[0]);
        // Off the board come the hand, the stores and the reserves, counted down from no hole.
        let (first, who) = match place {
            Place::Holes(holes) => {
                let holes = self.set(holes, view);
                return self
                    .count_stones(stones, view, |it| holes.has(at(it)) & at(it).below(self.size as i64));
            }
            Place::Hand => return self.count_stones(stones, view, |it| at(it).is(i64::from(NOWHERE))),
            Place::Store(who) => (NOWHERE - 1, *who),
            Place::Reserve(who) => (NOWHERE - 3, *who),
        };
        self.of_player(who, view, self.int(0), |player| {
            self.count_stones(stones, view, |it| at(it).is(self.int(first) - player))
        })
    }

    pub fn falls(&self, stones: &Stones, view: View<'a>) -> Value<'a> {
        self.count_stones(stones, view, |it| self.get(self.fields.stone(it)[2]).any()).any()
    }

    /// Whether a stone lies in these holes, is in the hand or has just fallen, if the game has any.
    pub fn has_stones(&self, holes: Value<'a>) -> Option<Value<'a>> {
        let each = (0..self.rules.start.stones.len()).map(|index| {
            let [at, _, has_fallen] = self.fields.stone(index);
            let (at, has_fallen) = (self.get(at), self.get(has_fallen));
            holes.has(at) & at.below(self.size as i64) | at.is(i64::from(NOWHERE)) | has_fallen.any()
        });
        each.reduce(|a, b| a | b)
    }

    pub fn leave_if_stones_move(&self, here: Point) {
        self.leaves_for_stones(self.holes(0), &[], here);
    }

    /// Leaves if stones may go with the seeds from these places. Says whether it always does.
    pub fn leaves_for_stones(&self, holes: Value<'a>, others: &[Place], here: Point) -> bool {
        let Some(has_stones) = self.has_stones(holes) else { return false };
        let is_always = others.iter().any(|place| *place != Place::Hand);
        if is_always {
            self.leave(here)
        } else {
            self.leave_if(has_stones, here)
        }
        is_always
    }
}
