use super::*;
use crate::analysis::simulate::Tally;
use crate::base::host::Serial;
use crate::base::player::Player;
use crate::base::rng::Rng;
use crate::base::state::{Decider, Outcome};
use crate::engine::with_width;
use crate::game::play::{Game, Move, Setup};
use crate::game::variant::Variant;

const TWO_ROWS: &str = "game \"Test\"\nboard 2 x 4\nstart with 3 in each hole\n";

/// Captured seeds join the captor's loop, and a player who cannot sow has lost.
const FOUR_ROWS: &str = "game \"Test\"\nboard 4 x 4\nstart with 2 in each hole\n\
    sow anticlockwise around own rows\nplay own holes holding 2 or more\n\
    last seed in own inner hole, if seeds in facing holes > 0: move facing holes to it, end turn\n\
    when stuck: lose\n";

fn player(text: &str) -> Strategy {
    text.parse().unwrap()
}

fn library(spec: &str) -> Game {
    Game::new(&Variant::load(spec).unwrap())
}

fn written(text: &str) -> Game {
    Game::new(&Variant::parse("test.mancala", text).unwrap_or_else(|error| panic!("{error}")))
}

fn simulate(game: &Game, [south, north]: [Strategy; 2], games: u64) -> Tally {
    crate::analysis::simulate(game, &Players::new(south, north).with_opening(0), games, 1, &Serial, &|_| ())
        .unwrap()
}

/// Games won against random play, of `games` from each seat.
fn wins(game: &Game, strategy: &str, games: u64) -> [u64; 2] {
    let south = simulate(game, [player(strategy), Strategy::Random], games);
    let north = simulate(game, [Strategy::Random, player(strategy)], games);
    [south.wins.south, north.wins.north]
}

/// The positions of a random game at which a player decides.
fn along(game: &Game, seed: u64) -> impl Iterator<Item = Game> + use<> {
    let mut rng = Rng::new(seed, 0);
    let games =
        std::iter::successors(Some(game.clone()), move |game| Some(after(game, game.random_move(&mut rng)?)));
    games.filter(|game| matches!(game.to_move(), Some(Decider::Player(_))))
}

fn after(game: &Game, choice: Move) -> Game {
    let mut next = game.clone();
    next.play(choice).unwrap();
    next
}

/// Plain minimax for South, on a game with no lots or choices inside a turn. Wins are near 1,000.
fn minimax(game: &Game, root: &Game, depth: u32) -> f64 {
    let [round, now] = [root, game].map(|game| with_width!(&game.inner, game => game.position.round));
    let win = 1000.0 - (game.moves_played() - root.moves_played()) as f64;
    match game.outcome() {
        Some(Outcome::Won(winner)) => return if winner == Player::South { win } else { -win },
        Some(_) => return 0.0,
        None if depth == 0 || now != round => {
            let lead = with_width!(&game.inner, game => evaluation::lead(&game.engine, &game.position, round, Player::South));
            return f64::from(lead) / f64::from(evaluation::SEED);
        }
        None => {}
    }
    let values = game.legal().into_iter().map(|choice| minimax(&after(game, choice), root, depth - 1));
    values
        .reduce(if game.to_move() == Some(Decider::Player(Player::South)) { f64::max } else { f64::min })
        .unwrap()
}

/// What [`minimax`] makes of a move, for the player who makes it.
fn true_value(game: &Game, choice: Move, depth: u32) -> f64 {
    let south = minimax(&after(game, choice), game, depth - 1);
    if game.to_move() == Some(Decider::Player(Player::South)) { south } else { -south }
}

fn number(value: Value) -> f64 {
    match value {
        Value::Seeds(number) | Value::Rate(number) => number,
        Value::WinsIn(moves) => 1000.0 - f64::from(moves),
        Value::LosesIn(moves) => f64::from(moves) - 1000.0,
    }
}

#[test]
fn searchers_beat_random_play_from_either_seat() {
    for name in ["kalah", "oware", "jerin"] {
        for strategy in ["alphabeta", "mcts"] {
            let won = wins(&library(name), strategy, 10);
            assert!(won.iter().all(|&won| won >= 9), "{name}, {strategy}: {won:?}");
        }
    }
}

#[test]
fn searchers_win_most_games_of_other_kinds() {
    let fewest = "sow anticlockwise through own store\nround end: a player wins if own store < rival store\n";
    let blocking = "sow anticlockwise\nwhen stuck: lose\n";
    let choices =
        "sow anticlockwise\nlift: pick-direction\nlast seed makes 2 or 4: lot: choose rival holes: take it\n";
    let games = [fewest, blocking, choices].map(|rules| format!("{TWO_ROWS}{rules}"));
    for text in games.iter().map(String::as_str).chain([FOUR_ROWS]) {
        for strategy in ["alphabeta:nodes=500", "mcts:nodes=100"] {
            let won = wins(&written(text), strategy, 10);
            assert!(won[0] + won[1] >= 14, "{strategy}: {won:?} in\n{text}");
        }
    }
}

#[test]
fn alphabeta_gives_the_values_of_plain_minimax() {
    let shallow = ["kalah", "oware", "jerin", "awagagae"].map(|name| (library(name), 4));
    for (start, depth) in
        shallow.into_iter().chain([(written(FOUR_ROWS), 3), (library("kalah:holes=3,seeds=2"), 40)])
    {
        let strategy = Strategy::AlphaBeta(Budget::Depth(depth));
        for game in along(&start, 1).take(120).step_by(3) {
            let values = strategy.values(&game, 1);
            assert_eq!(values.iter().map(|value| value.0).collect::<Vec<_>>(), game.legal());
            for &(choice, value) in &values {
                assert_eq!(number(value), true_value(&game, choice, depth), "{game:?}, {choice:?}");
            }
            let best = values.iter().map(|value| number(value.1)).reduce(f64::max);
            let chosen = strategy.suggest(&game, 2).unwrap();
            assert_eq!(Some(true_value(&game, chosen, depth)), best, "{game:?}");
        }
    }
}

#[test]
fn what_mcts_proves_is_true() {
    let mut proofs = 0;
    for game in (0..5).flat_map(|seed| along(&library("kalah:holes=3,seeds=2"), seed).skip(2)) {
        for (choice, value) in player("mcts").values(&game, 1) {
            // A proof need not be the shortest.
            match (value, true_value(&game, choice, 40)) {
                (Value::WinsIn(_), truth) => assert!(truth >= number(value), "{game:?}"),
                (Value::LosesIn(_), truth) => assert!(truth <= number(value), "{game:?}"),
                _ => continue,
            }
            proofs += 1;
        }
    }
    assert!(proofs > 10);
}

#[test]
fn a_round_counts_as_it_ended_though_the_stores_are_emptied() {
    let setup = Setup { from: Some("0,0,0,0,0,2,3,1,1,1,0,0 20,20 south".to_owned()), ..Setup::default() };
    let game = Game::start(&Variant::load("jerin").unwrap(), &setup).unwrap();
    assert_eq!(player("alphabeta").values(&game, 1), [(Move(5), Value::Seeds(8.0))]);
}

#[test]
fn greedy_play_looks_through_lots_and_the_choices_of_either_player() {
    // Sowing A leaves South with 0, 4, 4 and 4.
    let first_value = |rule: &str| {
        let game = written(&format!("{TWO_ROWS}sow anticlockwise\nlast seed: {rule}\n"));
        Strategy::Greedy.values(&game, 1)[0].1
    };
    assert_eq!(first_value("choose own holes: take it"), Value::Seeds(4.0));
    assert_eq!(first_value("as rival: choose rival holes: rival takes it"), Value::Seeds(0.0));
    // South would take 4 seeds, or North 3.
    assert_eq!(first_value("lot: take rightmost own holes"), Value::Seeds(0.5));
    assert_eq!(first_value("lot: rival takes rightmost own holes"), Value::Seeds(-0.5));
}

#[test]
fn chance_breaks_ties() {
    let game = library("oware");
    let mut chosen: Vec<Move> = (0..60).filter_map(|seed| Strategy::Greedy.suggest(&game, seed)).collect();
    chosen.sort();
    chosen.dedup();
    assert_eq!(chosen, game.legal());
}

/// `simulate` reuses its memory and its table from move to move, and these seats never do.
#[test]
fn searching_leaves_no_trace_in_any_game_of_the_library() {
    let players = [player("alphabeta:nodes=60"), player("mcts:nodes=3")];
    for name in Variant::library() {
        let start =
            Game::start(&Variant::load(name).unwrap(), &Setup { max_moves: 40, ..Setup::default() }).unwrap();
        let (mut moves, mut laps) = (0, 0);
        for number in 0..2 {
            let (mut game, mut rng) = (start.clone(), Rng::new(1, number));
            while game.outcome().is_none() {
                let mut seats = Seats::new(
                    &Players::new(players[0].clone(), players[1].clone()).with_opening(0),
                    &start,
                    0,
                );
                seats.rng = rng;
                game.play(seats.choose(&game).unwrap().unwrap()).unwrap();
                rng = seats.rng;
            }
            moves += game.moves_played();
            laps += with_width!(&game.inner, game => game.context.laps);
        }
        let tally = simulate(&start, players.clone(), 2);
        assert_eq!((tally.moves, tally.laps), (moves, laps), "{name}");
    }
}

#[test]
fn a_budget_of_nodes_is_kept_and_more_of_them_play_better() {
    let players = [Strategy::ladder(0), Strategy::ladder(5)];
    assert_eq!(players, [player("alphabeta:nodes=16"), player("alphabeta:nodes=512")]);
    let tally = simulate(&library("oware"), players, 20);
    assert!(tally.wins.north >= 16, "{tally:?}");
    assert!((tally.moves * 100..tally.moves * 290).contains(&tally.nodes), "{tally:?}");
    assert_eq!(Strategy::ladder(u32::MAX), player("alphabeta:nodes=100000000"));
}

#[test]
fn the_limit_of_moves_is_no_part_of_a_search() {
    let start = |max_moves| {
        Game::start(&Variant::load("kalah").unwrap(), &Setup { max_moves, ..Setup::default() }).unwrap()
    };
    for strategy in ["alphabeta:depth=6", "mcts"].map(player) {
        let [short, long] = [1, 1000].map(|limit| strategy.values(&start(limit), 1));
        assert_eq!(short, long);
        let tally = simulate(&start(1), [strategy.clone(), strategy], 2);
        assert!(tally.nodes > 2000 && tally.moves == 2, "{tally:?}");
    }
}

#[test]
fn very_long_moves_use_up_a_budget() {
    let game = written(
        "game \"Test\"\nboard 2 x 6\nstart with 4 in each hole\nsow anticlockwise\ncounter spins\nlast seed:\n  repeat 10 times:\n    repeat 30000 times: add 1 to spins\n",
    );
    for strategy in ["alphabeta", "mcts"] {
        let mut seats = Seats::new(&Players::new(player(strategy), Strategy::Random), &game, 1);
        seats.choose(&game).unwrap();
        assert!((6..=12).contains(&seats.nodes()), "{strategy}: {}", seats.nodes());
    }
}

/// Plays the last legal move, and from its game's move `errs` on one that is not legal.
struct Last {
    errs: u64,
}

impl Agent for Last {
    fn choose(&mut self, game: &Game) -> Result<Move, Forfeit> {
        Ok(if game.moves_played() < self.errs { *game.legal().last().unwrap() } else { Move(99) })
    }
}

#[test]
fn an_agent_of_the_users_own_takes_a_seat() {
    let (start, last) = (library("oware"), |errs| Strategy::custom("last", move || Last { errs }));
    let mut game = start.clone();
    while let Some(&choice) = game.legal().last() {
        game.play(choice).unwrap();
    }
    let tally = simulate(&start, [last(u64::MAX), last(u64::MAX)], 3);
    assert_eq!((tally.moves, tally.distinct), (3 * game.moves_played(), 1));

    let tally = simulate(&start, [last(4), Strategy::Random], 3);
    assert_eq!((tally.moves, tally.wins.north, tally.forfeits), (12, 3, 3));
    assert!(tally.first_forfeit.unwrap().contains("South gave up game 1: it played"));
}

#[test]
fn strategies_are_read_as_they_are_written() {
    for text in [
        "random",
        "greedy",
        "alphabeta:depth=6",
        "alphabeta:nodes=5000",
        "mcts:nodes=1000",
        "strong:depth=3,tables=no",
    ] {
        assert_eq!(player(text).to_string(), text);
        let json = serde_json::to_string(&player(text)).unwrap();
        assert_eq!(json, format!("\"{text}\""));
        assert_eq!(serde_json::from_str::<Strategy>(&json).unwrap(), player(text));
    }
    assert_eq!(player(" AlphaBeta : Depth = 6 "), player("alphabeta:depth=6"));
    assert_eq!(player("Strong: Easy"), player("strong:nodes=100"));
    assert_eq!(player("strong"), player("strong:medium, tables=yes"));
}

#[test]
fn a_bad_strategy_is_explained() {
    for (text, help) in [
        ("alpha-beta", "did you mean `alphabeta`?"),
        ("", "the players are `random`, `greedy`, `alphabeta`, `mcts`, `strong` and `perfect`"),
        ("greedy:depth=2", "`greedy` takes no budget"),
        ("alphabeta:6", "as in `alphabeta:nodes=1000`"),
        ("alphabeta:depth=2,nodes=9", "give one budget"),
        ("alphabeta:dept=2", "did you mean `depth`?"),
        ("mcts:depth=2", "its budget is in `nodes`"),
        ("alphabeta:depth=65", "from 1 to 64"),
        ("strong:eazy", "did you mean `easy`?"),
        ("strong:easy,nodes=5", "give one grade or budget"),
        ("strong:tables=7", "must be `yes` or `no`"),
        ("mcts:nodes=0", "from 1 to 1,000,000"),
    ] {
        let error = text.parse::<Strategy>().unwrap_err().to_string();
        assert!(error.contains(help), "{text}: {error}");
    }
}
