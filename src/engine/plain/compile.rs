//! Compiles the IR: its rules to a [`Program`], and that and its other lines to the [`Compiled`] rules.

use super::compiled::{Compiled, Legality};
use super::expressions::{Builder, Within};
use super::irreversible::irreversible_homes;
use super::program::{Action, Address, Form, Line, Op, Program, Word, taken};
use super::program::{Portion, Target};
use crate::base::event::Mark;
use crate::base::mask::Mask;
use crate::base::player::{ByPlayer, Player};
use crate::engine::position::SiteId;
use crate::engine::position::identity::Marks;
use crate::engine::position::seeds::Seeds;
use crate::ir::thresholds::last_early;
use crate::ir::{self, Condition, Effect, Event, Force, Gauge, Holes, Lasts, Parts, Site, Step, Stop, Who};

impl<S: Seeds> Compiled<S> {
    pub fn new(builder: Builder, files: Vec<String>) -> Self {
        let Builder { rules, geometry, .. } = builder;
        let (in_legality, in_skipping) = (
            Builder { within: Within::Legality, ..builder },
            Builder { within: Within::Skipping, ..builder },
        );
        let is_given = |line: &&ir::Legality| {
            line.force == Force::Play
                && line.holes == Holes::Owned(Who::You)
                && line.when == Condition::Always(true)
        };
        let legality = rules.legality.iter().skip_while(is_given).map(|line| Legality {
            force: line.force,
            holes: in_legality.set(&line.holes),
            when: in_legality.test(&line.when),
        });
        let loops: ByPlayer<S::Mask> =
            ByPlayer::from_fn(|player| Mask::of(rules.board.tracks[player].iter().filter_map(Stop::hole)));
        let footprint = rules.footprint();
        let in_round = rules.footprint_at(|event| !event.is_interval());
        let in_turns = rules
            .footprint_at(|event| !event.is_interval() && !matches!(event, Event::Stuck | Event::Repetition));
        let has_reserves = rules.has_reserves();
        let has_stones = !rules.start.stones.is_empty();
        let has_memory = !rules.counters.is_empty() || !rules.zones.is_empty() || has_stones;
        let mut lasts = rules
            .counters
            .iter()
            .map(|counter| counter.lasts)
            .chain(rules.zones.iter().map(|zone| zone.lasts));
        let has_turn_memory = lasts.any(|lasts| lasts == Lasts::Turn) || has_stones;
        Compiled {
            files,
            footprint,
            questions: rules.questions(),
            all: Mask::from_set(geometry.all()),
            legality: legality.collect(),
            skipping: rules.sowing.skipping.as_ref().map(|holes| in_skipping.set(holes)),
            dropping: rules.sowing.dropping.as_ref().map(|seeds| in_skipping.amount(seeds)),
            program: Program::new(builder),
            south_loop: (!(loops.0[0] & loops.0[1]).any()).then_some(loops[Player::South]),
            has_memory,
            marks: Marks::new(rules),
            marks_can_change: has_memory || has_reserves || in_round.changes(Parts::CLAIMS | Parts::OWNERS),
            has_captures: rules.board.sows_stores()
                || in_turns.fills.contains(Parts::STORES)
                || in_turns.changes(Parts::CLAIMS),
            has_turn_memory,
            last_early_turn: last_early(rules, Gauge::Turn),
            irreversible_homes: irreversible_homes(builder).map(|homes| homes.map(Mask::from_set)),
            reads_lap: footprint.reads(Parts::LAP),
            has_reserves,
            rules: rules.clone(),
            geometry: geometry.clone(),
        }
    }
}

impl<F: Form> Program<F> {
    pub fn new(builder: Builder) -> Self {
        let program = Program {
            lines: Vec::new(),
            sites: Vec::new(),
            questions: Vec::new(),
            entries: [None; Event::ALL.len()],
        };
        let mut writer = Writer { builder, program, event: Event::RoundStart, site: 0 };
        for event in Event::ALL.into_iter().filter(|&event| event != Event::AnySeed) {
            writer.event = event;
            for rule in builder.rules.at(event) {
                let here = writer.here();
                writer.program.entries[event as usize].get_or_insert(here);
                writer.cite(&rule.site);
                writer.block(
                    |writer| writer.steps(&rule.steps),
                    |end| Op::Rule(F::test(builder, &rule.when), end),
                );
            }
            writer.push(Op::Done);
        }
        let mut program = writer.program;
        let asks = |op: &Op<F>| {
            matches!(op, Op::ChooseHole { .. } | Op::ChooseWord { .. } | Op::Lot { .. } | Op::Race { .. })
        };
        program.questions =
            (0..).zip(&program.lines).filter(|(_, line)| asks(&line.op)).map(|(at, _)| at).collect();
        program
    }
}

struct Writer<'a, F: Form> {
    builder: Builder<'a>,
    program: Program<F>,
    event: Event,
    site: SiteId,
}

impl<F: Form> Writer<'_, F> {
    fn here(&self) -> Address {
        self.program.lines.len() as Address
    }

    fn cite(&mut self, site: &Site) {
        let sites = &mut self.program.sites;
        let same = |other: &Site| {
            other.is_on_line_of(site) && (&other.name, &other.question) == (&site.name, &site.question)
        };
        self.site = sites.iter().rposition(same).unwrap_or_else(|| {
            sites.push(site.clone());
            sites.len() - 1
        }) as SiteId;
    }

    fn push(&mut self, op: Op<F>) -> Address {
        self.program.lines.push(Line { op, event: self.event, site: self.site });
        self.here() - 1
    }

    /// Writes `body` after a first op that needs to know where the body ends.
    fn block(&mut self, body: impl FnOnce(&mut Self), first: impl FnOnce(Address) -> Op<F>) {
        let at = self.push(Op::Done);
        body(self);
        self.program.lines[at as usize].op = first(self.here());
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.cite(&step.site);
            self.effect(&step.effect);
        }
    }

    fn steps_then(&mut self, steps: &[Step], last: Op<F>) {
        self.steps(steps);
        self.push(last);
    }

    fn effect(&mut self, effect: &Effect) {
        let build = self.builder;
        let assign = |target, value, adds| Action::Assign {
            target: self.target(target),
            value: F::amount(build, value),
            adds,
        };
        let op = match effect {
            _ if let Some((holes, most, by)) = taken(effect) => {
                Op::Take { holes: F::holes(build, holes), most, by }
            }
            Effect::Move { portion, to } => {
                Op::Act(Action::Move { portion: self.portion(portion), to: F::place(build, to) })
            }
            Effect::MoveStone { stones, from, to } => Op::Act(Action::MoveStone {
                stones: stones.clone(),
                from: F::place(build, from),
                to: F::place(build, to),
            }),
            Effect::Fill { holes, each, from, way, start } => Op::Act(Action::Fill {
                holes: F::holes(build, holes),
                each: F::amount(build, each),
                from: F::place(build, from),
                way: way.as_ref().map(|way| F::amount(build, way)),
                start: start.as_ref().map(|start| F::holes(build, start)),
            }),
            Effect::Sow { portion, start } => Op::Sow {
                portion: self.portion(portion),
                start: start.as_ref().map(|start| F::holes(build, start)),
            },
            Effect::Claim(holes) => Op::Act(Action::Mark(Mark::Claimed, F::holes(build, holes))),
            Effect::Unclaim(holes) => Op::Act(Action::Mark(Mark::Unclaimed, F::holes(build, holes))),
            Effect::Annex(holes) => Op::Act(Action::Mark(Mark::Annexed, F::holes(build, holes))),
            Effect::Close(holes) => Op::Act(Action::Mark(Mark::Closed, F::holes(build, holes))),
            Effect::Set(target, value) => Op::Act(assign(target, value, false)),
            Effect::Add(target, value) => Op::Act(assign(target, value, true)),
            Effect::SetZone(zone, holes) => Op::Act(Action::SetZone(*zone, F::holes(build, holes))),
            Effect::Hold(local, holes) => Op::Act(Action::Hold(*local, F::holes(build, holes))),
            Effect::Begin(who) => Op::Act(Action::Begin(*who)),
            Effect::End(ending) => Op::End(*ending),
            Effect::Judge(verdict, test) => Op::Judge(*verdict, F::test(build, test)),
            Effect::If { .. }
            | Effect::As { .. }
            | Effect::ForEachPlayer { .. }
            | Effect::ForEachHole { .. }
            | Effect::Repeat { .. }
            | Effect::ChooseHole { .. }
            | Effect::ChooseWord(_)
            | Effect::Lot { .. }
            | Effect::Race { .. }
            | Effect::Ludeme { .. } => return self.compound(effect),
        };
        self.push(op);
    }

    /// Writes an effect that has steps inside it.
    fn compound(&mut self, effect: &Effect) {
        let build = self.builder;
        match *effect {
            Effect::If { ref test, ref then, ref otherwise } => {
                let at = self.push(Op::Done);
                self.steps(then);
                let end = self.here() + Address::from(!otherwise.is_empty());
                self.program.lines[at as usize].op = Op::Unless(F::test(build, test), end);
                if !otherwise.is_empty() {
                    self.block(|writer| writer.steps(otherwise), Op::Jump);
                }
            }
            Effect::As { who, local, ref steps } => {
                self.block(
                    |writer| writer.steps_then(steps, Op::RestoreActor { local }),
                    |end| Op::As { who, local, end },
                );
            }
            Effect::ForEachPlayer { local, ref steps } => {
                let top = self.push(Op::FirstPlayer { local }) + 1;
                self.steps_then(steps, Op::NextPlayer { local, top });
            }
            Effect::ForEachHole { ref holes, local, set, ref steps } => {
                let top = self.push(Op::ForHoles { holes: F::holes(build, holes), local, set }) + 1;
                self.block(|writer| writer.steps_then(steps, Op::Jump(top)), |end| Op::NextHole { set, end });
                self.push(Op::RestoreIt { local });
            }
            Effect::Repeat { ref times, ref test, local, ref steps } => {
                let top = self.push(Op::Times { times: F::amount(build, times), local }) + 1;
                let again = |end| Op::Again { test: F::test(build, test), local, end };
                self.block(|writer| writer.steps_then(steps, Op::Jump(top)), again);
            }
            Effect::ChooseHole { ref holes, local, ref steps } => {
                let choose = |end| Op::ChooseHole { holes: F::holes(build, holes), local, end };
                self.block(|writer| writer.steps_then(steps, Op::RestoreIt { local }), choose);
            }
            Effect::ChooseWord(ref alternatives) => {
                let at = self.push(Op::Done);
                let (mut words, mut exits) = (Vec::new(), Vec::new());
                for alternative in alternatives {
                    words.push(Word {
                        word: alternative.word.clone(),
                        when: F::test(build, &alternative.when),
                        steps: self.here(),
                    });
                    self.steps(&alternative.steps);
                    exits.push(self.push(Op::Done));
                }
                let end = self.here();
                exits.into_iter().for_each(|exit| self.program.lines[exit as usize].op = Op::Jump(end));
                self.program.lines[at as usize].op = Op::ChooseWord { words, end };
            }
            Effect::Lot { local, ref steps } => {
                self.push(Op::Lot { local });
                self.steps_then(steps, Op::RestoreActor { local });
            }
            Effect::Race { ref from, by_rules, local, ref steps } => {
                let body = |writer: &mut Self| {
                    writer.steps_then(steps, Op::RestoreActor { local });
                    writer.push(Op::RestoreIt { local: local + 1 });
                };
                self.block(body, |end| Op::Race { from: F::holes(build, from), by_rules, local, end });
            }
            Effect::Ludeme { ref name, about: Some(ref about), ref steps } => {
                self.push(Op::Ludeme { name: name.0.clone(), about: about.0.clone() });
                self.steps_then(steps, Op::LudemeEnd);
            }
            Effect::Ludeme { about: None, ref steps, .. } => self.steps(steps),
            _ => unreachable!("`effect` has the others"),
        }
    }
}

impl<F: Form> Writer<'_, F> {
    fn portion(&self, portion: &ir::Portion) -> Portion<F> {
        let (mut holes, mut others) = (Vec::new(), Vec::new());
        for place in &portion.from {
            match place {
                ir::Place::Holes(some) => holes.push(some.clone()),
                other => others.push(F::place(self.builder, other)),
            }
        }
        Portion {
            each: portion.each.as_ref().map(|each| F::amount(self.builder, each)),
            holes: F::holes(self.builder, &Holes::either(holes)),
            others,
        }
    }

    fn target(&self, target: &ir::Target) -> Target<F> {
        match *target {
            ir::Target::Counter { index, of } => Target::Counter { index, of },
            ir::Target::HoleCounter { index, ref of } => {
                Target::HoleCounter { index, of: F::holes(self.builder, of) }
            }
            ir::Target::Local(local) => Target::Local(local),
            ir::Target::Direction => Target::Direction,
        }
    }
}
