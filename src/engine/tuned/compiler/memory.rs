//! Every read and write that machine code makes: of the move's fields, and of tables that are worked out here.
//!
//! A hole is always below 256, and a table by hole has room for that many rows. A player or a direction is 0 or 1.

use std::collections::HashMap;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AliasRegionData, InstBuilder, MemFlagsData, Type};

use super::fields::{Field, Holder};
use super::values::{Operand, Value};
use super::{Compiler, View};
use crate::base::player::Player;
use crate::ir::{Direction, Hole, HoleSet, Parts};

/// All the tables, end to end, and where each begins.
#[derive(Default)]
pub struct Tables {
    pub bytes: Vec<u8>,
    /// How far a look-up by any hole could reach. The bytes are padded to this length.
    pub reach: usize,
    known: HashMap<Vec<u8>, usize>,
}

/// The start of a table, or of one of its rows.
#[derive(Clone, Copy)]
pub struct Row<'a>(Value<'a>, usize);

impl<'a> Row<'a> {
    pub fn after(self, bytes: Value<'a>) -> Row<'a> {
        Row(self.0 + bytes, self.1)
    }
}

fn integer(bytes: usize) -> Type {
    Type::int_with_byte_size(bytes as u16).expect("every field is a whole integer")
}

impl<'a> Compiler<'a> {
    fn address(&self, field: Field) -> (Value<'a>, MemFlagsData) {
        let address = match field.holder {
            Holder::Position => self.position,
            Holder::Context => self.context,
        };
        let region = AliasRegionData { user_id: field.region, description: "field".into() };
        let region = self.builder().func.dfg.alias_regions.insert(region);
        (address, MemFlagsData::new().with_notrap().with_alias_region(Some(region)))
    }

    /// Reads so many bytes from a field's start, as they are.
    pub fn load(&self, kind: Type, field: Field) -> Value<'a> {
        let (address, flags) = self.address(field);
        self.value(|b| b.ins().load(kind, flags, address.id, field.offset as i32))
    }

    pub fn store(&self, value: Value<'a>, field: Field, past: Option<Value<'a>>) {
        let (address, flags) = self.address(field);
        let address = past.map_or(address, |past| address + past);
        self.builder().ins().store(flags, value.id, address.id, field.offset as i32);
    }

    /// Reads a whole number, as a value of 64 bits unless it has more.
    fn load_number(
        &self,
        address: Value<'a>,
        flags: MemFlagsData,
        offset: usize,
        (bytes, is_signed): (usize, bool),
    ) -> Value<'a> {
        let (at, offset) = (address.id, offset as i32);
        self.value(|b| match (bytes, is_signed) {
            (1, _) => b.ins().uload8(I64, flags, at, offset),
            (2, false) => b.ins().uload16(I64, flags, at, offset),
            (2, true) => b.ins().sload16(I64, flags, at, offset),
            (4, false) => b.ins().uload32(flags, at, offset),
            (4, true) => b.ins().sload32(flags, at, offset),
            _ => b.ins().load(integer(bytes), flags, at, offset),
        })
    }

    pub fn get(&self, field: Field) -> Value<'a> {
        match self.copies.iter().find(|(copied, _)| copied.region == field.region) {
            Some((_, copy)) => copy.get(),
            None => self.fetch(field),
        }
    }

    /// The same, but never from a copy.
    pub fn fetch(&self, field: Field) -> Value<'a> {
        let (address, flags) = self.address(field);
        self.load_number(address, flags, field.offset, (field.bytes, field.is_signed))
    }

    pub fn put(&self, field: Field, value: impl Operand<'a>) {
        let value = value.beside(self.position);
        self.store(value.to(integer(field.bytes)), field, None);
        if let Some((_, copy)) = self.copies.iter().find(|(copied, _)| copied.region == field.region) {
            copy.set(value.to(I64));
        }
    }

    /// Writes down something about the turn, if any rule ever asks about it.
    pub fn note(&self, parts: Parts, field: Field, value: impl FnOnce() -> Value<'a>) {
        if self.reads.intersects(parts) {
            self.put(field, value());
        }
    }

    pub fn add_to(&self, field: Field, more: Value<'a>) {
        let kind = integer(field.bytes);
        self.store(self.load(kind, field) + more.to(kind), field, None);
    }

    /// An entry in an array, such as one player's. The index must be within it.
    pub fn get_for(&self, field: Field, index: Value<'a>) -> Value<'a> {
        let (address, flags) = self.address(field);
        self.load_number(
            address + index * field.bytes as i64,
            flags,
            field.offset,
            (field.bytes, field.is_signed),
        )
    }

    pub fn put_for(&self, field: Field, player: Value<'a>, value: Value<'a>) {
        self.store(value.to(integer(field.bytes)), field, Some(player * field.bytes as i64));
    }

    /// A field that is a set of holes.
    pub fn get_set(&self, field: Field) -> Value<'a> {
        self.get(field).to(self.set_kind)
    }

    /// Copies a field of any size.
    pub fn copy(&self, from: Field, to: Field) {
        let size = 1 << to.bytes.trailing_zeros().min(3);
        for at in (0..to.bytes).step_by(size) {
            self.put(to.part(at, size), self.fetch(from.part(at, size)));
        }
    }

    /// Lays a table out for each player and direction that the view may have, and gives the view's.
    pub fn table(&self, view: View<'a>, lay_out: impl Fn(Player, Direction) -> Vec<u8>) -> Row<'a> {
        let direction = view.direction.known().map(|known| Direction::BOTH[known as usize]);
        let ways = Player::BOTH.map(|you| match direction {
            Some(direction) => vec![lay_out(you, direction)],
            None => Direction::BOTH.map(|direction| lay_out(you, direction)).to_vec(),
        });
        let directions = if ways.iter().all(|way| way[0] == way[way.len() - 1]) { 1 } else { 2 };
        let players = if ways[0] == ways[1] { 1 } else { 2 };
        let (size, mut address) = (ways[0][0].len(), self.tables_start);
        if directions == 2 {
            address = address + view.direction * size as i64;
        }
        if players == 2 {
            address = address + view.you * (directions * size) as i64;
        }
        let bytes = Vec::from_iter(ways[..players].iter().map(|way| way[..directions].concat())).concat();
        let Tables { bytes: all, known, .. } = &mut *self.tables.borrow_mut();
        let start = known.entry(bytes).or_insert_with_key(|bytes| {
            all.resize(all.len().next_multiple_of(16), 0);
            all.extend(bytes);
            all.len() - bytes.len()
        });
        Row(address, *start)
    }

    /// A stop's row, in a table with so many bytes for each.
    pub fn row_of(&self, table: Row<'a>, stop: Value<'a>, bytes: usize) -> Row<'a> {
        let tables = &mut *self.tables.borrow_mut();
        tables.reach = tables.reach.max(tables.bytes.len() + 256 * bytes);
        table.after(stop * bytes as i64)
    }

    /// Reads a whole number of so many bytes, from so far into a row.
    fn read(&self, row: Row<'a>, offset: usize, bytes: usize) -> Value<'a> {
        let flags = MemFlagsData::new().with_notrap().with_readonly().with_can_move();
        self.load_number(row.0, flags, row.1 + offset, (bytes, false))
    }

    pub fn read_byte(&self, row: Row<'a>, offset: usize) -> Value<'a> {
        self.read(row, offset, 1)
    }

    pub fn read_set(&self, row: Row<'a>) -> Value<'a> {
        self.read(row, 0, self.set_bytes).to(self.set_kind)
    }

    /// The bytes of some sets, as a table has them.
    pub fn packed(&self, sets: impl IntoIterator<Item = HoleSet>) -> Vec<u8> {
        let mut bytes = Vec::new();
        sets.into_iter().for_each(|set| bytes.extend(&set.to_le_bytes()[..self.set_bytes]));
        bytes
    }

    /// Looks a set up by a number below 256.
    pub fn set_by(
        &self,
        index: Value<'a>,
        view: View<'a>,
        sets: impl Fn(Player, Direction) -> Vec<HoleSet>,
    ) -> Value<'a> {
        let rows = |you, direction| sets(you, direction).into_iter().chain(std::iter::repeat(0)).take(256);
        let table = self.table(view, |you, direction| self.packed(rows(you, direction)));
        self.read_set(table.after(index * self.set_bytes as i64))
    }

    /// Looks a byte up in the same way. Past the end of the list it is `rest`.
    pub fn byte_by(
        &self,
        index: Value<'a>,
        view: View<'a>,
        rest: Hole,
        bytes: impl Fn(Player, Direction) -> Vec<u8>,
    ) -> Value<'a> {
        let rows = |you, direction| bytes(you, direction).into_iter().chain(std::iter::repeat(rest));
        self.read_byte(
            self.table(view, |you, direction| rows(you, direction).take(256).collect()).after(index),
            0,
        )
    }
}
