//! Code that begins the function: it checks the position, and goes to the point that it is to play on from.

use cranelift_codegen::ir::types::I32;
use cranelift_frontend::Switch;

use super::Compiler;
use super::fields::Field;
use super::values::Value;
use crate::engine::tuned::point::Point;
use crate::ir::{Event, Parts};

impl<'a> Compiler<'a> {
    pub fn write_entry(&self, point: Value<'a>) {
        let (fields, blocks) = (self.fields, &self.blocks);
        // A position may have been set up with what these rules never bring about.
        let unusual = [
            (!self.closes, fields.closed),
            (!self.has_reserves, fields.reserves),
            (!self.footprint.changes(Parts::CLAIMS), fields.claimed),
            (!self.footprint.changes(Parts::CLAIMS), fields.claimed.nth(1_u8)),
        ];
        let unusual = unusual.into_iter().filter(|(is_unusual, _)| *is_unusual);
        let turned = self.view().direction.known().map(|direction| self.fetch(fields.direction) ^ direction);
        let unusual = unusual.map(|(_, field)| self.get(field)).chain(turned).map(|it| it.to(self.set_kind));
        if let Some(unusual) = unusual.reduce(|a, b| a | b) {
            self.seldom(unusual.any(), || self.jump(blocks.exit));
        }
        let fetch = |wanted: &dyn Fn(Field) -> bool| {
            self.copies.iter().for_each(|&(field, copy)| {
                copy.set(if wanted(field) { self.fetch(field) } else { self.int(0) })
            });
        };
        let number = (point & ((1 << Point::HOLE_SHIFT) - 1)).to(I32);
        self.when(number.is(i64::from(Point::CHOSEN.0)), || {
            // A lap sets the others before any rule can ask.
            let needed = [fields.actor, fields.hand, fields.direction].map(|field| field.region);
            fetch(&|field| self.rules.has(Event::Lift) || needed.contains(&field.region));
            self.sow_chosen();
        });
        fetch(&|_| true);
        self.count_held();
        let (mut entries, [lap, turn_end, turn_start]) = (Switch::new(), [(); 3].map(|()| self.block()));
        let flow = [
            (Point::LAP, lap),
            (Point::CARRY, blocks.carry_on),
            (Point::TURN_END, turn_end),
            (Point::TURN_START, turn_start),
        ];
        let rules = self.entries().into_iter().map(|at| (at, self.block())).collect::<Vec<_>>();
        flow.into_iter()
            .chain(rules.iter().map(|&(at, entry)| (Point::rules(at), entry)))
            .for_each(|(point, block)| entries.set_entry(point.0.into(), block));
        entries.emit(&mut self.builder(), number.id, blocks.exit);
        for (at, entry) in rules {
            self.begin(entry);
            if self.mover_acts_at(self.program.lines[at as usize].event) {
                // Only a position that was set up by hand can have it otherwise.
                self.jump_if(self.get(fields.actor).is_not(self.get(fields.mover)), blocks.exit);
            }
            self.jump(blocks.ops[at as usize]);
        }
        self.begin(lap);
        self.lift(self.hole.get());
        for (entry, block) in [(turn_end, blocks.turn_end), (turn_start, blocks.turn_start)] {
            self.begin(entry);
            self.put(fields.actor, self.get(fields.mover));
            self.jump(block);
        }
    }
}
