//! One game, a move at a time.

use std::path::PathBuf;

use jerin_run::game::{Replay, Rows};
use jerin_run::{Decider, Move, NoFiles, Outcome, Setup, output};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::variant::{Named, Variant};
use crate::{as_python, refusal};

/// A game in play. `position`, `rounds` and `max_moves` are the command line's `--from`, `--rounds`
/// and `--max-moves`.
#[pyclass(module = "jerin_run")]
#[derive(Clone)]
pub struct Game {
    /// The rules that it is played by.
    #[pyo3(get)]
    pub variant: Variant,
    pub inner: jerin_run::Game,
}

impl Game {
    /// The legal move that has this name, or this action.
    pub fn find(&self, given: &Bound<'_, PyAny>) -> PyResult<Move> {
        let (py, encoding) = (given.py(), self.variant.encoding());
        if given.is_instance_of::<PyString>() {
            let action = self.variant.names(py)?.actions.bind(py).get_item(given)?;
            let found = action.and_then(|action| encoding.choice(&self.inner, action.extract().ok()?));
            return found
                .map_or_else(|| self.inner.find_move(&given.extract::<String>()?).map_err(refusal), Ok);
        }
        let action: i64 = given.extract()?;
        let found = usize::try_from(action).ok().and_then(|action| encoding.choice(&self.inner, action));
        found.ok_or_else(|| {
            refusal(format!("action {action} is not legal: the legal actions are {:?}", self.legal_actions()))
        })
    }
}

type Pickled = (Variant, Option<String>, Option<u32>, u64);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant, position = None, rounds = None, max_moves = None))]
    fn new(
        variant: Named,
        position: Option<String>,
        rounds: Option<u32>,
        max_moves: Option<u64>,
    ) -> PyResult<Game> {
        if rounds == Some(0) || max_moves == Some(0) {
            return Err(refusal("`rounds` and `max_moves` must be at least 1"));
        }
        let mut setup = Setup::default();
        (setup.from, setup.rounds, setup.max_moves) =
            (position, rounds, max_moves.unwrap_or(setup.max_moves));
        Ok(Game { inner: variant.0.start(&setup)?, variant: variant.0 })
    }

    /// The names of the legal moves. There are none exactly when the game is over.
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let names = &self.variant.names(py)?.by_action;
        PyList::new(py, self.legal_actions().into_iter().map(|action| names[action].bind(py)))
    }

    /// The same moves, as places in `Variant.actions`.
    fn legal_actions(&self) -> Vec<usize> {
        self.variant.encoding().legal(&self.inner)
    }

    /// Plays a move, by its name or its action, and all that follows up to the next decision.
    #[pyo3(signature = (choice, /))]
    fn play(&mut self, choice: &Bound<'_, PyAny>) -> PyResult<()> {
        self.inner.play(self.find(choice)?).map_err(refusal)
    }

    /// The board, the player to move, the legal moves and the result, as `trace --json` gives them.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        as_python(py, &self.inner.state())
    }

    /// The position as numbers, which `Variant.features` names.
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        let mut rows = Rows::default();
        self.variant.encoding().observe(&self.inner, &mut rows);
        PyArray1::from_vec(py, rows.observations)
    }

    /// `"south"`, `"north"`, `"chance"` for a lot, or None when the game is over.
    #[getter]
    fn to_move(&self) -> Option<&'static str> {
        self.inner.to_move().map(Decider::word)
    }

    /// `"south"`, `"north"`, `"draw"`, `"unfinished"` if a limit stopped the game, or None while it goes on.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.inner.outcome().map(Outcome::word)
    }

    /// What is asked, if the next move is a choice or a lot and not a hole to sow.
    #[getter]
    fn question(&self) -> Option<String> {
        self.inner.question()
    }

    /// The whole position, as `Game(variant, position)` takes it.
    #[getter]
    fn position(&self) -> String {
        self.inner.position()
    }

    /// The names of the moves so far.
    #[getter]
    fn moves(&self) -> PyResult<Vec<String>> {
        let mut again = self.variant.start(self.inner.setup())?;
        let named = self.inner.moves().iter().map(|&choice| {
            let name = again.name_of(choice);
            again.play(choice).map(|()| name).map_err(refusal)
        });
        named.collect()
    }

    /// The game as the text of a record, in the notation that a file of this name would have.
    #[pyo3(signature = (name = PathBuf::from("game.toml")))]
    fn record(&self, name: PathBuf) -> PyResult<String> {
        let mut replay = Replay::new(self.variant.rules(), self.inner.setup()).map_err(refusal)?;
        self.inner.moves().iter().try_for_each(|&choice| replay.play(choice)).map_err(refusal)?;
        if let Some(part) = replay.left_out(&name).first() {
            return Err(refusal(format!(
                "`{}` has no place for {part}; ask for a .toml record",
                name.display()
            )));
        }
        replay.to_text(name, &NoFiles).map_err(refusal)
    }

    /// A game that goes on from here by itself.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.clone()
    }

    fn __getnewargs__(&self) -> Pickled {
        let setup = self.inner.setup();
        (self.variant.clone(), setup.from.clone(), setup.rounds, setup.max_moves)
    }

    /// The moves, and not the position alone, since repetition rules count the past.
    fn __getstate__(&self) -> PyResult<Vec<String>> {
        self.moves()
    }

    fn __setstate__(&mut self, moves: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        moves.iter().try_for_each(|choice| self.play(choice))
    }

    fn __str__(&self) -> String {
        output::board_text(&self.inner)
    }

    fn __repr__(&self) -> String {
        format!("<Game {} at {}>", self.variant.label(), self.position())
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Game>) -> PyResult<Bound<'py, PyAny>> {
        let (rows, has_end_holes) = (this.borrow().inner.rows(), this.borrow().inner.has_end_holes());
        this.py().import("jerin_run._drawing")?.call_method1("board_svg", (this, rows, has_end_holes))
    }
}
