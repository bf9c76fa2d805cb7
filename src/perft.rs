//! Counts lines of play, to check the engine against other programs.

use rayon::prelude::*;

use crate::engine::{Machine, Mask, Match, Position, Seeds, Table, with_width};
use crate::game::Game;
use crate::limits;

/// Moves from the root whose lines are shared out among threads.
const SHARED_DEPTH: u32 = 3;

#[derive(Debug, thiserror::Error)]
#[error("the depth may be {} at most", limits::PERFT_DEPTH)]
pub struct TooDeep;

/// The number of sequences of exactly `depth` moves.
pub fn perft(game: &Game, depth: u32) -> Result<u64, TooDeep> {
    if depth > limits::PERFT_DEPTH {
        return Err(TooDeep);
    }
    Ok(with_width!(&game.inner, game => share(game, depth, SHARED_DEPTH)))
}

fn share<S: Seeds>(game: &Match<S>, depth: u32, shared: u32) -> u64 {
    if shared == 0 || depth <= SHARED_DEPTH {
        return count(&game.machine, &game.position, &mut game.table.clone(), depth);
    }
    let moves: Vec<u8> = game.position.legal.each().collect();
    let lines = moves.into_par_iter().map(|choice| {
        let mut next = game.clone();
        next.play(choice);
        share(&next, depth - 1, shared - 1)
    });
    lines.sum()
}

fn count<S: Seeds>(machine: &Machine<S>, position: &Position<S>, table: &mut Table<S>, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal.count().into(),
        _ => {
            let mut lines = 0;
            machine.each_move(position, table, |next, table| {
                lines += if depth == 2 {
                    next.legal.count().into()
                } else {
                    count(machine, next, table, depth - 1)
                };
            });
            lines
        }
    }
}
