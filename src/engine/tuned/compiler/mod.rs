//! Compiles the rules to one function, in Cranelift's IR.
//!
//! The function begins at a [`Point`] of a move and plays on until someone must decide, or it comes to what it
//! leaves to plain play. It must do exactly what plain play does, and take the same steps.

mod actions;
mod board;
mod conditions;
mod entry;
mod fields;
mod flow;
mod memory;
mod numbers;
mod rules;
mod sets;
mod sowing;
mod stones;
mod track;
mod values;
mod whole_board;

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use cranelift_codegen::ir::types::{I8X16, I16X8, I64, I128};
use cranelift_codegen::ir::{AbiParam, Block, Function, InstBuilder, Signature, Type, Value as ValueId};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use self::fields::Field;
pub use self::fields::Fields;
use self::memory::Tables;
use self::values::{Body, Value, Var};
use super::point::Point;
use super::run::EXPRESSION_STEPS;
use crate::engine::plain::expressions::{Builder, Within};
use crate::engine::plain::program::{Form, Program};
use crate::ir::{
    Condition, Effect, Event, Footprint, Geometry, HoleSet, Holes, Node, Number, Parts, Place, Rules,
    Triggers,
};

/// Longer code would take seconds to compile. The longest game of the library has about a tenth of this.
const MOST_INSTRUCTIONS: usize = 100_000;
/// A board of up to so many vectors is kept in registers too.
const COPIED_VECTORS: usize = 4;

/// An expression that the code leaves to a closure.
pub enum Expression {
    Holes(Holes),
    Condition(Condition),
}

/// What the function needs beside it.
pub struct Output {
    pub tables: Vec<u8>,
    pub expressions: Vec<(Expression, Within)>,
}

/// Leaves a program's expressions as the IR has them.
struct Source;

impl Form for Source {
    type Set = Holes;
    type Amount = Number;
    type Test = Condition;
    type Place = Place;

    fn holes(_: Builder, holes: &Holes) -> Holes {
        holes.clone()
    }

    fn amount(_: Builder, number: &Number) -> Number {
        number.clone()
    }

    fn test(_: Builder, condition: &Condition) -> Condition {
        condition.clone()
    }

    fn place(_: Builder, place: &Place) -> Place {
        place.clone()
    }
}

/// What an expression is asked about, like plain play's `Env`.
#[derive(Clone, Copy)]
struct View<'a> {
    you: Value<'a>,
    it: Value<'a>,
    /// Unless it is the turn's own.
    origin: Option<Value<'a>>,
    direction: Value<'a>,
    moves: Value<'a>,
    within: Within,
}

/// Where the parts of a turn begin. `lap` lifts the hole in `Compiler::hole`, and `carry` drops from it.
struct Blocks {
    lap: Block,
    carry: Block,
    /// The same as `carry`, after rules that may have changed the hand.
    carry_on: Block,
    turn_end: Block,
    turn_start: Block,
    offer: Block,
    /// Returns the point in `Compiler::point`.
    exit: Block,
    ops: Vec<Block>,
}

/// The files beside this one each add the methods for one part of the rules.
struct Compiler<'a> {
    body: &'a Body<'a>,
    rules: &'a Rules,
    geometry: &'a Geometry,
    program: &'a Program<Source>,
    fields: &'a Fields,
    footprint: Footprint,
    /// What is read by the rules, or to run them.
    reads: Parts,
    /// What these rules ever do. The function refuses a position that has what they cannot bring about.
    closes: bool,
    has_reserves: bool,
    /// Whether a turn can have more than one lap.
    relays: bool,
    /// The board's holes.
    size: usize,
    /// A set has two bits to spare: one for the store, and the last for no hole.
    set_kind: Type,
    /// Of a set in a table.
    set_bytes: usize,
    lanes_kind: Type,
    runner: Value<'a>,
    position: Value<'a>,
    context: Value<'a>,
    tables_start: Value<'a>,
    /// The busiest fields are kept in registers as well as in memory.
    copies: Vec<(Field, Var<'a>)>,
    board_copy: Vec<Var<'a>>,
    steps_left: Var<'a>,
    hole: Var<'a>,
    point: Var<'a>,
    /// The seeds in "it", kept only while the rules for a drop run, and in the hole that a lap is to lift.
    held: Var<'a>,
    /// In the op that is being written: the hole that `held` is of, if any, and whether "you" is the mover.
    held_in: Cell<Option<ValueId>>,
    mover_acts: Cell<bool>,
    blocks: Blocks,
    tables: RefCell<Tables>,
    expressions: RefCell<Vec<(Expression, Within)>>,
}

impl<'a> Deref for Compiler<'a> {
    type Target = &'a Body<'a>;

    fn deref(&self) -> &&'a Body<'a> {
        &self.body
    }
}

/// Writes `fn(runner, position, context, tables, start) -> stop`. `None` if it would be too long.
pub fn compile(
    builder: Builder,
    fields: &Fields,
    function: &mut Function,
    target: TargetFrontendConfig,
) -> Option<Output> {
    let (Builder { rules, geometry, .. }, program) = (builder, Program::new(builder));
    function.signature.params = vec![AbiParam::new(I64); 5];
    function.signature.returns = vec![AbiParam::new(I64)];
    let mut scratch = FunctionBuilderContext::new();
    let body = &Body(RefCell::new(Some(FunctionBuilder::new(function, &mut scratch))));
    let first = body.block();
    body.builder().append_block_params_for_function_params(first);
    body.begin(first);
    let [runner, position, context, tables_start, start] =
        [0, 1, 2, 3, 4].map(|i| body.value(|b| b.block_params(first)[i]));
    let point = start & i64::from(u32::MAX);

    let (footprint, size) = (rules.footprint(), geometry.grid.size());
    let is_rare = |event: Event| event.is_interval() || event == Event::RoundStart;
    let ops =
        program.lines.iter().map(|line| if is_rare(line.event) { body.cold_block() } else { body.block() });
    let [lap, carry, carry_on, turn_end, turn_start, offer, exit] = [(); 7].map(|()| body.block());
    let played = if rules.has(Event::Lift) { Parts::PLAYED } else { Parts::empty() };
    let mut compiler = Compiler {
        body,
        rules,
        geometry,
        program: &program,
        fields,
        footprint,
        reads: footprint.reads | played,
        closes: rules.nodes().iter().any(|node| matches!(node, Node::Effect(Effect::Close(_)))),
        has_reserves: rules.has_reserves(),
        relays: rules.footprint_at(|event| event > Event::Lift).triggers(Triggers::LAP),
        size,
        set_kind: if size + 2 <= 64 { I64 } else { I128 },
        set_bytes: if size + 2 <= 64 { (size + 1).next_multiple_of(32) / 8 } else { 16 },
        lanes_kind: if fields.lane == 1 { I8X16 } else { I16X8 },
        runner,
        position,
        context,
        tables_start,
        copies: Vec::new(),
        board_copy: Vec::new(),
        steps_left: body.var(body.value(|b| b.ins().sshr_imm_u(start.id, 32))),
        hole: body.var(point >> i64::from(Point::HOLE_SHIFT)),
        point: body.var(point),
        held: body.var(point),
        held_in: Cell::new(None),
        mover_acts: Cell::new(true),
        blocks: Blocks { lap, carry, carry_on, turn_end, turn_start, offer, exit, ops: ops.collect() },
        tables: RefCell::default(),
        expressions: RefCell::default(),
    };
    let copied = [fields.actor, fields.it, fields.hand, fields.made, fields.found, fields.direction];
    compiler.copies = copied.map(|field| (field, body.var(point))).to_vec();
    if compiler.vectors().len() <= COPIED_VECTORS {
        compiler.board_copy = compiler.board().0.into_iter().map(|vector| body.var(vector)).collect();
    }
    compiler.write_entry(point);
    compiler.write_sowing();
    compiler.write_turns();
    compiler.write_rules();
    body.begin(exit);
    let stop = compiler.steps_left.get() << 32 | compiler.point.get();
    body.builder().ins().return_(&[stop.id]);

    let is_too_long = compiler.is_too_long();
    let mut builder = body.0.take().filter(|_| !is_too_long)?;
    builder.seal_all_blocks();
    builder.finalize(target);
    let Tables { bytes: mut tables, reach, .. } = compiler.tables.take();
    tables.resize(tables.len().max(reach), 0);
    Some(Output { tables, expressions: compiler.expressions.take() })
}

impl<'a> Compiler<'a> {
    fn is_too_long(&self) -> bool {
        self.builder().func.dfg.num_insts() > MOST_INSTRUCTIONS
    }

    /// Returns, for plain play to go on from a point.
    fn leave(&self, point: Point) {
        self.point.set(self.int(point.0));
        self.jump(self.blocks.exit);
    }

    fn leave_if(&self, test: Value<'a>, point: Point) {
        self.seldom(test, || self.leave(point));
    }

    fn spend(&self, steps: Value<'a>) {
        self.steps_left.set(self.steps_left.get() - steps);
    }

    /// Every loop must come past this.
    fn leave_if_run_away(&self) {
        self.leave_if(self.steps_left.get().below(0), Point::SPENT);
    }

    /// Charges an expression. It may be charged more than plain play would, but never less.
    fn charge(&self, steps: Value<'a>) {
        let spent = self.get(self.fields.expression_steps) + steps;
        self.put(self.fields.expression_steps, spent);
        self.leave_if(spent.above(i64::from(EXPRESSION_STEPS)), Point::SPENT);
    }

    fn view(&self) -> View<'a> {
        let direction = match self.footprint.changes(Parts::DIRECTION) {
            true => self.get(self.fields.direction),
            false => self.int(self.rules.sowing.direction as u8),
        };
        let [you, it] = [self.fields.actor, self.fields.it].map(|it| self.get(it));
        View { you, it, origin: None, direction, moves: self.holes(0), within: Within::Rule }
    }

    fn origin(&self, view: View<'a>) -> Value<'a> {
        view.origin.unwrap_or_else(|| self.get(self.fields.origin))
    }

    fn mover(&self) -> Value<'a> {
        self.get(if self.mover_acts.get() { self.fields.actor } else { self.fields.mover })
    }

    /// Makes "you" the mover again.
    fn restore_mover(&self) {
        if !self.mover_acts.get() {
            self.put(self.fields.actor, self.mover());
        }
    }

    fn plain(&self, view: View) -> Builder<'a> {
        Builder { rules: self.rules, geometry: self.geometry, within: view.within }
    }

    fn holes(&self, holes: HoleSet) -> Value<'a> {
        self.constant(self.set_kind, holes as i128)
    }

    fn all(&self) -> Value<'a> {
        self.holes(self.geometry.all())
    }

    /// Has plain play work an expression out, and gives where the answer is.
    fn ask(&self, expression: Expression, view: View<'a>) -> Field {
        let index = self.expressions.borrow().len() as i64;
        self.expressions.borrow_mut().push((expression, view.within));
        self.put(self.fields.passed, view.moves);
        let view = view.you | view.it << 8 | self.origin(view) << 16 | view.direction << 24;
        let arguments = [self.runner, self.position, self.context, self.int(index), view].map(|it| it.id);
        let callee = self.int(self.fields.ask as i64);
        let mut b = self.builder();
        let params = vec![AbiParam::new(I64); arguments.len()];
        let signature = Signature { params, ..Signature::new(b.func.signature.call_conv) };
        let signature = b.import_signature(signature);
        b.ins().call_indirect(signature, callee.id, &arguments);
        drop(b);
        self.charge(self.int(0));
        self.fields.passed
    }
}
