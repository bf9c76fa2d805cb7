//! Code for the program's ops, a block for each.

use std::collections::BTreeSet;

use cranelift_codegen::ir::types::I64;

use super::flow::Awaited;
use super::numbers::may_be_nobody;
use super::values::Value;
use super::{Compiler, Source, View};
use crate::engine::plain::program::{Action, Address, Line, Op};
use crate::engine::plain::rules::SECOND;
use crate::engine::tuned::point::Point;
use crate::ir::Event;

impl<'a> Compiler<'a> {
    /// The ops that plain play may hand over at: the first of an event that it begins, and those after answers.
    pub fn entries(&self) -> BTreeSet<Address> {
        let has_stones = !self.rules.start.stones.is_empty();
        let is_begun = |&event: &Event| {
            event.is_interval()
                || event == Event::RoundStart
                || has_stones && (event.is_sowing() || event == Event::TurnStart)
        };
        let events = Event::ALL.into_iter().filter(is_begun).filter_map(|event| self.program.entry(event));
        let answers =
            self.program.questions.iter().flat_map(|&at| match &self.program.lines[at as usize].op {
                Op::ChooseWord { words, .. } => words.iter().map(|word| word.steps).collect(),
                _ => vec![at + 1],
            });
        events.chain(answers).collect()
    }

    /// Whether "you" is the mover throughout an event's rules.
    pub fn mover_acts_at(&self, event: Event) -> bool {
        let changes_actor = |op: &Op<Source>| matches!(op, Op::RestoreActor { .. } | Op::NextPlayer { .. });
        !event.is_interval()
            && event != Event::RoundStart
            && !self.program.lines.iter().any(|line| line.event == event && changes_actor(&line.op))
    }

    pub fn write_rules(&self) {
        let lines = &self.program.lines;
        for ((at, &block), Line { op, event, .. }) in (0..).zip(&self.blocks.ops).zip(lines) {
            self.begin(block);
            self.mover_acts.set(self.mover_acts_at(*event));
            self.held_in.set(event.is_drop().then(|| self.get(self.fields.it).id));
            self.write_op(at);
            let may_change_held = match op {
                Op::Act(action) => matches!(action, Action::Move { .. } | Action::Fill { .. }),
                _ => matches!(
                    op,
                    Op::Take { .. } | Op::NextHole { .. } | Op::RestoreIt { .. } | Op::ChooseHole { .. }
                ),
            };
            if event.is_drop() && may_change_held && !self.has_jumped() {
                self.count_held();
            }
            self.jump(*self.blocks.ops.get(at as usize + 1).unwrap_or(&self.blocks.exit));
        }
    }

    /// Unless the code jumps elsewhere, it goes on to the next op.
    fn write_op(&self, at: Address) {
        let Line { ref op, event, site } = self.program.lines[at as usize];
        let (fields, view, here) = (self.fields, self.view(), Point::rules(at));
        let block = |at: Address| self.blocks.ops[at as usize];
        let number = |local: u8| fields.numbers.nth(local);
        match *op {
            Op::Rule(ref when, end) => {
                let fired = self.block();
                self.restore_mover();
                self.decide(when, self.view(), fired, block(end));
                self.begin(fired);
                self.put(fields.site, i64::from(site));
            }
            Op::Done => self.after(event, at),
            Op::Unless(ref test, end) => self.decide(test, view, block(at + 1), block(end)),
            Op::Jump(to) => self.jump(block(to)),
            Op::Take { ref holes, most, by } => self.take(holes, most, by, here),
            Op::Act(ref action) => self.act(action, here),
            Op::Sow { ref portion, ref start } => self.sow(portion, start.as_ref(), here),
            Op::End(ending) => self.stop(event, ending, at),
            Op::Judge(_, ref test) => {
                let [south, north] = [0, 1].map(|you| self.test(test, View { you: self.int(you), ..view }));
                self.leave_if(south | north, here);
            }
            Op::As { who, local, end } => {
                let player = self.who(who, view);
                if may_be_nobody(who) {
                    self.jump_if(player.at_least(2), block(end));
                }
                self.put(number(local), view.you);
                self.put(fields.actor, player & 1);
            }
            Op::RestoreActor { local } => self.put(fields.actor, self.get(number(local)) & 1),
            Op::FirstPlayer { local } => self.put(number(local), 0),
            Op::NextPlayer { local, top } => {
                self.put(fields.actor, view.you ^ 1);
                self.when(self.get(number(local)).is_not(i64::from(SECOND)), || {
                    self.put(number(local), i64::from(SECOND));
                    self.go_round();
                    self.jump(block(top));
                });
            }
            Op::ForHoles { ref holes, local, set } => {
                self.put(fields.sets.nth(set), self.set(holes, view));
                self.put(number(local), view.it);
            }
            Op::NextHole { set, end } => {
                let holes = self.get_set(fields.sets.nth(set));
                self.jump_if(holes.none(), block(end));
                let hole = self.first_of(holes, false, view);
                self.put(fields.sets.nth(set), holes & !self.bit(hole));
                self.put(fields.it, hole);
                self.go_round();
            }
            Op::RestoreIt { local } => self.put(fields.it, self.get(number(local)) & 255),
            Op::Times { ref times, local } => self.put(number(local), self.number(times, view)),
            Op::Again { ref test, local, end } => {
                let (left, again) = (self.get(number(local)), self.block());
                self.jump_if(left.at_most(0), block(end));
                self.decide(test, view, again, block(end));
                self.begin(again);
                self.put(number(local), left - 1);
                self.go_round();
            }
            Op::ChooseHole { ref holes, local, end } => {
                let holes = self.set(holes, view);
                self.put(number(local), view.it);
                self.jump_if(holes.none(), block(end));
                self.when(holes.without_lowest().any(), || self.put_question(at, Awaited::Hole, holes));
                self.put(fields.it, holes.lowest());
            }
            Op::ChooseWord { ref words, end } => {
                let open =
                    words.iter().zip(0..).map(|(word, index)| self.test(&word.when, view).to(I64) << index);
                let open = open.fold(self.int(0), |open, word| open | word);
                self.when(open.without_lowest().any(), || self.put_question(at, Awaited::Word, open));
                words
                    .iter()
                    .zip(0..)
                    .for_each(|(word, index)| self.jump_if(open.is(1 << index), block(word.steps)));
                self.jump(block(end));
            }
            Op::Lot { local } => {
                self.put(number(local), view.you);
                self.put_question(at, Awaited::Lot, self.int(0b11));
            }
            Op::Race { .. } => self.leave(here),
            Op::Ludeme { .. } | Op::LudemeEnd => {}
        }
    }

    /// Takes the step for one more time round a loop.
    fn go_round(&self) {
        self.spend(self.int(1));
        self.leave_if_run_away();
    }

    fn put_question(&self, at: Address, awaited: Awaited, legal: Value<'a>) {
        self.put(self.fields.asked_at, i64::from(at));
        self.put(self.fields.awaiting, awaited as i64);
        self.put(self.fields.legal, legal);
        self.leave(Point::WAIT);
    }
}
