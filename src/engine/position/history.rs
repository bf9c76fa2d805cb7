//! The positions of a round so far, for the repetition rules.
//!
//! They form a stack, and a position's `past` is its range in that stack. Recording a position first pops all
//! above that range. So a search can try many moves from one position without undoing any.

use super::seeds::Seeds;

/// There are so many buckets at first, and then so many for each position of the round, up to the most.
const FIRST_BUCKETS: usize = 1 << 10;
const BUCKETS_EACH: usize = 16;
const MOST_BUCKETS: usize = 1 << 20;
/// Entries of finished rounds that may pile up before they are swept out.
const MOST_FINISHED: usize = 1024;

#[derive(Clone, Debug)]
struct Entry<S> {
    holes: S,
    rest: u64,
    /// How many times it has come up, this time included.
    times: u16,
    hash: u32,
    /// The stack's height just after the bucket's previous entry, or 0.
    previous: u32,
}

#[derive(Clone, Debug)]
pub struct History<S> {
    entries: Vec<Entry<S>>,
    /// The stack's height just after each bucket's newest entry, or 0.
    buckets: Vec<u32>,
}

impl<S> Default for History<S> {
    fn default() -> Self {
        History { entries: Vec::new(), buckets: Vec::new() }
    }
}

impl<S: Seeds> History<S> {
    /// Adds a position to `past`, and says how many times it has now come up there.
    #[inline(always)]
    pub fn record(&mut self, past: &mut (u32, u32), holes: &S, rest: u64) -> u16 {
        if (past.1 - past.0) as usize * BUCKETS_EACH >= self.buckets.len()
            && self.buckets.len() < MOST_BUCKETS
        {
            self.add_buckets();
        }
        let last = self.buckets.len() - 1;
        while self.entries.len() > past.1 as usize
            && let Some(entry) = self.entries.pop()
        {
            self.buckets[entry.hash as usize & last] = entry.previous;
        }
        let hash = (holes.digest(rest) >> 44) as u32;
        let previous =
            std::mem::replace(&mut self.buckets[hash as usize & last], self.entries.len() as u32 + 1);
        let (mut height, mut times) = (previous, 1);
        while height > past.0 {
            let entry = &self.entries[height as usize - 1];
            if entry.rest == rest && entry.holes == *holes {
                times = entry.times.saturating_add(1);
                break;
            }
            height = entry.previous;
        }
        self.entries.push(Entry { holes: *holes, rest, times, hash, previous });
        past.1 = self.entries.len() as u32;
        times
    }

    /// Forgets finished rounds, once there are many. No other position may be played on afterwards.
    #[inline]
    pub fn sweep(&mut self, past: &mut (u32, u32)) {
        if past.0 as usize > MOST_FINISHED {
            self.keep_only(past);
        }
    }

    #[cold]
    fn keep_only(&mut self, past: &mut (u32, u32)) {
        let last = self.buckets.len() - 1;
        self.entries.iter().for_each(|entry| self.buckets[entry.hash as usize & last] = 0);
        self.entries.truncate(past.1 as usize);
        self.entries.drain(..past.0 as usize);
        self.fill_buckets();
        *past = (0, past.1 - past.0);
    }

    #[cold]
    fn add_buckets(&mut self) {
        self.buckets = vec![0; FIRST_BUCKETS.max(4 * self.buckets.len())];
        self.fill_buckets();
    }

    fn fill_buckets(&mut self) {
        let last = self.buckets.len() - 1;
        for (height, entry) in (1..).zip(&mut self.entries) {
            entry.previous = std::mem::replace(&mut self.buckets[entry.hash as usize & last], height);
        }
    }

    /// Begins a new game from a position whose `past` is in `other`. All before it counts as finished.
    pub fn restart(&mut self, other: &Self, past: &mut (u32, u32)) {
        let entries = &other.entries[past.0 as usize..past.1 as usize];
        *past = (self.entries.len() as u32, self.entries.len() as u32);
        self.sweep(past);
        for entry in entries {
            self.record(past, &entry.holes, entry.rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::position::seeds::Narrow;

    #[test]
    fn a_line_of_play_sees_only_its_own_round() {
        let (mut history, mut past) = (History::default(), (0, 0));
        assert_eq!(history.record(&mut past, &Narrow::EMPTY, 1), 1);
        for _ in 0..2 {
            let mut line = past;
            assert_eq!(history.record(&mut line, &Narrow::EMPTY, 2), 1);
            assert_eq!(history.record(&mut line, &Narrow::EMPTY, 1), 2);
        }
        (10..2000).for_each(|rest| assert_eq!(history.record(&mut past, &Narrow::EMPTY, rest), 1));
        past.0 = past.1;
        assert_eq!(history.record(&mut past, &Narrow::EMPTY, 1), 1);
        history.sweep(&mut past);
        assert_eq!(past, (0, 1));
        assert_eq!(history.record(&mut past, &Narrow::EMPTY, 1), 2);
    }
}
