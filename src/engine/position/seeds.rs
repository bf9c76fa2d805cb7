//! The seeds in every hole, in four widths. The narrower the board, the faster a lap.

use std::fmt::Debug;
use std::hash::Hash;

use wide::u8x16;

use crate::base::mask::Mask;
use crate::ir::Hole;

/// A count for each hole. No count overflows, since a width is only used if it can hold all the seeds.
/// In memory it is just the counts, in order.
pub trait Seeds: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type Mask: Mask;
    const HOLES: usize;
    /// The most that a hole can hold.
    const MOST: u32;
    const EMPTY: Self;

    /// So many in every hole, even past the board's end.
    fn each(seeds: u32) -> Self;
    fn get(&self, hole: Hole) -> u32;
    fn set(&mut self, hole: Hole, seeds: u32);
    /// With these holes emptied.
    #[must_use]
    fn without(&self, holes: Self::Mask) -> Self;
    /// The holes whose counts are in the band. Holes past the board's end hold nothing.
    fn within(&self, band: &Band<Self>) -> Self::Mask;
    fn occupied(&self) -> Self::Mask;
    fn odd(&self) -> Self::Mask;
    fn sum(&self, holes: Self::Mask) -> u32;
    /// Mixes all counts into `hash`. The high bits are the best.
    fn digest(&self, hash: u64) -> u64;
}

/// A range of counts, laid out in every hole so that a whole board can be tested at once.
pub struct Band<S> {
    low: S,
    span: S,
}

impl<S: Seeds> Band<S> {
    /// From `low` to `high`, which a hole must be able to hold.
    #[inline(always)]
    pub fn new(low: u32, high: u32) -> Self {
        Band { low: S::each(low), span: S::each(high - low) }
    }
}

#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A byte a hole, in `N` vectors of sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Bytes<const N: usize>([u8x16; N]);

/// Up to 16 holes and 255 seeds.
pub type Narrow = Bytes<1>;
/// Up to 32 holes and 255 seeds.
pub type Medium = Bytes<2>;
/// Up to 64 holes and 255 seeds.
pub type Wide = Bytes<4>;

impl<const N: usize> Hash for Bytes<N> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|seeds| state.write(seeds.as_array()));
    }
}

/// For each byte, eight lanes that are full where its bits are clear.
static KEEP_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut i = 0;
    while i < 256 * 8 {
        if (i / 8) >> (i % 8) & 1 == 0 {
            masks[i / 8] |= 0xFF << (i % 8 * 8);
        }
        i += 1;
    }
    masks
};

impl<const N: usize> Bytes<N> {
    #[inline(always)]
    fn select(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let mut set = 0;
        for i in 0..N {
            set |= u64::from(test(self.0[i]).to_bitmask()) << (16 * i);
        }
        set
    }
}

/// The `i`th sixteen lanes of a board that is full but for some holes.
#[inline(always)]
fn but_these(holes: u64, i: usize) -> u8x16 {
    let half = |i: usize| u128::from(KEEP_MASKS[usize::from((holes >> (8 * i)) as u8)]);
    u8x16::from_array((half(2 * i) | half(2 * i + 1) << 64).to_le_bytes())
}

macro_rules! bytes {
    ($vectors:literal, $mask:ty) => {
        impl Seeds for Bytes<$vectors> {
            type Mask = $mask;
            const HOLES: usize = 16 * $vectors;
            const MOST: u32 = 255;
            const EMPTY: Self = Bytes([u8x16::ZERO; $vectors]);

            #[inline(always)]
            fn each(seeds: u32) -> Self {
                Bytes([u8x16::splat(seeds as u8); $vectors])
            }

            #[inline(always)]
            fn get(&self, hole: Hole) -> u32 {
                let hole = usize::from(hole) % Self::HOLES;
                self.0[hole / 16].as_array()[hole % 16].into()
            }

            #[inline(always)]
            fn set(&mut self, hole: Hole, seeds: u32) {
                let hole = usize::from(hole) % Self::HOLES;
                self.0[hole / 16].as_mut_array()[hole % 16] = seeds as u8;
            }

            #[inline(always)]
            fn without(&self, holes: $mask) -> Self {
                Bytes(std::array::from_fn(|i| self.0[i] & but_these(holes.into(), i)))
            }

            #[inline(always)]
            fn within(&self, band: &Band<Self>) -> $mask {
                let (low, span) = (band.low.0[0], band.span.0[0]);
                self.select(|seeds| (seeds - low).saturating_sub(span).simd_eq(u8x16::ZERO)) as $mask
            }

            #[inline(always)]
            fn occupied(&self) -> $mask {
                (self.select(|seeds| seeds.simd_eq(u8x16::ZERO)) ^ (u64::MAX >> (64 - Self::HOLES))) as $mask
            }

            #[inline(always)]
            fn odd(&self) -> $mask {
                self.select(|seeds| (seeds & u8x16::ONE).simd_eq(u8x16::ONE)) as $mask
            }

            #[inline(always)]
            fn sum(&self, holes: $mask) -> u32 {
                // All the seeds together fit in a byte.
                let wanted = self.without(!holes).0;
                wanted[1..].iter().fold(wanted[0], |sum, &seeds| sum + seeds).reduce_add().into()
            }

            #[inline(always)]
            fn digest(&self, mut hash: u64) -> u64 {
                for seeds in self.0 {
                    let words = u128::from_le_bytes(seeds.to_array());
                    hash = mix(mix(hash, words as u64), (words >> 64) as u64);
                }
                hash
            }
        }
    };
}

bytes!(1, u32);
bytes!(2, u32);
bytes!(4, u64);

/// Every other board, up to the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Huge([u16; 128]);

impl Huge {
    fn select(&self, test: impl Fn(u32) -> bool) -> u128 {
        let word =
            |holes: &[u16]| holes.iter().rev().fold(0, |set: u64, &n| set << 1 | u64::from(test(n.into())));
        u128::from(word(&self.0[..64])) | u128::from(word(&self.0[64..])) << 64
    }
}

impl Seeds for Huge {
    type Mask = u128;
    const HOLES: usize = 128;
    const MOST: u32 = u16::MAX as u32;
    const EMPTY: Self = Huge([0; 128]);

    fn each(seeds: u32) -> Self {
        Huge([seeds as u16; 128])
    }

    fn get(&self, hole: Hole) -> u32 {
        self.0[usize::from(hole) % Self::HOLES].into()
    }

    fn set(&mut self, hole: Hole, seeds: u32) {
        self.0[usize::from(hole) % Self::HOLES] = seeds as u16;
    }

    fn without(&self, holes: u128) -> Self {
        let mut rest = *self;
        holes.each().for_each(|hole| rest.set(hole, 0));
        rest
    }

    fn within(&self, band: &Band<Self>) -> u128 {
        self.select(|seeds| seeds.wrapping_sub(band.low.get(0)) <= band.span.get(0))
    }

    fn occupied(&self) -> u128 {
        self.select(|seeds| seeds > 0)
    }

    fn odd(&self) -> u128 {
        self.select(|seeds| seeds % 2 == 1)
    }

    fn sum(&self, holes: u128) -> u32 {
        holes.each().map(|hole| self.get(hole)).sum()
    }

    fn digest(&self, hash: u64) -> u64 {
        let word = |four: &[u16; 4]| four.iter().fold(0, |word, &seeds| word << 16 | u64::from(seeds));
        self.0.as_chunks::<4>().0.iter().map(word).fold(hash, mix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_counting_by_hand<S: Seeds>() {
        let holes = || 0..S::HOLES as Hole;
        let mut seeds = S::EMPTY;
        holes().for_each(|hole| seeds.set(hole, u32::from(hole) * 7 % 6));
        let select = |test: &dyn Fn(u32) -> bool| S::Mask::of(holes().filter(|&hole| test(seeds.get(hole))));
        assert_eq!(seeds.occupied(), select(&|n| n > 0));
        assert_eq!(seeds.within(&Band::new(2, 3)), select(&|n| n == 2 || n == 3));
        assert_eq!(seeds.odd(), select(&|n| n % 2 == 1));
        let thirds = S::Mask::of(holes().step_by(3));
        assert_eq!(seeds.sum(thirds), thirds.each().map(|hole| seeds.get(hole)).sum::<u32>());
        assert_eq!(seeds.without(thirds).occupied(), seeds.occupied() & !thirds);
    }

    #[test]
    fn every_width_counts_alike() {
        agrees_with_counting_by_hand::<Narrow>();
        agrees_with_counting_by_hand::<Medium>();
        agrees_with_counting_by_hand::<Wide>();
        agrees_with_counting_by_hand::<Huge>();
    }
}
