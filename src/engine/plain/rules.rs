//! Runs an event's rules, op by op.

use super::compiled::Compiled;
use super::env::Env;
use super::play::{Next, Play};
use super::program::{Address, Line, Op};
use super::race::Finish;
use crate::base::event::EventKind;
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::seeds::Seeds;
use crate::engine::position::{Awaiting, Position};
use crate::ir::Hole;

/// In the local of a `for each player`, says that the second player's turn in the loop has begun.
pub const SECOND: i32 = 2;

impl<S: Seeds> Play<'_, S> {
    pub fn run(&mut self, mut at: Address) -> Next {
        let lines = &self.compiled.program.lines;
        if let Some(entries) = self.context.entries.get_mut(at as usize) {
            *entries += 1;
        }
        loop {
            let Line { op, event, site } = &lines[at as usize];
            at = match op {
                Op::Rule(when, end) => {
                    self.position.frame.actor = self.position.mover;
                    if when.holds(&self.env()) {
                        self.position.frame.site = *site;
                        if let Some(fired) = self.context.fired.get_mut(usize::from(*site)) {
                            *fired = true;
                        }
                        at + 1
                    } else {
                        *end
                    }
                }
                Op::Done => return self.after(*event),
                Op::Unless(test, end) => {
                    if test.holds(&self.env()) {
                        at + 1
                    } else {
                        *end
                    }
                }
                Op::Jump(to) => *to,
                Op::Take { holes, most, by } => {
                    self.spend(1);
                    self.take(holes.of(&self.env()), *most, *by, *site);
                    at + 1
                }
                Op::Act(action) => {
                    self.act(action, *event, *site);
                    at + 1
                }
                Op::Sow { portion, start } => return self.sow(portion, start.as_ref(), *site),
                Op::End(ending) => return self.stop(*event, *ending, *site),
                Op::Judge(verdict, test) => {
                    let on = ByPlayer::from_fn(|you| test.holds(&Env { you, ..self.env() }));
                    if on.0 != [false; 2] {
                        return self.judge(*verdict, on, *site);
                    }
                    at + 1
                }
                Op::Race { .. } => match self.run_race(at) {
                    Ok(next) if self.steps_left.get() >= 0 => next,
                    other => return other.err().unwrap_or(Next::Wait),
                },
                _ => match self.run_block_op(at) {
                    Some(next) if self.steps_left.get() >= 0 => next,
                    _ => return Next::Wait,
                },
            };
        }
    }

    /// Runs an op of a block, and gives the next op, unless someone must decide first.
    fn run_block_op(&mut self, at: Address) -> Option<Address> {
        let Line { op, site, .. } = &self.compiled.program.lines[at as usize];
        let (actor, it) = (self.position.frame.actor, self.position.turn.it);
        match *op {
            Op::As { who, local, end } => {
                let Some(player) = self.env().who(who) else { return Some(end) };
                *self.local(local) = actor as i32;
                self.position.frame.actor = player;
            }
            Op::RestoreActor { local } => {
                self.position.frame.actor = Player::BOTH[*self.local(local) as usize & 1]
            }
            Op::FirstPlayer { local } => *self.local(local) = 0,
            Op::NextPlayer { local, top } => {
                self.position.frame.actor = actor.rival();
                if std::mem::replace(self.local(local), SECOND) != SECOND {
                    self.spend(1);
                    return Some(top);
                }
            }
            Op::ForHoles { ref holes, local, set } => {
                self.position.frame.sets[usize::from(set)] = holes.of(&self.env());
                *self.local(local) = it.into();
            }
            Op::NextHole { set, end } => {
                let Some(hole) = self.env().first(self.position.frame.sets[usize::from(set)]) else {
                    return Some(end);
                };
                self.position.frame.sets[usize::from(set)] &= !S::Mask::bit(hole);
                self.position.turn.it = hole;
                self.spend(1);
            }
            Op::RestoreIt { local } => self.position.turn.it = *self.local(local) as Hole,
            Op::Times { ref times, local } => *self.local(local) = times.of(&self.env()),
            Op::Again { ref test, local, end } => {
                if *self.local(local) <= 0 || !test.holds(&self.env()) {
                    return Some(end);
                }
                *self.local(local) -= 1;
                self.spend(1);
            }
            Op::ChooseHole { ref holes, local, end } => {
                let holes = holes.of(&self.env());
                *self.local(local) = it.into();
                return if holes.any() { self.ask(at, Awaiting::Hole, holes) } else { Some(end) };
            }
            Op::ChooseWord { ref words, end } => {
                let open = (0..).zip(words).filter(|(_, word)| word.when.holds(&self.env()));
                let open = S::Mask::of(open.map(|(index, _)| index));
                return if open.any() { self.ask(at, Awaiting::Word, open) } else { Some(end) };
            }
            Op::Lot { local } => {
                *self.local(local) = actor as i32;
                return self.ask(at, Awaiting::Lot, Mask::of([0, 1]));
            }
            Op::Ludeme { ref name, ref about } => {
                self.report(*site, |_| EventKind::Ludeme {
                    player: actor,
                    name: name.clone(),
                    about: about.clone(),
                });
            }
            // A ludeme that did nothing is not worth telling.
            Op::LudemeEnd => {
                if let Some(events) = &mut self.context.events {
                    events.pop_if(|event| matches!(event.kind, EventKind::Ludeme { .. }));
                }
            }
            _ => unreachable!("`run` has the other ops"),
        }
        Some(at + 1)
    }

    /// Gives the next op, or else what is due instead.
    #[cold]
    fn run_race(&mut self, at: Address) -> Result<Address, Next> {
        let Line { op: Op::Race { ref from, by_rules, local, end }, site, .. } =
            self.compiled.program.lines[at as usize]
        else {
            return Ok(at + 1);
        };
        let (actor, it) = (self.position.frame.actor, self.position.turn.it);
        let Some(Finish { winner, ends, then }) = self.race(from, by_rules, site) else { return Ok(end) };
        then.map_or(Ok(()), Err)?;
        let kept = [actor as i32, it.into(), ends.0[0].into(), ends.0[1].into()];
        self.position.frame.numbers[usize::from(local)..][..4].copy_from_slice(&kept);
        let Some(winner) = winner else {
            return self.ask(at, Awaiting::Lot, Mask::of([0, 1])).ok_or(Next::Wait);
        };
        (self.position.frame.actor, self.position.turn.it) = (winner, ends[winner]);
        Ok(at + 1)
    }

    fn local(&mut self, local: u8) -> &mut i32 {
        &mut self.position.frame.numbers[usize::from(local)]
    }

    /// A choice of one is no decision, and happens by itself. Nor does a racer stop to decide.
    fn ask(&mut self, at: Address, awaiting: Awaiting, legal: S::Mask) -> Option<Address> {
        (self.position.frame.at, self.position.awaiting, self.position.legal) = (at, awaiting, legal);
        let answer = match awaiting {
            _ if !self.position.turn.is_racing => legal.is_single().then(|| legal.lowest()),
            Awaiting::Hole => self.env().first(legal),
            Awaiting::Lot => Some(self.position.frame.actor as u8),
            _ => Some(legal.lowest()),
        };
        answer.map(|answer| self.take_answer(answer, true))
    }

    /// Puts the question that a position was laid out at.
    pub fn ask_again(&mut self) -> Next {
        let at = self.position.frame.at;
        if let Op::Race { .. } = self.compiled.program.lines[at as usize].op {
            self.ask(at, Awaiting::Lot, Mask::of([0, 1]));
            return Next::Wait;
        }
        Next::Rules(at)
    }

    pub fn answer(&mut self, choice: u8) -> Next {
        Next::Rules(self.take_answer(choice, false))
    }

    fn take_answer(&mut self, choice: u8, forced: bool) -> Address {
        let site = self.compiled.program.lines[self.position.frame.at as usize].site;
        self.report(site, |play| match play.position.awaiting {
            Awaiting::Lot => EventKind::Lot { player: Player::BOTH[usize::from(choice)] },
            _ => EventKind::Chose {
                player: play.position.frame.actor,
                choice: play.compiled.move_name(play.position, choice),
                forced,
            },
        });
        self.compiled.take_answer(self.position, choice)
    }
}

impl<S: Seeds> Compiled<S> {
    /// Answers the question that a rule has put, and gives the op that follows.
    pub(in crate::engine) fn take_answer(&self, position: &mut Position<S>, choice: u8) -> Address {
        let Position { frame, turn, .. } = position;
        match self.program.lines[frame.at as usize].op {
            Op::ChooseWord { ref words, .. } => return words[usize::from(choice)].steps,
            Op::Lot { .. } => frame.actor = Player::BOTH[usize::from(choice)],
            Op::Race { local, .. } => {
                frame.actor = Player::BOTH[usize::from(choice)];
                turn.it = frame.numbers[usize::from(local + 2 + choice)] as Hole;
            }
            _ => turn.it = choice,
        }
        frame.at + 1
    }
}
