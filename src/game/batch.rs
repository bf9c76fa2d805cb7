//! Many games that step together, for programs that learn.

use super::encoding::{Encoding, Rows};
use super::play::{Game, Move};
use crate::base::rng::Rng;
use crate::base::state::Outcome;
use crate::engine::{Awaiting, Mask, Match, PlayContext, Position, Seeds, with_width};

/// How often a game is begun before it is taken to end by lots alone.
const TRIES: usize = 100;

/// So many games from one start. Lots are drawn at random, and a game that ends begins again, so a player is
/// always to move in each.
///
/// ```
/// use jerin_run::game::{Batch, Rows};
/// use jerin_run::{Game, Variant};
///
/// let (mut batch, mut rows) = (Batch::new(&Game::new(&Variant::load("kalah")?), 2, 1)?, Rows::default());
/// assert_eq!(batch.step(&[2, 3], &mut rows)?, [None, None]);
/// assert_eq!(rows.to_move, [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    start: Game,
    games: Box<dyn AnyGames>,
}

/// Why a [`Batch`] cannot begin, or cannot step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BatchError {
    #[error("the game is over before a player has a move to make")]
    NoDecision,
    #[error("give one action for each of the {games} games, not {actions}")]
    Count { games: usize, actions: usize },
    #[error("the action for game {game} is not legal")]
    Illegal { game: usize },
}

impl Batch {
    /// # Errors
    /// If no player ever has a move from `start`.
    pub fn new(start: &Game, size: usize, seed: u64) -> Result<Batch, BatchError> {
        let encoding = Encoding::new(start);
        let games: Box<dyn AnyGames> =
            with_width!(&start.inner, start => Box::new(Games::new(start, encoding, size, seed)?));
        Ok(Batch { start: start.clone(), games })
    }

    /// A copy of one game.
    pub fn game(&self, index: usize) -> Option<Game> {
        Some(self.start.after(self.games.moves(index)?))
    }

    /// Adds a row for each game.
    pub fn observe(&self, rows: &mut Rows) {
        self.games.observe(rows);
    }

    /// A random legal action for each game. To ask for them changes no lot.
    pub fn sample(&mut self) -> Vec<usize> {
        self.games.sample()
    }

    /// Plays an action in each game, adds the rows that follow, and tells how the games that ended came out.
    ///
    /// # Errors
    /// If the actions do not fit the games. Then none is played.
    pub fn step(&mut self, actions: &[usize], rows: &mut Rows) -> Result<Vec<Option<Outcome>>, BatchError> {
        self.games.step(actions, rows)
    }
}

/// [`Games`] of any width.
trait AnyGames: Send + Sync {
    fn moves(&self, index: usize) -> Option<&[Move]>;
    fn observe(&self, rows: &mut Rows);
    fn sample(&mut self) -> Vec<usize>;
    fn step(&mut self, actions: &[usize], rows: &mut Rows) -> Result<Vec<Option<Outcome>>, BatchError>;
}

struct Games<S: Seeds> {
    start: Match<S>,
    encoding: Encoding,
    /// Side by side in memory, where whole [`Game`]s would be scattered and several times slower to step.
    games: Vec<InPlay<S>>,
    lots: Rng,
    samples: Rng,
}

struct InPlay<S: Seeds> {
    position: Position<S>,
    context: PlayContext<S>,
    moves: Vec<Move>,
}

impl<S: Seeds> InPlay<S> {
    #[inline]
    fn play(&mut self, start: &Match<S>, mut choice: u8, lots: &mut Rng) {
        loop {
            self.moves.push(Move(choice));
            self.context.history.sweep(&mut self.position.past);
            start.engine.play(&mut self.position, choice, &mut self.context);
            if self.position.awaiting != Awaiting::Lot {
                return;
            }
            choice = lots.pick(self.position.legal);
        }
    }

    fn begin(&mut self, start: &Match<S>, lots: &mut Rng) -> Result<(), BatchError> {
        for _ in 0..TRIES {
            self.position = start.position;
            self.context.history.restart(&start.context.history, &mut self.position.past);
            self.moves.clear();
            if self.position.awaiting == Awaiting::Lot {
                self.play(start, lots.pick(self.position.legal), lots);
            }
            if self.position.legal.any() {
                return Ok(());
            }
        }
        Err(BatchError::NoDecision)
    }
}

impl<S: Seeds> Games<S> {
    fn new(start: &Match<S>, encoding: Encoding, size: usize, seed: u64) -> Result<Games<S>, BatchError> {
        let (mut lots, mut games) = (Rng::new(seed, 0), Vec::with_capacity(size));
        for _ in 0..size {
            let mut game =
                InPlay { position: start.position, context: start.context.clone(), moves: Vec::new() };
            game.begin(start, &mut lots)?;
            games.push(game);
        }
        Ok(Games { start: start.clone(), encoding, games, lots, samples: Rng::new(seed, 1) })
    }
}

impl<S: Seeds> AnyGames for Games<S> {
    fn moves(&self, index: usize) -> Option<&[Move]> {
        Some(&self.games.get(index)?.moves)
    }

    fn observe(&self, rows: &mut Rows) {
        for (game, row) in self.games.iter().zip(self.encoding.add(rows, self.games.len())) {
            self.encoding.fill(&self.start.engine, &game.position, row);
        }
    }

    fn sample(&mut self) -> Vec<usize> {
        let pick = |InPlay { position, .. }: &InPlay<S>| {
            self.encoding.action_at(&self.start.engine, position, self.samples.pick(position.legal))
        };
        self.games.iter().map(pick).collect()
    }

    fn step(&mut self, actions: &[usize], rows: &mut Rows) -> Result<Vec<Option<Outcome>>, BatchError> {
        let Games { start, encoding, games, lots, .. } = self;
        if actions.len() != games.len() {
            return Err(BatchError::Count { games: games.len(), actions: actions.len() });
        }
        let mut choices = Vec::with_capacity(games.len());
        for (game, (InPlay { position, .. }, &action)) in games.iter().zip(actions).enumerate() {
            choices.push(
                encoding.choice_at(&start.engine, position, action).ok_or(BatchError::Illegal { game })?,
            );
        }
        let (mut outcomes, rows) = (vec![None; games.len()], encoding.add(rows, games.len()));
        for (((game, choice), outcome), row) in games.iter_mut().zip(choices).zip(&mut outcomes).zip(rows) {
            game.play(start, choice, lots);
            if !game.position.legal.any() {
                *outcome = game.position.outcome();
                game.begin(start, lots)?;
            }
            encoding.fill(&start.engine, &game.position, row);
        }
        Ok(outcomes)
    }
}
