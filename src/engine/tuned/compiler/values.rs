//! Cranelift's builder, in a form that reads like Rust: values with operators, and `if` and `while`.
//!
//! A number, a hole or a player is 64 bits. A set of holes is 64 or 128, and a truth value is 8.

use std::cell::{RefCell, RefMut};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64, I128};
use cranelift_codegen::ir::{self, Block, InstBuilder, InstructionData, MemFlagsData, Type};
use cranelift_frontend::{FunctionBuilder, Variable};

/// The function that is being written.
pub struct Body<'a>(pub RefCell<Option<FunctionBuilder<'a>>>);

#[derive(Clone, Copy)]
pub struct Value<'a> {
    body: &'a Body<'a>,
    pub id: ir::Value,
}

/// A value that can be given anew.
#[derive(Clone, Copy)]
pub struct Var<'a>(&'a Body<'a>, Variable);

impl<'a> Var<'a> {
    pub fn get(self) -> Value<'a> {
        self.0.value(|b| b.use_var(self.1))
    }

    pub fn set(self, value: Value) {
        self.0.builder().def_var(self.1, value.id);
    }
}

impl<'a> Body<'a> {
    pub fn builder(&self) -> RefMut<'_, FunctionBuilder<'a>> {
        RefMut::map(self.0.borrow_mut(), |builder| builder.as_mut().expect("the function is not finished"))
    }

    pub fn value(&'a self, write: impl FnOnce(&mut FunctionBuilder) -> ir::Value) -> Value<'a> {
        Value { body: self, id: write(&mut self.builder()) }
    }

    pub fn int(&'a self, number: impl Into<i64>) -> Value<'a> {
        self.constant(I64, number.into().into())
    }

    pub fn truth(&'a self, holds: bool) -> Value<'a> {
        self.constant(I8, holds.into())
    }

    pub fn constant(&'a self, kind: Type, bits: i128) -> Value<'a> {
        self.value(|b| match kind {
            I128 => {
                let [low, high] = [bits, bits >> 64].map(|half| b.ins().iconst(I64, half as i64));
                b.ins().iconcat(low, high)
            }
            _ => b.ins().iconst(kind, (bits as u64 & u64::MAX >> (64 - kind.bits())) as i64),
        })
    }

    pub fn vector(&'a self, kind: Type, bytes: &[u8]) -> Value<'a> {
        self.value(|b| {
            let constant = b.func.dfg.constants.insert(bytes.into());
            b.ins().vconst(kind, constant)
        })
    }

    pub fn var(&'a self, first: Value) -> Var<'a> {
        let kind = first.kind();
        let var = Var(self, self.builder().declare_var(kind));
        var.set(first);
        var
    }

    pub fn block(&self) -> Block {
        self.builder().create_block()
    }

    /// A block that is seldom come to, and is kept out of the way.
    pub fn cold_block(&self) -> Block {
        let block = self.block();
        self.builder().set_cold_block(block);
        block
    }

    /// What is written next goes in this block.
    pub fn begin(&self, block: Block) {
        self.builder().switch_to_block(block);
    }

    /// Whether the block that is being written has ended.
    pub fn has_jumped(&self) -> bool {
        let b = self.builder();
        let last = b.current_block().and_then(|block| b.func.layout.last_inst(block));
        last.is_some_and(|last| b.func.dfg.insts[last].opcode().is_terminator())
    }

    /// Goes to a block, unless the code has gone elsewhere already.
    pub fn jump(&self, to: Block) {
        if !self.has_jumped() {
            self.builder().ins().jump(to, &[]);
        }
    }

    pub fn branch(&self, test: Value, yes: Block, no: Block) {
        self.builder().ins().brif(test.id, yes, &[], no, &[]);
    }

    pub fn jump_if(&self, test: Value, to: Block) {
        let rest = self.block();
        self.branch(test, to, rest);
        self.begin(rest);
    }

    pub fn when(&self, test: Value, then: impl FnOnce()) {
        self.when_in(self.block(), test, then);
    }

    /// The same, where the test seldom holds.
    pub fn seldom(&self, test: Value, then: impl FnOnce()) {
        self.when_in(self.cold_block(), test, then);
    }

    fn when_in(&self, inside: Block, test: Value, then: impl FnOnce()) {
        let rest = self.block();
        self.branch(test, inside, rest);
        self.begin(inside);
        then();
        self.jump(rest);
        self.begin(rest);
    }

    /// Does the steps, and again for as long as they give true.
    pub fn repeat(&self, steps: impl FnOnce() -> Value<'a>) {
        let top = self.block();
        self.jump(top);
        self.begin(top);
        self.jump_if(steps(), top);
    }

    /// Does the steps for each hole of a set, from the lowest.
    pub fn for_each(&'a self, holes: Value<'a>, steps: impl FnOnce(Value<'a>)) {
        self.when(holes.any(), || {
            let left = self.var(holes);
            self.repeat(|| {
                let holes = left.get();
                left.set(holes.without_lowest());
                steps(holes.lowest());
                left.get().any()
            });
        });
    }
}

/// A value, or a constant that takes the type of the value beside it.
pub trait Operand<'a> {
    fn beside(self, other: Value<'a>) -> Value<'a>;
}

impl<'a> Operand<'a> for Value<'a> {
    fn beside(self, _: Value<'a>) -> Value<'a> {
        self
    }
}

impl<'a> Operand<'a> for i64 {
    fn beside(self, other: Value<'a>) -> Value<'a> {
        let constant = other.body.constant(other.kind().lane_type(), self.into());
        if other.kind().is_vector() { constant.splat(other.kind()) } else { constant }
    }
}

macro_rules! binary {
    ($visibility:vis $name:ident, $operand:ty, $instruction:ident $(, $code:expr)?) => {
        $visibility fn $name(self, other: $operand) -> Value<'a> {
            let other = other.beside(self);
            self.body.value(|b| b.ins().$instruction($($code,)? self.id, other.id))
        }
    };
}

macro_rules! operators {
    ($($operator:ident $name:ident $instruction:ident),*) => {$(
        impl<'a, T: Operand<'a>> $operator<T> for Value<'a> {
            type Output = Value<'a>;
            binary!($name, T, $instruction);
        }
    )*};
}

operators!(Add add iadd, Sub sub isub, Mul mul imul, BitAnd bitand band, BitOr bitor bor, BitXor bitxor bxor);
operators!(Shl shl ishl, Shr shr ushr);

impl<'a> Not for Value<'a> {
    type Output = Value<'a>;

    fn not(self) -> Value<'a> {
        if self.kind() == I8 { self.is(0) } else { self.body.value(|b| b.ins().bnot(self.id)) }
    }
}

impl<'a> Value<'a> {
    binary!(pub is, impl Operand<'a>, icmp, IntCC::Equal);
    binary!(pub is_not, impl Operand<'a>, icmp, IntCC::NotEqual);
    binary!(pub below, impl Operand<'a>, icmp, IntCC::SignedLessThan);
    binary!(pub above, impl Operand<'a>, icmp, IntCC::SignedGreaterThan);
    binary!(pub at_least, impl Operand<'a>, icmp, IntCC::SignedGreaterThanOrEqual);
    binary!(pub at_most, impl Operand<'a>, icmp, IntCC::SignedLessThanOrEqual);
    binary!(pub unsigned_at_most, impl Operand<'a>, icmp, IntCC::UnsignedLessThanOrEqual);
    binary!(pub min, impl Operand<'a>, smin);
    binary!(pub max, impl Operand<'a>, smax);
    binary!(pub unsigned_min, impl Operand<'a>, umin);
    binary!(pub over, impl Operand<'a>, sdiv);
    binary!(pub unsigned_over, impl Operand<'a>, udiv);

    pub fn kind(self) -> Type {
        self.body.builder().func.dfg.value_type(self.id)
    }

    /// Its number, if that is known now.
    pub fn known(self) -> Option<i64> {
        let b = self.body.builder();
        match b.func.dfg.insts[b.func.dfg.value_def(self.id).inst()?] {
            InstructionData::UnaryImm { imm, .. } => Some(imm.bits()),
            _ => None,
        }
    }

    pub fn clamp(self, low: impl Into<i64>, high: impl Into<i64>) -> Value<'a> {
        self.max(low.into()).min(high.into())
    }

    /// `yes` if this holds and `no` if not, with no branch.
    pub fn then(self, yes: Value<'a>, no: impl Operand<'a>) -> Value<'a> {
        let no = no.beside(yes);
        self.body.value(|b| b.ins().select(self.id, yes.id, no.id))
    }

    /// The same number in more bits or fewer.
    pub fn to(self, kind: Type) -> Value<'a> {
        match self.kind().bits().cmp(&kind.bits()) {
            std::cmp::Ordering::Less => self.body.value(|b| b.ins().uextend(kind, self.id)),
            std::cmp::Ordering::Equal => self,
            std::cmp::Ordering::Greater => self.body.value(|b| b.ins().ireduce(kind, self.id)),
        }
    }

    /// The same bits in other lanes.
    pub fn cast(self, kind: Type) -> Value<'a> {
        let flags = MemFlagsData::new().with_endianness(ir::Endianness::Little);
        if self.kind() == kind { self } else { self.body.value(|b| b.ins().bitcast(kind, flags, self.id)) }
    }

    /// A vector with this in every lane.
    pub fn splat(self, kind: Type) -> Value<'a> {
        let lane = self.to(kind.lane_type());
        self.body.value(|b| b.ins().splat(kind, lane.id))
    }

    pub fn any(self) -> Value<'a> {
        self.is_not(0)
    }

    pub fn none(self) -> Value<'a> {
        self.is(0)
    }

    pub fn has(self, hole: Value<'a>) -> Value<'a> {
        (self >> hole & 1).any()
    }

    pub fn count(self) -> Value<'a> {
        self.body.value(|b| b.ins().popcnt(self.id)).to(I64)
    }

    /// Of a set that is not empty.
    pub fn lowest(self) -> Value<'a> {
        self.body.value(|b| b.ins().ctz(self.id)).to(I64)
    }

    pub fn without_lowest(self) -> Value<'a> {
        self & (self - 1)
    }
}
