//! What must hold in every game: for each file in `variants/` under each reading, and for made-up rules.

#[path = "../command/mod.rs"]
mod command;
mod invented;
mod matches;
mod positions;

use std::sync::LazyLock;

use jerin_run::analysis::simulate;
use jerin_run::game::{Encoding, Rows};
use jerin_run::{
    Board, Decider, EventKind, Game, GameEnding, Outcome, Place, Player, Serial, Setup, State, Variant,
};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// Every game as it comes, under each single reading, and under some mixes of readings.
static READINGS: LazyLock<Vec<(String, Variant)>> = LazyLock::new(|| {
    let readings = Variant::library().into_iter().flat_map(|name| {
        let (variant, mut dice) = (Variant::load(name).unwrap(), Dice::new(1));
        let options: Vec<_> =
            variant.settings().iter().filter(|setting| !setting.choices.is_empty()).collect();
        let mut specs = vec![name.to_owned()];
        for option in &options {
            specs.extend(
                option.choices[1..].iter().map(|choice| format!("{name}:{}={}", option.name, choice.name)),
            );
        }
        for _ in 1..options.len() {
            let mix: Vec<_> =
                options.iter().map(|o| format!("{}={}", o.name, dice.pick(&o.choices).name)).collect();
            specs.push(format!("{name}:{}", mix.join(",")));
        }
        specs.into_iter().map(|spec| (spec.clone(), Variant::load(&spec).unwrap()))
    });
    readings.collect()
});

#[test]
fn formatting_keeps_made_up_rules_and_has_nothing_left_to_do() {
    let format = |text: &str| Variant::format("t".as_ref(), text, &jerin_run::NoFiles).unwrap();
    let mut dice = Dice::new(16);
    for _ in 0..100 {
        let (text, variant) = made_up(&mut dice);
        // A full stop sends a line through all the wordings, which must leave its meaning alone.
        let stopped = text.lines().map(|line| {
            line.to_owned()
                + if line.trim_end().ends_with([':', ',']) || line.trim().is_empty() { "\n" } else { ".\n" }
        });
        for plain in [format(&text), format(&stopped.collect::<String>())] {
            assert_eq!(format(&plain), plain);
            assert_eq!(
                Variant::parse("plain", &plain).unwrap().fingerprint(),
                variant.fingerprint(),
                "{text}\n{plain}"
            );
        }
    }
}

/// A made-up game's text and rules. Every one must load.
fn made_up(dice: &mut Dice) -> (String, Variant) {
    let text = if dice.below(3) == 0 { invented::rare_game(dice) } else { invented::game(dice) };
    let variant = Variant::parse("invented", &text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    (text, variant)
}

fn seeds(board: &Board) -> u32 {
    board.holes.iter().chain(&board.stores).chain(board.reserves.iter().flatten()).sum::<u32>() + board.hand
}

fn start(variant: &Variant, from: Option<String>, plain: bool, max_moves: u64) -> Game {
    let mut setup = Setup::default();
    (setup.from, setup.plain, setup.max_moves) = (from, plain, max_moves);
    Game::start(variant, &setup).unwrap()
}

/// From now on the variant's games run on machine code, unless they are plain.
fn tune(variant: &Variant) {
    assert!(Game::new(variant).tune(), "{} was not compiled", variant.label());
}

/// Why a checked game stopped.
#[derive(PartialEq)]
enum Stop {
    Over,
    Runaway,
    /// It met a second endless sowing. More would be slow, and show nothing new.
    Endless,
}

/// Plays one random game on both paths. Gives its moves, and why it stopped.
///
/// The legal moves are compared at every move, and the whole state, which costs far more, once in `stride`.
/// The engine itself asserts that seeds are conserved.
fn check_game(label: &str, variant: &Variant, dice: &mut Dice, max_moves: u64, stride: u64) -> (u64, Stop) {
    let mut games = [false, true].map(|plain| start(variant, None, plain, max_moves));
    let (mut board, mut runaway, mut idle_turns) = (games[0].state().board, false, 0);
    let total = seeds(&board);
    loop {
        let [tuned, plain] = &mut games;
        let (moves, legal) = (tuned.moves_played(), tuned.legal());
        let differ = || format!("{label}: tuned and plain differ after move {moves}");
        assert_eq!((&legal, tuned.to_move()), (&plain.legal(), plain.to_move()), "{}", differ());
        assert_eq!(legal.is_empty(), tuned.outcome().is_some(), "{label}: at {}", tuned.position());
        assert_eq!(legal.is_empty(), tuned.to_move().is_none(), "{label}: at {}", tuned.position());
        let is_compared = moves % stride == 0 || legal.is_empty();
        if is_compared {
            let state = tuned.state();
            assert_eq!(state, plain.state(), "{}", differ());
            assert_eq!(seeds(&state.board), total, "{label}: seeds were lost or made at {}", state.position);
            // A whole turn that leaves the board as it was is an endless sowing, thousands of laps long.
            idle_turns +=
                u32::from(moves > 0 && state.board == board && !state.position.contains("pending="));
            board = state.board;
        }
        if legal.is_empty() {
            return (moves, if runaway { Stop::Runaway } else { Stop::Over });
        } else if idle_turns == 2 {
            return (moves, Stop::Endless);
        }
        let choice = dice.pick(&legal);
        plain.play(choice).unwrap();
        if is_compared && dice.below(if stride == 1 { 8 } else { 2 }) == 0 {
            let events: Vec<EventKind> =
                tuned.play_with_events(choice).unwrap().into_iter().map(|e| e.kind).collect();
            runaway |= matches!(events.last(), Some(EventKind::GameEnded { why: GameEnding::Runaway, .. }));
            if !runaway && events.len() < 100_000 {
                assert_eq!(retell(board.clone(), &events), tuned.state().board.holes, "{label}: {events:#?}");
            }
        } else {
            tuned.play(choice).unwrap();
            runaway |= tuned.outcome() == Some(Outcome::Unfinished) && tuned.moves_played() < max_moves;
        }
    }
}

/// The holes that the events alone lead to.
fn retell(board: Board, events: &[EventKind]) -> Vec<u32> {
    let mut holes = board.holes;
    for event in events {
        let mut add = |place: &Place, seeds: i64| {
            if let Place::Hole(hole) = *place {
                holes[hole] = u32::try_from(i64::from(holes[hole]) + seeds).unwrap();
            }
        };
        match event {
            EventKind::Lifted { from, .. } => {
                from.iter().for_each(|(place, seeds)| add(place, -i64::from(*seeds)))
            }
            EventKind::Dropped { to, seeds, .. } => add(to, i64::from(*seeds)),
            EventKind::Moved { from, to, seeds, .. } => {
                from.iter().for_each(|(place, seeds)| add(place, -i64::from(*seeds)));
                add(to, i64::from(*seeds));
            }
            EventKind::Filled { from, holes: filled, each, .. } => {
                add(from, -i64::from(*each) * filled.len() as i64);
                filled.iter().for_each(|&hole| add(&Place::Hole(hole), i64::from(*each)));
            }
            EventKind::Endless { board, .. } | EventKind::Raced { board, .. } => {
                holes.clone_from(&board.holes)
            }
            _ => {}
        }
    }
    holes
}

fn check_reading((label, variant): &(String, Variant)) {
    let (mut dice, mut moves) = (Dice::new(7), 0);
    while moves < 500 {
        let (played, stop) = check_game(label, variant, &mut dice, 600, 15);
        assert!(stop != Stop::Runaway, "{label}: the rules ran away");
        moves += played.max(1);
    }
}

#[test]
fn library_games_keep_their_seeds_and_play_alike_on_both_paths() {
    READINGS.par_iter().for_each(|reading @ (label, variant)| {
        // A test build is slow to compile rules, so only the test below compiles every reading.
        if !label.contains(':') {
            tune(variant);
            assert!(check_commands(label, variant, 20, 3), "{label}");
        }
        check_reading(reading);
    });
}

#[test]
#[ignore = "it takes minutes"]
fn all_readings_and_more_made_up_rules_play_alike_at_length() {
    READINGS.par_iter().inspect(|(_, variant)| tune(variant)).for_each(check_reading);
    check_made_up(1000..6000);
}

#[test]
fn games_of_every_size_play_alike_on_both_paths() {
    for game in ["jerin", "kalah"] {
        for size in [
            "1,seeds=1",
            "3,seeds=5",
            "8,seeds=15",
            "8,seeds=16",
            "9,seeds=4",
            "32,seeds=3",
            "33,seeds=4",
            "6,seeds=300",
        ] {
            let spec = format!("{game}:holes={size}");
            let Ok(variant) = Variant::load(&spec) else {
                assert_eq!(spec, "jerin:holes=1,seeds=1", "only a game too small for a four is refused");
                continue;
            };
            tune(&variant);
            check_game(&spec, &variant, &mut Dice::new(3), 300, 1);
        }
    }
}

/// Gives how many of the games had no move, and how many were simulated.
fn check_made_up(seeds: std::ops::Range<u64>) -> (usize, usize) {
    let check = |seed| {
        let mut dice = Dice::new(seed);
        let (text, variant) = made_up(&mut dice);
        tune(&variant);
        let (moves, stop) = check_game(&text, &variant, &mut dice, 150, 1);
        // `simulate` first tries 32 long games, which takes seconds if they or their sowings are endless.
        (moves == 0, moves < 150 && stop == Stop::Over && check_commands(&text, &variant, 4, 2))
    };
    let checked: Vec<(bool, bool)> = seeds.into_par_iter().map(check).collect();
    (checked.iter().filter(|it| it.0).count(), checked.iter().filter(|it| it.1).count())
}

#[test]
fn made_up_rules_keep_their_seeds_and_play_alike_on_both_paths() {
    let (unplayed, simulated) = check_made_up(0..300);
    // A race may end a game before its first move, and holes that nobody owns may leave none to make.
    assert!(unplayed <= 3 && simulated > 45, "{unplayed} had no move, and {simulated} were simulated");
}

#[test]
fn an_observation_shows_every_change_of_the_board_and_every_move_has_an_action() {
    let check = |label: &str, variant: &Variant, dice: &mut Dice| {
        let mut game = start(variant, None, true, 40);
        let (encoding, mut before) = (Encoding::new(&game), None);
        let names = encoding.features();
        let shown = |part: &str| names.iter().any(|name| name.starts_with(part));
        while game.outcome().is_none() {
            let (state, mut rows, actions) = (game.state(), Rows::default(), encoding.legal(&game));
            encoding.observe(&game, &mut rows);
            let numbers = rows.observations;
            assert_eq!(numbers.len(), names.len(), "{label}");
            let seeds = state.board.holes.iter().chain(&state.board.stores);
            assert!(seeds.zip(&numbers).all(|(&seeds, &number)| seeds as f32 == number), "{label}");
            let first: &State = before.get_or_insert_with(|| state.clone());
            assert!(
                first.board.owners == state.board.owners || shown("owns ") || shown("closed "),
                "{label}"
            );
            assert!(first.board.marks == state.board.marks || shown("claims "), "{label}");
            assert!(state.counters.keys().all(|name| shown(name)), "{label}");

            assert!(
                (0..).zip(rows.legal).all(|(action, is_legal)| is_legal == actions.contains(&action)),
                "{label}"
            );
            assert!(actions.iter().map(|&action| &encoding.actions()[action]).eq(&state.legal), "{label}");
            let all = (0..300).filter(|&action| encoding.choice(&game, action).is_some());
            assert_eq!(all.count(), actions.len(), "{label}");
            assert!(encoding.has_lots() || state.to_move != Some(Decider::Chance), "{label}");
            game.play(encoding.choice(&game, dice.pick(&actions)).unwrap()).unwrap();
            // More endless sowings would be slow, and show nothing new.
            if game.board() == state.board
                && game.question().is_none()
                && !state.position.contains("pending=")
            {
                break;
            }
        }
    };
    (2000..2120).into_par_iter().for_each(|seed| {
        let mut dice = Dice::new(seed);
        let (text, variant) = made_up(&mut dice);
        check(&text, &variant, &mut dice);
    });
}

#[test]
fn a_move_that_runs_away_counts_no_laps_and_no_rounds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loop.mancala");
    let rules = "turn start, if (turn > 3 and own store > 0) or round > 1: end round\nnew round: you begin";
    std::fs::write(
        &path,
        format!("game \"Loop\"\nboard 2 x 6\nstart with 4 in each hole\nsow anticlockwise\n{rules}\n"),
    )
    .unwrap();
    let from = "4,4,4,4,4,4,4,4,4,4,4,4 1,1 south turn=1";
    for way in [&[][..], &["--plain"]] {
        let simulate = ["simulate", path.to_str().unwrap(), "--games", "1", "--json", "--from", from];
        let tally = command::stdout(&[&simulate, way].concat());
        assert!(tally.contains(r#""moves":3,"laps":2,"rounds":0,"#), "{tally}");
    }
}

#[test]
fn a_move_tried_after_a_round_follows_the_rules_as_they_then_stand() {
    let text = "game \"Late\"\nboard 2 x 6\nstart with 4 in each hole\nsow anticlockwise\n\
        last seed, if turn <= 2: take it\nturn end, if turn >= 6: end round\n\
        round end, if any own holes that leave taken > 0: win\n";
    for plain in [false, true] {
        let mut game = start(&Variant::parse("late", text).unwrap(), None, plain, 100);
        for name in ["A", "a", "B", "b", "C", "c"] {
            game.play(game.find_move(name).unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(Player::North)));
    }
}

/// `simulate` and `perft` go from move to move in ways of their own. Says whether the rules could be simulated.
fn check_commands(label: &str, variant: &Variant, games: u64, depth: u32) -> bool {
    let [tuned, plain] = [false, true].map(|plain| {
        let game = start(variant, None, plain, 150);
        (simulate(&game, &Default::default(), games, 1, &Serial, &|_| ()).ok(), game.perft(depth, &Serial))
    });
    assert_eq!(tuned, plain, "{label}");
    tuned.0.is_some()
}

/// The same state with South and North changed round. The board must have an even number of rows.
fn turned(state: &State) -> State {
    let half = state.board.holes.len() / 2;
    let swap_case = |text: &str| -> String {
        text.chars()
            .map(|c| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
            .collect()
    };
    let letters = |text: &str| {
        (text[half..].to_owned() + &text[..half]).replace('S', "s").replace('N', "S").replace('s', "N")
    };
    let mut turned = state.clone();
    turned.board.holes.rotate_left(half);
    turned.board.stores.reverse();
    turned.board.reserves.iter_mut().for_each(|reserves| reserves.reverse());
    (turned.board.owners, turned.board.marks) = (letters(&state.board.owners), letters(&state.board.marks));
    if let Some(Decider::Player(player)) = &mut turned.to_move {
        *player = player.rival();
    }
    if let Some(Outcome::Won(player)) = &mut turned.result {
        *player = player.rival();
    }
    for name in &mut turned.legal {
        // Past Z, holes have two letters.
        let is_hole = name.trim_end_matches(|c: char| c.is_ascii_digit()).len() <= 2 && name != "no";
        *name = match name.as_str() {
            "south" => "north".to_owned(),
            "north" => "south".to_owned(),
            _ if is_hole => swap_case(name),
            _ => name.clone(),
        };
    }
    turned
}

#[test]
fn a_game_that_names_no_side_turns_with_its_board() {
    let checked = Variant::library().into_par_iter().filter(|name| {
        let variant = Variant::load(name).unwrap();
        let first = Game::new(&variant).state();
        let file = std::fs::read_to_string(format!("variants/{name}.mancala")).unwrap();
        let rules = || file.lines().flat_map(|line| line.split(['"', '#']).next());
        let names_a_side = rules().any(|line| line.contains("south") || line.contains("north"));
        let half = first.board.holes.len() / 2;
        // The position below is written without stones, so they would not turn with it.
        if names_a_side
            || !first.board.stones.is_empty()
            || !first.board.owners.starts_with(&"S".repeat(half))
            || first.board.holes.len() % 2 == 1
        {
            return false;
        }
        let from = |state: &State, player: Player| {
            let list = |numbers: &[u32]| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            let reserves =
                state.board.reserves.map_or(String::new(), |seeds| format!("reserve={}", list(&seeds)));
            let text = format!(
                "{} {} {player} starter={player} {reserves}",
                list(&state.board.holes),
                list(&state.board.stores)
            );
            start(&variant, Some(text), false, 400)
        };
        let (mut south, mut north) = (from(&first, Player::South), from(&turned(&first), Player::North));
        let mut dice = Dice::new(5);
        loop {
            let (mut wanted, mut found) = (turned(&south.state()), north.state());
            let choice = (!wanted.legal.is_empty()).then(|| dice.below(wanted.legal.len()));
            let answer = choice.map(|choice| wanted.legal[choice].clone());
            for state in [&mut wanted, &mut found] {
                state.legal.sort();
                state.counters.clear();
                state.position.clear();
            }
            assert_eq!(wanted, found, "{name}: after move {}", south.moves_played());
            let (Some(choice), Some(answer)) = (choice, answer) else { return true };
            south.play(south.legal()[choice]).unwrap();
            north.play(north.find_move(&answer).unwrap()).unwrap();
        }
    });
    assert!(checked.count() * 2 > Variant::library().len());
}

#[test]
fn rules_that_never_come_to_a_decision_leave_the_game_unfinished() {
    for rules in [
        "turn start: end turn",
        "round start: end round\nnew round: you begin",
        "passing seed: move it to hand",
        "last seed, if own store = 0: take 1 from it, sow all holes\nlast seed: move own store to it, sow all holes",
        "lift: repeat 30000 times: repeat 30000 times: repeat 30000 times: move it to next hole",
    ] {
        let text =
            format!("game \"Loop\"\nboard 2 x 6\nstart with 4 in each hole\nsow anticlockwise\n{rules}\n");
        let mut game = Game::new(&Variant::parse("loop", &text).unwrap());
        while let Some(&choice) = game.legal().first().filter(|_| game.moves_played() < 3) {
            game.play(choice).unwrap();
        }
        assert_eq!((game.outcome(), seeds(&game.state().board)), (Some(Outcome::Unfinished), 48), "{rules}");
    }
}

#[test]
fn a_position_that_the_rules_never_reach_plays_alike_on_both_paths() {
    let variant = Variant::load("jerin").unwrap();
    tune(&variant);
    for from in [
        "4,4,0,4,4,4,4,4,4,4,4,8 0,0 south SS-SSSNNNNNN",
        "4,4,4,4,4,4,4,4,4,4,4,4 0,0 south direction=clockwise pending=sowing",
        "4,4,4,4,4,4,4,4,4,4,4,4 0,0 south SSSSSSNNNNNN ..S......N..",
    ] {
        let [tuned, plain] = [false, true].map(|plain| {
            let mut game = start(&variant, Some(from.to_owned()), plain, 300);
            std::iter::from_fn(|| {
                game.play(*game.legal().last()?).unwrap();
                Some(game.position())
            })
            .collect::<Vec<_>>()
        });
        assert!(tuned.len() > 10 && tuned == plain, "{from}");
    }
}

#[test]
fn closing_a_hole_that_is_nobodys_makes_a_new_position() {
    let text = "game \"Shut\"\nboard 3 x 3\nstart with 1 in each hole\nsow anticlockwise along \"A1-C1 C2-A2 a1-c1\"\n\
        lift: end turn\nturn end, if turn = 1: close column 2 in row 2\nwhen position occurs 2 times: end round\n";
    for plain in [false, true] {
        let mut game = start(&Variant::parse("shut", text).unwrap(), None, plain, 100);
        while let Some(&choice) = game.legal().first() {
            game.play(choice).unwrap();
        }
        // After two moves only the centre hole differs from the start. The third repeats the first's position.
        assert_eq!(game.moves_played(), 3);
    }
}
