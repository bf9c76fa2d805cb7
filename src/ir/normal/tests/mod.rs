//! The normal form is played against the rules that it came from.

pub mod invented;

use super::*;
use crate::base::rng::Rng;
use crate::base::state::State;
use crate::engine::{AnyMatch, with_width};
use crate::game::variant::Variant;
use crate::ir::{Condition, Rule, Site};

/// The normal form as rules again, with the slots and numbers that play needs.
fn playable(rules: &Rules) -> Rules {
    let counters = (0..rules.counters.len() as u8).map(Variable::Counter);
    let order: Vec<Variable> = counters.chain((0..rules.zones.len() as u8).map(Variable::Zone)).collect();
    let NormalForm { board, sowing, legality, pieces, has_rounds, .. } =
        NormalForm::numbered(rules, &order, |_| {});
    let rule = |event, when, steps| Rule { site: Site::default(), event, when, steps };
    let pieces = pieces.into_iter().map(|piece| rule(piece.event, piece.when, piece.steps));
    let rounds = has_rounds.then(|| rule(Event::NewRound, Condition::Always(true), Vec::new()));
    Rules { board, sowing, legality, rules: pieces.chain(rounds).collect(), ..rules.clone() }
}

fn random_game(rules: &Rules, seed: u64, moves: usize) -> Vec<State> {
    let (mut game, mut rng) =
        (AnyMatch::new(&Default::default(), rules, Vec::new(), None), Rng::new(seed, 0));
    with_width!(&mut game, game => {
        game.open();
        let mut states = vec![game.engine.state(&game.position)];
        while game.position.outcome().is_none() && states.len() <= moves {
            game.play(rng.pick(game.position.legal));
            states.push(game.engine.state(&game.position));
        }
        states
    })
}

fn assert_plays_the_same(rules: &Rules, moves: usize, label: &str) {
    let normal = playable(rules);
    for seed in 0..2 {
        let [written, normal] = [rules, &normal].map(|rules| random_game(rules, seed, moves));
        let parting = written.iter().zip(&normal).find(|(a, b)| a != b);
        assert_eq!(parting, None, "{label}");
    }
}

#[test]
fn every_reading_of_the_library_plays_as_its_normal_form() {
    for name in Variant::library() {
        let variant = Variant::load(name).unwrap();
        assert_plays_the_same(variant.rules(), 300, name);
        for (option, value) in variant.readings() {
            let reading = variant.with(&option, &value).unwrap();
            assert_plays_the_same(reading.rules(), 150, &reading.label());
        }
    }
}

const HEADS: &[&str] = &[
    "",
    "",
    "",
    " makes 4",
    " makes 4",
    " makes 2 or 3",
    " makes odd",
    " in empty hole",
    " in occupied hole",
    " in own hole",
    " in rival hole",
    " makes 3 in own row",
    " in rival claim",
    " in own empty hole",
    " in \"A b\"",
    " in holes holding 4",
];
const TESTS: &[&str] = &[
    "it holds 4",
    "it is empty",
    "seeds < 3",
    "seeds != 4 and lap > 1",
    "it is not in own holes or seeds > 2",
    "not (it is claimed and turn > 5)",
    "rival store < own store",
    "as rival (own seeds > 9 and own store <= 4)",
    "no own empty holes",
    "any rival occupied holes in column 1",
    "own holes are empty",
    "next hole is occupied",
    "tally is odd",
    "own store > 2",
    "taken > 0",
    "hand > 0",
    "capturer is you",
    "first own hole is empty",
    "direction = clockwise",
    "no closed holes",
    "origin is claimed",
];
const EFFECTS: &[&str] = &[
    "take it",
    "take it",
    "take it",
    "owner takes it",
    "take 1 from it",
    "take facing hole",
    "take next occupied hole",
    "take as rival (leftmost own hole and own holes where seeds = 5)",
    "move 1 from next hole to it",
    "move 1 from it to hand",
    "claim it",
    "annex it",
    "add 1 to tally",
    "close next hole",
    "reverse",
    "move 1 from own store to rival store",
    "end turn",
];
const ENDS: &[&str] = &["relay", "relay", "end turn", "play again", "sow next hole"];
const LINES: &[&str] = &[
    "",
    "forbid claims",
    "forbid moves holding 1",
    "play moves holding 2 or more, if turn > 3",
    "prefer moves that reach rival holes\nforbid \"A\"",
    "forbid moves that leave rival seeds < 5",
    "when position occurs 2 times: if tally > 0: end round",
    "turn end: if taken > 0: end turn\nturn end: take 1 from origin",
];

/// Rules for falling seeds, which is where the normal form does most.
fn seed_rules(rng: &mut Rng) -> String {
    let mut pick = |from: &[&'static str]| from[rng.below(from.len() as u32) as usize];
    let manner = pick(&["", "", "", " through own store", " dropping 2"]);
    // Without the bound on drops, endless sowings would take nearly all of the test's time.
    let mut text = format!(
        "game \"Invented\"\nboard 2 x 4\nstart with 3 in each hole\nsow anticlockwise{manner}\n\
         counter tally per player\ncounter drops, reset each turn\n\
         any seed: add 1 to drops\nany seed, if drops > 60: end turn\n{}\n",
        pick(LINES)
    );
    for _ in 0..3 {
        let seed = pick(&["any", "last", "last", "last"]);
        let (head, test, effect) = (pick(HEADS), pick(TESTS), pick(EFFECTS));
        let then = pick(if seed == "last" { ENDS } else { EFFECTS });
        let body = pick(&[
            ": DEED",
            ": DEED",
            ": THEN",
            ": DEED, THEN",
            ", if TEST: DEED",
            ", if TEST: THEN",
            ": if TEST: DEED, THEN",
            ":\n  if TEST: DEED\n  otherwise: THEN",
        ]);
        let body = body.replace("DEED", effect).replace("THEN", then).replace("TEST", test);
        text += &format!("{seed} seed{head}{body}\n");
    }
    text + pick(&["", "last seed in occupied hole: relay"])
}

#[test]
fn invented_rules_play_as_their_normal_form() {
    let mut played = 0;
    for number in 0..600 {
        let text = seed_rules(&mut Rng::new(1, number));
        let Ok(variant) = Variant::parse("invented", &text) else { continue };
        assert_plays_the_same(variant.rules(), 25, &text);
        played += 1;
    }
    assert!(played > 400, "only {played} of the rule sets compiled");
}

/// A rule is split only if its first step cannot change its condition, so each pair is tried at each event.
#[test]
fn a_condition_is_steady_only_if_no_step_changes_it() {
    let tests = [
        "own store = 0",
        "seeds in play = 24",
        "own seeds = 12",
        "no claims",
        "tally = 0",
        "you are south",
        "\"A\" is in own holes",
        "first own hole is in column 1",
    ];
    let steps = [
        "take \"A\"",
        "claim \"B\"",
        "as rival: annex \"d\"",
        "add 1 to tally",
        "reverse",
        "rival begins",
        "race from \"D\": you begin",
    ];
    let mut played = 0;
    for event in ["round start", "turn start", "turn end"] {
        for (test, step) in tests.iter().flat_map(|test| steps.map(|step| (test, step))) {
            let rule = format!("{event}, if {test}:\n  {step}\n  take 1 from \"C\"");
            let text = format!("{} through own store\ncounter tally per player\n{rule}", invented::START);
            let Ok(variant) = Variant::parse("steady", &text) else { continue };
            assert_plays_the_same(variant.rules(), 4, &text);
            played += 1;
        }
    }
    assert_eq!(played, 160, "all compile but those with a race at the end of a turn");
}

#[test]
fn whole_invented_games_play_as_their_normal_form() {
    let mut played = 0;
    for (text, variant) in invented::games(200) {
        assert_plays_the_same(variant.rules(), 40, &text);
        played += 1;
    }
    assert!(played > 130, "only {played} of the rule sets compiled");
}
