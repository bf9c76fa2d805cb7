//! The seeds in the holes, as vectors with a lane for each hole. Lanes past the last hole are always empty.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::{I8X16, I16X8, I32X4, I64, I64X2};

use super::Compiler;
use super::fields::Field;
use super::values::Value;

/// A number for each hole.
#[derive(Clone)]
pub struct Lanes<'a>(pub Vec<Value<'a>>);

impl<'a> Lanes<'a> {
    pub fn map(&self, each: impl Fn(Value<'a>) -> Value<'a>) -> Lanes<'a> {
        Lanes(self.0.iter().copied().map(each).collect())
    }

    pub fn with(&self, other: &Lanes<'a>, join: impl Fn(Value<'a>, Value<'a>) -> Value<'a>) -> Lanes<'a> {
        Lanes(self.0.iter().zip(&other.0).map(|(&a, &b)| join(a, b)).collect())
    }
}

impl<'a> Compiler<'a> {
    pub fn vectors(&self) -> std::ops::Range<usize> {
        0..(self.size * self.fields.lane).div_ceil(16)
    }

    /// The most that a lane can hold.
    pub fn most(&self) -> i64 {
        (1 << (8 * self.fields.lane)) - 1
    }

    pub fn load_lanes(&self, field: Field) -> Lanes<'a> {
        Lanes(self.vectors().map(|i| self.load(self.lanes_kind, field.part(16 * i, 16))).collect())
    }

    /// Whole vectors are always written, since to read one just after writing a lane stalls the processor.
    pub fn store_lanes(&self, field: Field, lanes: &Lanes<'a>) {
        self.vectors().for_each(|i| self.store(lanes.0[i], field.part(16 * i, 16), None));
    }

    pub fn board(&self) -> Lanes<'a> {
        match self.board_copy.is_empty() {
            true => self.load_lanes(self.fields.holes),
            false => Lanes(self.board_copy.iter().map(|copy| copy.get()).collect()),
        }
    }

    pub fn set_board(&self, board: &Lanes<'a>) {
        self.store_lanes(self.fields.holes, board);
        self.board_copy.iter().zip(&board.0).for_each(|(copy, &vector)| copy.set(vector));
    }

    /// One lane of a field. The hole must be on the board.
    pub fn lane(&self, field: Field, hole: Value<'a>) -> Value<'a> {
        let (lane, room) = (self.fields.lane, field.bytes / self.fields.lane);
        self.get_for(field.part(0, lane), hole & (room as i64 - 1))
    }

    /// The same, or 0 for no hole.
    pub fn lane_or_none(&self, field: Field, hole: Value<'a>) -> Value<'a> {
        // No hole reads as the last lane.
        let is_spare = self.size < field.bytes / self.fields.lane;
        let count = self.lane(field, hole);
        if is_spare { count } else { hole.below(self.size as i64).then(count, 0) }
    }

    /// The seeds in a hole, or 0 for no hole.
    pub fn seeds_in(&self, hole: Value<'a>) -> Value<'a> {
        match self.held_in.get() == Some(hole.id) {
            true => self.held.get(),
            false => self.lane_or_none(self.fields.holes, hole),
        }
    }

    /// Brings [`Compiler::held`] up to date.
    pub fn count_held(&self) {
        self.held.set(self.lane_or_none(self.fields.holes, self.get(self.fields.it)));
    }

    /// Lanes of constants.
    pub fn lanes_of(&self, number: impl Fn(usize) -> u16) -> Lanes<'a> {
        let lane = self.fields.lane;
        let byte = |at: usize| number(at / lane).to_le_bytes()[at % lane];
        let vector =
            |i: usize| self.vector(self.lanes_kind, &Vec::from_iter((16 * i..16 * i + 16).map(byte)));
        Lanes(self.vectors().map(vector).collect())
    }

    /// All ones in the lanes of some holes, and zeros in the others. To subtract it adds a seed to each.
    pub fn spread(&self, holes: Value<'a>) -> Lanes<'a> {
        let (kind, lane) = (self.lanes_kind, self.fields.lane);
        let bits = self.lanes_of(|hole| 1 << (hole % 8)).0[0];
        let spread = |i: usize| {
            // Each lane gets the byte of the set that has its hole's bit.
            let first = 16 / lane * i;
            let word = (holes >> (first / 32 * 32) as i64).to(I32X4.lane_type());
            let word = self.value(|b| b.ins().scalar_to_vector(I32X4, word.id)).cast(I8X16);
            let picks = Vec::from_iter((0..16).map(|at| ((first + at / lane) % 32 / 8) as u8));
            let bytes = self.value(|b| {
                let picks = b.func.dfg.immediates.push(picks.into());
                b.ins().shuffle(word.id, word.id, picks)
            });
            (bytes.cast(kind) & bits).is(bits)
        };
        Lanes(self.vectors().map(spread).collect())
    }

    /// The same for one hole, or none.
    pub fn spread_one(&self, hole: Value<'a>) -> Lanes<'a> {
        let hole = hole.splat(self.lanes_kind);
        self.lanes_of(|lane| if lane < self.size { lane as u16 } else { 200 }).map(|lanes| lanes.is(hole))
    }

    /// The other way round. It may have holes past the board's end.
    pub fn gather(&self, lanes: &Lanes<'a>) -> Value<'a> {
        let each = if self.lanes_kind == I16X8 { 8 } else { 16 };
        let bits = lanes.0.iter().zip(0..).map(|(vector, i)| {
            self.value(|b| b.ins().vhigh_bits(I64, vector.id)).to(self.set_kind) << (each * i)
        });
        bits.reduce(|set, more| set | more).expect("a board has holes")
    }

    /// The holes whose lanes are from `low` to `high`, and maybe some past the board's end.
    pub fn between(&self, lanes: &Lanes<'a>, low: Value<'a>, high: Value<'a>) -> Value<'a> {
        let within = |low: Value<'a>, span: Value<'a>| {
            let [low, span] = [low, span].map(|bound| bound.splat(self.lanes_kind));
            self.gather(&lanes.map(|counts| (counts - low).unsigned_at_most(span)))
        };
        let equal = |count: i64| self.gather(&lanes.map(|counts| counts.is(count)));
        match low.known().map(|low| low.max(0)).zip(high.known().map(|high| high.min(self.most()))) {
            Some((low, high)) if low > high => self.holes(0),
            Some((low, high)) if low == high => equal(low),
            Some((1, high)) if high == self.most() => !equal(0),
            Some((low, high)) => within(self.int(low), self.int(high - low)),
            None => {
                let (low, high) = (low.max(0), high.min(self.most()));
                low.at_most(high).then(within(low, high - low), 0)
            }
        }
    }

    pub fn occupied(&self) -> Value<'a> {
        !self.gather(&self.board().map(|counts| counts.is(0))) & self.all()
    }

    /// Of all lanes, which must fit in one.
    pub fn sum(&self, lanes: &Lanes<'a>) -> Value<'a> {
        let vector = lanes.0.iter().copied().reduce(|sum, more| sum + more).expect("a board has holes");
        let words = vector.cast(I64X2);
        let [low, high] = [0, 1].map(|half| self.value(|b| b.ins().extractlane(words.id, half)));
        // The product's top lane is the sum of all.
        ((low + high) * (u64::MAX / self.most() as u64) as i64) >> (64 - 8 * self.fields.lane as i64)
    }

    pub fn are_equal(&self, a: &Lanes<'a>, b: &Lanes<'a>) -> Value<'a> {
        let changes = a.with(b, |a, b| a ^ b).0.into_iter().reduce(|all, more| all | more);
        !self.value(|b| b.ins().vany_true(changes.expect("a board has holes").id))
    }
}
