//! The strong player: a selective search over an evaluation that it learns for each set of rules.

mod evaluator;
mod features;
mod learn;
mod network;
mod search;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

pub use evaluator::Evaluator;
pub use learn::STEPS;
pub use search::{Limits, Search};

use super::memo::Memo;
use super::objective;
use crate::engine::with_width;
use crate::game::play::Game;
use crate::game::variant::Variant;
use crate::search::solver::TableStore;
use features::Features;
use network::Network;

/// The moves of self-play that an evaluator is learnt from.
const WORK: u64 = 16_000_000;
/// Begins a cached evaluator.
const MAGIC: &[u8; 8] = b"MANCALAW";
/// Part of a cached evaluator's name. It must rise with any change to what is learnt, or how.
const EDITION: u32 = 2;

/// The variant's evaluator: from memory, from `cache`, or else learnt, with `progress` told of [`STEPS`].
pub fn evaluator(
    variant: &Variant,
    cache: Option<&dyn TableStore>,
    progress: &dyn Fn(u64),
) -> Arc<Evaluator> {
    static LEARNT: Memo<u64, Arc<Evaluator>> = Memo::new(128);
    let rules = variant.fingerprint();
    LEARNT.get(rules, || {
        let (game, sign) = (Game::new(variant), objective::sign(variant));
        let file = format!("{rules:016x}-{}-{EDITION}.weights", env!("CARGO_PKG_VERSION"));
        with_width!(&game.inner, game => {
            let features = Features::new(&game.engine.rules);
            if let Some(network) = cache.and_then(|cache| read(cache, &file, features.len())) {
                return Arc::new(Evaluator::new(features, network, game.engine.has_rounds(), sign));
            }
            let evaluator = learn::learn(game, sign, WORK, progress);
            // A cache that cannot be written costs only time.
            let _ = cache.map(|cache| cache.prepare().and_then(|()| cache.write(&file, &bytes(&evaluator.network))));
            Arc::new(evaluator)
        })
    })
}

fn bytes(network: &Network) -> Vec<u8> {
    let mut bytes: Vec<u8> =
        MAGIC.iter().copied().chain(network.weights().flat_map(f32::to_le_bytes)).collect();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// None unless the file is there, whole, and of the right size.
fn read(cache: &dyn TableStore, file: &str, inputs: usize) -> Option<Network> {
    let (mut found, (length, reader)) = (Vec::new(), cache.read(file).ok()??);
    reader.take(length.min(1 << 24)).read_to_end(&mut found).ok()?;
    let mut weights =
        found.strip_prefix(MAGIC)?.as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight));
    let network = Network::from_fn(inputs, &mut || weights.next().unwrap_or_default());
    (bytes(&network) == found).then_some(network)
}
