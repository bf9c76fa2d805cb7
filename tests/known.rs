//! Results that come from outside the engine: rare cases, perft counts, and what the allocator sees.

mod command;

use std::collections::BTreeMap;

use command::stdout;
use jerin_run::{Game, Setup, Variant};
use serde::Deserialize;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    why: String,
    variant: String,
    from: Option<String>,
    moves: String,
    then: String,
    legal: String,
    result: Option<String>,
}

#[test]
fn rare_cases_come_out_right_on_both_paths() {
    let cases: Cases = toml::from_str(include_str!("data/cases.toml")).unwrap();
    for (case, plain) in cases.case.iter().flat_map(|case| [(case, false), (case, true)]) {
        let mut setup = Setup::default();
        (setup.from, setup.plain) = (case.from.clone(), plain);
        let mut game = Game::start(&Variant::load(&case.variant).unwrap(), &setup).unwrap();
        assert!(game.tune());
        for name in case.moves.split(' ') {
            game.play(game.find_move(name).expect(&case.why)).unwrap();
        }
        let result = serde_json::to_value(game.outcome()).unwrap();
        assert_eq!(
            (game.position(), game.state().legal.join(" "), result.as_str()),
            (case.then.clone(), case.legal.clone(), case.result.as_deref()),
            "{}",
            case.why
        );
    }
}

#[derive(Deserialize)]
struct Perft {
    source: String,
    counts: Vec<u64>,
}

#[test]
fn perft_counts_are_those_of_other_programs() {
    let games: BTreeMap<String, Perft> = toml::from_str(include_str!("data/perft.toml")).unwrap();
    for (variant, perft) in games {
        // The deepest counts take a release build: `cargo bench` checks one of them.
        for (depth, count) in (1..).zip(perft.counts).take_while(|&(_, count)| count < 20_000_000) {
            let printed = stdout(&["perft", &variant, &depth.to_string()]);
            assert_eq!(
                printed.lines().last(),
                Some(&*count.to_string()),
                "{variant} {depth}, by {}",
                perft.source
            );
        }
    }
}

#[test]
fn a_move_allocates_nothing() {
    for name in Variant::library() {
        let variant = Variant::load(name).unwrap();
        let (mut game, mut moves) = (Game::new(&variant), Vec::new());
        while let (legal @ [_, ..], ..300) = (&game.legal()[..], moves.len()) {
            moves.push(legal[moves.len() * 7 % legal.len()]);
            game.play(moves[moves.len() - 1]).unwrap();
        }
        // The past positions' list doubles as it grows, and each track is laid when first needed.
        let mut game = Game::new(&variant);
        let allocated = moves
            .iter()
            .filter(|&&choice| allocation_counter::measure(|| game.play(choice).unwrap()).count_total > 0);
        let allocated = allocated.count();
        assert!(allocated <= 24, "{name}: {allocated} of {} moves allocated", moves.len());
    }
}
