//! A game in play: the library's way in to the engine.

use std::sync::Arc;

use crate::base::error::Error;
use crate::base::event::{Event, GameEnding};
use crate::base::limits;
use crate::base::player::Player;
use crate::base::rng::Rng;
use crate::base::state::{Board, Decider, Outcome, State};
use crate::engine::{AnyMatch, Awaiting, Layout, Mask, with_width};
use crate::game::notation;
use crate::game::variant::Variant;

/// How a game is started and when it is stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// A position to start from, as `HOLES STORES TO_MOVE [OWNERS [MARKS [ROUND]]] [NAME=VALUE…]`.
    pub from: Option<String>,
    /// Stops the match after so many rounds, and gives it to the player who holds more seeds.
    pub rounds: Option<u32>,
    /// A game that is not over after so many moves is unfinished.
    pub max_moves: u64,
    /// Sows seed by seed, and never by machine code. The game is the same, only slower.
    pub plain: bool,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { from: None, rounds: None, max_moves: limits::MOVES, plain: false }
    }
}

/// One decision. It has its meaning only in the position whose [`Game::legal`] gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(crate) u8);

/// A game in play. Clone it to look ahead.
#[derive(Clone)]
pub struct Game {
    variant: Variant,
    setup: Setup,
    opening: Arc<[Event]>,
    moves: Vec<Move>,
    pub(crate) inner: AnyMatch,
}

impl Variant {
    /// The board of a position, before any rule has acted on it.
    ///
    /// # Errors
    /// If the position does not fit the variant.
    pub fn board_at(&self, position: &str) -> Result<Board, Error> {
        let layout = notation::read(self.rules(), position)?;
        let unopened = self.lay_out(Some(&layout));
        Ok(with_width!(&unopened, game => game.engine.board(&game.position)))
    }
}

impl Game {
    /// Starts a game, and plays on to its first decision.
    pub fn new(variant: &Variant) -> Game {
        Game::begin(variant, &Setup::default(), None)
    }

    /// Starts a game with limits, or from a position.
    ///
    /// # Errors
    /// If the position does not fit the variant.
    pub fn start(variant: &Variant, setup: &Setup) -> Result<Game, Error> {
        let layout = setup.from.as_ref().map(|text| notation::read(variant.rules(), text)).transpose()?;
        Ok(Game::begin(variant, setup, layout.as_ref()))
    }

    pub(crate) fn begin(variant: &Variant, setup: &Setup, layout: Option<&Layout>) -> Game {
        let mut inner = variant.lay_out(layout);
        let opening = with_width!(&mut inner, game => {
            game.context.rounds = setup.rounds.unwrap_or(u32::MAX);
            game.context.max_moves = setup.max_moves;
            game.context.plain = setup.plain;
            game.open()
        });
        Game {
            variant: variant.clone(),
            setup: setup.clone(),
            opening: opening.into(),
            moves: Vec::new(),
            inner,
        }
    }

    /// Compiles the rules to machine code now, for every game of this [`Variant`], and says whether that could
    /// be done. Long play does so by itself, and the results are the same either way.
    pub fn tune(&self) -> bool {
        with_width!(&self.inner, game => game.engine.tune())
    }

    /// A copy, after moves that have been played from here before.
    pub(crate) fn after(&self, moves: &[Move]) -> Game {
        let mut game = self.clone();
        moves.iter().for_each(|&choice| game.play(choice).expect("it has been played before"));
        game
    }

    /// The rules that the game is played by.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// How the game was started.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The moves and lots since then, by which an [agent](crate::search::Agent) can follow the game.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What happened before the first decision.
    pub fn opening(&self) -> &[Event] {
        &self.opening
    }

    /// The board, the player to move, the legal moves and the result.
    pub fn state(&self) -> State {
        with_width!(&self.inner, game => notation::state(&game.engine, &game.position))
    }

    /// The board alone, which is quicker to get than the whole [state](Game::state).
    pub fn board(&self) -> Board {
        with_width!(&self.inner, game => game.engine.board(&game.position))
    }

    /// The whole position: a game [started](Setup::from) from it goes on as this one would,
    /// except that it counts repetitions afresh.
    pub fn position(&self) -> String {
        self.state().position
    }

    /// Who decides next, unless the game is over.
    pub fn to_move(&self) -> Option<Decider> {
        with_width!(&self.inner, game => game.position.decider())
    }

    /// Whether the next move is a hole, and not a word or a lot.
    pub fn awaits_hole(&self) -> bool {
        with_width!(&self.inner, game => game.position.awaits_hole())
    }

    /// What is asked, such as "Which way?", if the next move is a choice or a lot and not a hole to sow.
    pub fn question(&self) -> Option<String> {
        with_width!(&self.inner, game => game.engine.question(&game.position))
    }

    /// The hole that a choice is about, as an index of [`Board::holes`], if its rule has one in hand.
    pub fn hole_in_question(&self) -> Option<usize> {
        with_width!(&self.inner, game => game.engine.snapshot(&game.position).so_far.it.map(usize::from))
    }

    /// Whether the last hole of each player's row lies at an end of the board, between the [rows](Game::rows).
    pub fn has_end_holes(&self) -> bool {
        self.variant.rules().board.grid.has_ends
    }

    /// Who began the round that the game was started in, before any rule of its opening acted.
    pub fn first_starter(&self) -> Player {
        with_width!(&self.inner, game => game.start.starter)
    }

    /// How the game came out, once it is over.
    pub fn outcome(&self) -> Option<Outcome> {
        with_width!(&self.inner, game => game.position.outcome())
    }

    /// How many moves have been played.
    pub fn moves_played(&self) -> u64 {
        with_width!(&self.inner, game => game.position.moves)
    }

    /// The legal moves. There are none exactly when the game is over.
    pub fn legal(&self) -> Vec<Move> {
        with_width!(&self.inner, game => game.position.legal.each().map(Move).collect())
    }

    /// What a legal move is called: a hole's name, or a word.
    pub fn name_of(&self, choice: Move) -> String {
        with_width!(&self.inner, game => game.engine.move_name(&game.position, choice.0))
    }

    /// The name of the hole at an index of [`Board::holes`].
    pub fn hole_name(&self, hole: usize) -> Option<String> {
        let grid = self.variant.rules().board.grid;
        grid.holes().nth(hole).map(|hole| grid.name(hole))
    }

    /// The indices of the holes as South sees them: the farthest row first, and each from the left.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let grid = self.variant.rules().board.grid;
        let row = |row| (0..grid.columns).map(|column| grid.hole_at(row, column).into()).collect();
        (0..grid.rows).rev().map(row).collect()
    }

    /// The legal move of that name. Letter case tells holes apart, but not words.
    ///
    /// # Errors
    /// If no legal move has that name.
    pub fn find_move(&self, name: &str) -> Result<Move, Error> {
        let word = crate::lang::syntax::fold(name);
        let wanted = if self.awaits_hole() { name } else { &word };
        let found = self.legal().into_iter().find(|&choice| self.name_of(choice) == wanted);
        found.ok_or_else(|| self.illegal(name))
    }

    /// Plays a move, and all that follows from it up to the next decision.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn play(&mut self, choice: Move) -> Result<(), Error> {
        self.admit(choice)?;
        with_width!(&mut self.inner, game => game.play(choice.0));
        Ok(())
    }

    /// Like [`Game::play`], but slower, and tells what happened.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn play_with_events(&mut self, choice: Move) -> Result<Vec<Event>, Error> {
        self.admit(choice)?;
        Ok(with_width!(&mut self.inner, game => game.play_with_events(choice.0)))
    }

    /// The player to move gives the game up, and is returned. Nothing happens if no player is to move.
    pub fn forfeit(&mut self) -> Option<Player> {
        let Decider::Player(loser) = self.to_move()? else { return None };
        with_width!(&mut self.inner, game => {
            game.position.awaiting = Awaiting::Nothing(Outcome::Won(loser.rival()), GameEnding::Forfeit);
            game.position.legal = Mask::NONE;
        });
        Some(loser)
    }

    /// Any legal move, each as likely as the others.
    pub(crate) fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        with_width!(&self.inner, game => game.position.legal.any().then(|| Move(rng.pick(game.position.legal))))
    }

    fn admit(&mut self, choice: Move) -> Result<(), Error> {
        if with_width!(&self.inner, game => game.position.legal.has(choice.0)) {
            self.moves.push(choice);
            return Ok(());
        }
        Err(self.illegal(&self.name_of(choice)))
    }

    fn illegal(&self, name: &str) -> Error {
        Error::IllegalMove {
            text: name.to_owned(),
            number: self.moves_played() + 1,
            legal: self.legal().into_iter().map(|choice| self.name_of(choice)).collect(),
        }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Game({} at {})", self.variant.label(), self.position())
    }
}
