//! Retrograde analysis of one table, given those below it.
//!
//! Every cell starts as "anything" and is narrowed, pass by pass, from its successors. A cell that
//! stays open is one where neither player need leave the table, and it takes the score of endless
//! play, as near as its bounds allow. The rules are only ever run forwards, so any rules will do.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU16, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use super::index::lay_out;
use super::nodes::NodeCounter;
use super::pages::Pages;
use super::tables::{Table, Tables};
use super::{Bounds, endless, lead, on_threads, one_round, sign};
use crate::base::host::Host;
use crate::base::player::{ByPlayer, Player};
use crate::engine::{Engine, Mask, PlayContext, Position, Seeds};
use crate::game::notation;

/// Cells that a thread takes at a time. Their successors are prefetched together.
const CHUNK: usize = 2048;
/// In a link, says that the successor's value is the other player's.
const NEGATE: u32 = 1 << 31;
/// Passes over the kept links for each pass that has to play moves again.
const CHEAP_PASSES: u32 = 4;

/// Why a table was not finished.
#[derive(Debug)]
pub enum Halt {
    /// A move leads to this many seeds, and there is no table for them.
    Needs(usize),
    /// There are more different values than a byte can tell apart.
    TooManyValues,
    /// The value of this position fails the check.
    Wrong(String),
    Stopped,
}

/// Is told of cells that have had their first pass, and says whether to go on.
pub type Poll<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Where a move leads.
#[derive(Clone, Copy)]
struct Edge {
    /// With [`NEGATE`].
    link: u32,
    /// Seeds left in play, or 0 if the round is over and `gain` says all.
    seeds: u8,
    gain: (i8, i8),
}

/// A cell that is still open.
#[derive(Clone, Copy)]
struct OpenCell {
    at: u16,
    /// How many of the chunk's links are this cell's.
    links: u8,
    /// The best that the moves with no link may give.
    high: i8,
}

/// The open cells of a chunk, and their moves that stay in the table and may still matter.
#[derive(Default)]
struct OpenCells {
    open: Vec<OpenCell>,
    links: Vec<u32>,
}

impl OpenCells {
    fn bytes(&self) -> i64 {
        4 * (self.open.capacity() + self.links.capacity()) as i64
    }
}

/// One thread's buffers for the moves from a chunk's cells.
struct Worker<'a, S: Seeds> {
    analysis: &'a Retrograde<'a, S>,
    context: PlayContext<S>,
    poll: Poll<'a>,
    /// Each cell's place in its chunk, and its count of edges.
    cells: Vec<(u16, u8)>,
    edges: Vec<Edge>,
}

/// What it takes to build or check one table.
pub struct Retrograde<'a, S: Seeds> {
    engine: &'a Engine<S>,
    tables: &'a Tables,
    counter: &'a NodeCounter<S>,
    host: &'a dyn Host,
    /// Who is to move in each cell, in turn.
    movers: &'static [Player],
    seeds: usize,
    size: usize,
    /// An empty board, with each player to move.
    blanks: ByPlayer<Position<S>>,
    /// What endless play gives South.
    endless: Bounds,
}

fn pack(value: Bounds) -> u16 {
    u16::from_le_bytes([value.low as u8, value.high as u8])
}

fn unpack(cell: u16) -> Bounds {
    let [low, high] = cell.to_le_bytes().map(|byte| i32::from(byte as i8));
    Bounds { low, high }
}

impl<'a, S: Seeds> Retrograde<'a, S> {
    pub fn new(
        engine: &'a Engine<S>,
        tables: &'a Tables,
        counter: &'a NodeCounter<S>,
        template: &Position<S>,
        seeds: usize,
        host: &'a dyn Host,
    ) -> Self {
        let blanks = ByPlayer::from_fn(|mover| {
            let mut blank = endless::bare(template, seeds as u16, mover);
            blank.turn.direction = engine.rules.sowing.direction;
            blank
        });
        let endless = endless::score(engine, &tables.scope, template, seeds as u16);
        let (movers, size) = (tables.movers(), tables.size(seeds) as usize);
        Retrograde { engine, tables, counter, host, movers, seeds, size, blanks, endless }
    }

    /// The same cells as North's, for a table that serves both players with one set.
    pub fn for_north(self) -> Self {
        Retrograde { movers: &[Player::North], ..self }
    }

    /// Works out the table, with `spare` bytes in which to keep moves from pass to pass.
    pub fn build(&self, spare: u64, poll: Poll) -> Result<Table, Halt> {
        let anything = pack(Bounds::within(self.seeds as u16));
        let mut pages = Pages::zeroed(2 * self.size);
        let cells: &[AtomicU16] = pages.shared();
        cells.iter().for_each(|cell| cell.store(anything, Relaxed));
        let exits_are_exact =
            self.tables.built().all(|(seeds, table)| seeds >= self.seeds || table.is_exact());
        self.narrow(cells, spare, exits_are_exact, poll)?;

        let is_open = |cell: &AtomicU16| unpack(cell.load(Relaxed)).value().is_none();
        let needs_widening = !exits_are_exact && self.endless != Bounds::within(self.seeds as u16);
        let open: Vec<bool> = if needs_widening { cells.iter().map(is_open).collect() } else { Vec::new() };
        self.each_chunk(poll, |_, chunk| {
            for (at, cell) in cells.iter().enumerate().skip(chunk * CHUNK).take(CHUNK) {
                cell.store(pack(self.settled(at, unpack(cell.load(Relaxed)))), Relaxed);
            }
            Ok(false)
        })?;
        while needs_widening && self.widen(cells, &open, poll)? {}
        compact(cells)
    }

    /// The value of a cell whose bounds are as narrow as they will get.
    #[inline]
    fn settled(&self, at: usize, bounds: Bounds) -> Bounds {
        self.endless.negated_if(!self.tables.is_symmetric && at % 2 == 1).clamped(bounds)
    }

    fn narrow(&self, cells: &[AtomicU16], spare: u64, exits_are_exact: bool, poll: Poll) -> Result<(), Halt> {
        let spare = AtomicI64::new(spare.try_into().unwrap_or(i64::MAX));
        let chunks: Vec<Mutex<Option<OpenCells>>> =
            (0..self.size.div_ceil(CHUNK)).map(|_| Mutex::default()).collect();
        let pass = |is_first: bool, plays: bool| {
            self.each_chunk(poll, |worker, chunk| {
                let mut kept = chunks[chunk].lock().unwrap_or_else(PoisonError::into_inner);
                let first = chunk * CHUNK;
                if !poll(if is_first { CHUNK.min(self.size - first) as u64 } else { 0 }) {
                    return Err(Halt::Stopped);
                }
                let mut changed = false;
                let mut write = |at: usize, value: Bounds| {
                    let old = unpack(cells[at].load(Relaxed));
                    // If the smaller tables are exact, only a change in the settled value can affect other cells.
                    changed |= match exits_are_exact {
                        true => self.settled(at, old) != self.settled(at, value),
                        false => old != value,
                    };
                    cells[at].store(pack(value), Relaxed);
                };
                let (held, mut links) = match kept.take() {
                    Some(links) => (links.bytes(), links),
                    None if plays => (0, worker.links(first, cells, &mut write)?),
                    None => return Ok(false),
                };
                follow(&mut links, first, cells, &mut write);
                let more = links.bytes() - held;
                if more == 0 || spare.fetch_sub(more, Relaxed) >= more || held > 0 {
                    *kept = Some(links);
                } else {
                    spare.fetch_add(more, Relaxed);
                }
                Ok(changed)
            })
        };
        let mut is_first = true;
        while pass(std::mem::take(&mut is_first), true)? {
            for _ in 0..CHEAP_PASSES {
                if !pass(false, false)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Widens open cells to cover their best moves. If the moves that leave the table have only bounds,
    /// a player may be unable to force the endless play that [`Self::settled`] assumed.
    fn widen(&self, cells: &[AtomicU16], open: &[bool], poll: Poll) -> Result<bool, Halt> {
        self.each_chunk(poll, |worker, chunk| {
            if !poll(0) {
                return Err(Halt::Stopped);
            }
            let mut changed = false;
            worker.play(chunk * CHUNK, |at| open[at])?;
            for (at, best) in worker.best(chunk * CHUNK, |cell| unpack(cells[cell as usize].load(Relaxed))) {
                let old = unpack(cells[at].load(Relaxed));
                let new = Bounds { low: old.low.min(best.low), high: old.high.max(best.high) };
                changed |= new != old;
                cells[at].store(pack(new), Relaxed);
            }
            Ok(changed)
        })
    }

    /// Fails at the first cell whose value is not the best of its successors'.
    pub fn verify(&self, table: &Table, poll: Poll) -> Result<(), Halt> {
        let check = |worker: &mut Worker<S>, chunk| {
            worker.play(chunk * CHUNK, |_| true)?;
            if !poll(worker.cells.len() as u64) {
                return Err(Halt::Stopped);
            }
            let mut best = worker.best(chunk * CHUNK, |cell| table.get(cell));
            let Some((at, _)) = best.find(|&(at, best)| table.get(at as u32) != best) else {
                return Ok(false);
            };
            let mut position = self.blanks[self.movers[at % self.movers.len()]];
            let sums = self.tables.index.sums((at / self.movers.len()) as u32, self.seeds);
            lay_out(&sums, &self.tables.orders[position.mover], &mut position.holes);
            Err(Halt::Wrong(notation::state(self.engine, &position).position))
        };
        self.each_chunk(poll, check).map(drop)
    }

    /// Whether `each` says of any chunk that it changed, or else the error of the first that fails.
    fn each_chunk(
        &self,
        poll: Poll,
        each: impl Fn(&mut Worker<S>, usize) -> Result<bool, Halt> + Sync,
    ) -> Result<bool, Halt> {
        let (chunks, next) = (self.size.div_ceil(CHUNK), AtomicUsize::new(0));
        let mut results = on_threads(self.host, self.host.threads().min(chunks), || {
            let mut worker =
                Worker { analysis: self, context: one_round(), poll, cells: Vec::new(), edges: Vec::new() };
            let mut changed = false;
            loop {
                let chunk = next.fetch_add(1, Relaxed);
                if chunk >= chunks {
                    return (chunk, Ok(changed));
                }
                match each(&mut worker, chunk) {
                    Ok(more) => changed |= more,
                    Err(halt) => {
                        next.store(chunks, Relaxed);
                        return (chunk, Err(halt));
                    }
                }
            }
        });
        // Chunks are taken in order and always finished, so the first error is the same on any host.
        results.sort_by_key(|&(chunk, _)| chunk);
        results.into_iter().try_fold(false, |changed, (_, more)| Ok(changed | more?))
    }

    #[inline]
    fn edge(&self, mover: Player, to: &Position<S>) -> Result<Edge, Halt> {
        let gain = sign(mover) * lead(to);
        if let Some(rest) = Bounds::at_end(to, self.seeds as u16) {
            let Bounds { low, high } = rest.plus(gain);
            return Ok(Edge { link: 0, seeds: 0, gain: (low as i8, high as i8) });
        }
        let seeds = usize::from(to.in_play());
        let cell = self.tables.cell(to);
        if seeds != self.seeds {
            self.tables.table(seeds).ok_or(Halt::Needs(seeds))?.prefetch(cell);
        }
        let link = cell | (u32::from(to.mover != mover) * NEGATE);
        Ok(Edge { link, seeds: seeds as u8, gain: (gain as i8, gain as i8) })
    }

    /// What a move is worth, given the values in this table.
    #[inline]
    fn value_of(&self, edge: Edge, here: impl Fn(u32) -> Bounds) -> Bounds {
        let (cell, seeds) = (edge.link & !NEGATE, usize::from(edge.seeds));
        let rest = match self.tables.table(seeds) {
            _ if seeds == 0 => return Bounds { low: edge.gain.0.into(), high: edge.gain.1.into() },
            Some(table) if seeds != self.seeds => table.get(cell),
            _ => here(cell),
        };
        rest.negated_if(edge.link >= NEGATE).plus(edge.gain.0.into())
    }
}

impl<S: Seeds> Worker<'_, S> {
    /// Plays every move from the wanted cells of the chunk that begins at `first`.
    fn play(&mut self, first: usize, is_wanted: impl Fn(usize) -> bool) -> Result<(), Halt> {
        let Retrograde { engine, tables, counter, movers, seeds, size, blanks, .. } = self.analysis;
        let mut sums = tables.index.sums((first / movers.len()) as u32, *seeds);
        self.cells.clear();
        self.edges.clear();
        let (poll, mut counted) = (self.poll, 0);
        let mut count_long_move = |context: &mut PlayContext<S>, from: &Position<S>, choice, moves: usize| {
            counter.add_moves((moves - std::mem::replace(&mut counted, moves)) as u64);
            counter.add_long_move(context, from, choice);
            if poll(0) { Ok(()) } else { Err(Halt::Stopped) }
        };
        for (at, &mover) in (first..*size.min(&(first + CHUNK))).zip(movers.iter().cycle()) {
            if is_wanted(at) {
                let (mut position, before) = (blanks[mover], self.edges.len());
                lay_out(&sums, &tables.orders[mover], &mut position.holes);
                let (holes, turn) = (position.holes, position.turn.number);
                engine.open(&mut position, &mut self.context);
                if self.context.extra_work > 0 {
                    let mut from = blanks[mover];
                    from.holes = holes;
                    count_long_move(&mut self.context, &from, None, before)?;
                }
                if position.legal.any() && position.turn.number == turn && position.holes == holes {
                    let (mut choices, mut halt) = (position.legal.each(), None);
                    engine.each_move(&position, &mut self.context, |next, context| {
                        let choice = choices.next();
                        if context.extra_work > 0
                            && let Err(why) = count_long_move(context, &position, choice, self.edges.len())
                        {
                            halt.get_or_insert(why);
                        }
                        match self.analysis.edge(mover, next) {
                            Ok(edge) => self.edges.push(edge),
                            Err(why) => _ = halt.get_or_insert(why),
                        }
                    });
                    halt.map_or(Ok(()), Err)?;
                } else {
                    self.edges.push(self.analysis.edge(mover, &position)?);
                }
                self.cells.push(((at - first) as u16, (self.edges.len() - before) as u8));
            }
            if Some(&mover) == movers.last() {
                tables.index.step(&mut sums);
            }
        }
        counter.add_moves((self.edges.len() - counted) as u64);
        Ok(())
    }

    fn by_cell(&self) -> impl Iterator<Item = (u16, &[Edge])> {
        let mut rest = &self.edges[..];
        self.cells.iter().map(move |&(at, count)| (at, rest.split_off(..count.into()).unwrap_or_default()))
    }

    /// Each cell that was played from, with the value of its best move.
    fn best(&self, first: usize, here: impl Fn(u32) -> Bounds) -> impl Iterator<Item = (usize, Bounds)> {
        let worst = Bounds::exactly(-(self.analysis.seeds as i32));
        self.by_cell().map(move |(at, edges)| {
            let worths = edges.iter().map(|&edge| self.analysis.value_of(edge, &here));
            (first + usize::from(at), worths.fold(worst, Bounds::best_of))
        })
    }

    /// Plays from a chunk's open cells, counts the moves that leave the table, and gives the others.
    fn links(
        &mut self,
        first: usize,
        cells: &[AtomicU16],
        write: &mut impl FnMut(usize, Bounds),
    ) -> Result<OpenCells, Halt> {
        self.play(first, |at| unpack(cells[at].load(Relaxed)).value().is_none())?;
        let mut kept = OpenCells {
            open: Vec::with_capacity(self.cells.len()),
            links: Vec::with_capacity(self.edges.len()),
        };
        for (at, edges) in self.by_cell() {
            let (old, before) = (unpack(cells[first + usize::from(at)].load(Relaxed)), kept.links.len());
            let mut exit = Bounds::exactly(old.low);
            for &edge in edges {
                if usize::from(edge.seeds) == self.analysis.seeds {
                    kept.links.push(edge.link);
                } else {
                    exit = exit.best_of(self.analysis.value_of(edge, |_| old));
                }
            }
            write(first + usize::from(at), Bounds { low: exit.low, high: old.high });
            kept.open.push(OpenCell { at, links: (kept.links.len() - before) as u8, high: exit.high as i8 });
        }
        Ok(kept)
    }
}

/// Narrows a chunk's open cells from their links, and drops the cells and links that are done with.
fn follow(kept: &mut OpenCells, first: usize, cells: &[AtomicU16], write: &mut impl FnMut(usize, Bounds)) {
    let fetch = |link: &u32| cells[(link & !NEGATE) as usize].load(Relaxed);
    let found: Vec<u16> = kept.links.iter().map(fetch).collect();
    let (mut read, mut written) = (0, 0);
    kept.open.retain_mut(|open| {
        let (at, links) = (first + usize::from(open.at), read..read + usize::from(open.links));
        let start = Bounds { low: unpack(cells[at].load(Relaxed)).low, high: open.high.into() };
        let value_of = |link: u32, i: usize| unpack(found[i]).negated_if(link >= NEGATE);
        let mut value = links.clone().fold(start, |value, i| value.best_of(value_of(kept.links[i], i)));
        value.high = value.high.max(value.low);
        write(at, value);
        let before = written;
        read = links.end;
        for i in links {
            let link = kept.links[i];
            kept.links[written] = link;
            written += usize::from(value_of(link, i).high > value.low);
        }
        open.links = (written - before) as u8;
        open.links > 0
    });
    kept.links.truncate(written);
    if kept.links.len() < kept.links.capacity() / 4 * 3 || kept.links.is_empty() {
        kept.links = kept.links.clone();
        kept.open = kept.open.clone();
    }
}

/// From two bytes a cell to one.
fn compact(cells: &[AtomicU16]) -> Result<Table, Halt> {
    let mut occurs = vec![false; 1 << 16];
    cells.iter().for_each(|cell| occurs[usize::from(cell.load(Relaxed))] = true);
    let mut values: Vec<Bounds> =
        (0..=u16::MAX).filter(|&cell| occurs[usize::from(cell)]).map(unpack).collect();
    values.sort_unstable();
    let mut places = vec![0; 1 << 16];
    for (place, &value) in values.iter().enumerate() {
        places[usize::from(pack(value))] = u8::try_from(place).map_err(|_| Halt::TooManyValues)?;
    }
    let mut bytes = Pages::zeroed(cells.len());
    bytes.iter_mut().zip(cells).for_each(|(byte, cell)| *byte = places[usize::from(cell.load(Relaxed))]);
    Ok(Table { values, cells: bytes, build_time: None })
}
