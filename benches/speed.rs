//! Runs the release binary beside its peers, and prints the ratios as Markdown. See `docs/speed.md`.
//!
//! `cargo bench -- WORD…` runs only the parts whose names are given.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use jerin_run::analysis::simulate as simulate_games;
use jerin_run::search::Players;
use jerin_run::{Game, Serial, Variant};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_jerin-run");
const RUNS: usize = 7;
const JERIN_GAMES: u64 = 10_000;

/// A part's name, and what measures it.
type Part = (&'static str, fn());

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: &[Part] = &[
        ("baseline", against_baseline),
        ("openspiel", against_openspiel),
        ("changes", changes),
        ("library", library),
        ("search", search),
        ("threads", threads),
        ("cost", costs),
        ("tables", tables),
        ("solve", solve),
    ];
    for &(name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            part();
        }
    }
}

fn ours(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' '));
    command
}

fn simulate(variant: &str, games: u64, threads: usize) -> Command {
    ours(&format!("simulate {variant} --games {games} --seed 1 --threads {threads} --json"))
}

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().expect("the command should start");
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// So many of `what` a second, by the command's own clock.
fn rate(command: &mut Command, what: &str) -> f64 {
    let report: Value = serde_json::from_str(&output(command)).expect("the report should be JSON");
    report[what].as_f64().unwrap_or(f64::NAN) / report["seconds"].as_f64().unwrap_or(f64::NAN)
}

/// The last line of output, and the seconds that the command took.
fn timed(command: &mut Command) -> (String, f64) {
    let start = Instant::now();
    let last = output(command).lines().last().unwrap_or_default().to_owned();
    (last, start.elapsed().as_secs_f64())
}

/// Of some runs, each of which measures our rate and then its peer's, the one whose ratio is the median.
/// A busy moment harms both rates of a run, or else makes that run an outlier.
fn typical<const N: usize>(runs: usize, mut measure: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut runs: Vec<[f64; N]> = (0..runs).map(|_| measure()).collect();
    let ratio = |run: &[f64; N]| run[0] / run.get(1).unwrap_or(&1.0);
    runs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    runs[runs.len() / 2]
}

/// A peer's file, from the folder that `JERIN_PEERS` names.
fn peer(file: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("JERIN_PEERS").unwrap_or_else(|| "../shared/baseline".into());
    let path = Path::new(&folder).join(file);
    if !path.exists() {
        println!("Skipped: {} is not there.", path.display());
    }
    path.exists().then_some(path)
}

/// The program written for J'erin alone, built as its header says.
fn baseline() -> Option<PathBuf> {
    let source = peer("jerin_limit.rs")?;
    let limit = Path::new(env!("CARGO_TARGET_TMPDIR")).join("jerin_limit");
    let built =
        Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).args([&limit, &source]).status();
    if !built.is_ok_and(|status| status.success()) {
        println!("Skipped: the baseline does not build here. It needs x86-64.");
        return None;
    }
    Some(limit)
}

fn against_baseline() {
    let Some(limit) = baseline() else { return };
    let [play, peer_play] = typical(RUNS, || {
        let peer = rate(Command::new(&limit).args(["simulate", &JERIN_GAMES.to_string()]), "moves");
        [rate(&mut simulate("jerin", JERIN_GAMES, 1), "moves"), peer]
    });
    let [perft, peer_perft] = typical(RUNS, || {
        let (ours, peer) = (
            timed(&mut ours("perft jerin 11 --threads 1")),
            timed(Command::new(&limit).args(["perft", "11"])),
        );
        assert_eq!(ours.0, peer.0, "the perft counts differ");
        [ours, peer].map(|(count, seconds)| count.parse::<f64>().unwrap_or(f64::NAN) / seconds)
    });
    println!("| work | jerin-run | baseline | ratio |\n|---|--:|--:|--:|");
    row("J'erin, random play, million moves a second", play, peer_play);
    row("J'erin, `perft 11`, million lines a second", perft, peer_perft);
}

fn against_openspiel() {
    let Some(script) = peer("openspiel_speed.py") else { return };
    let python = std::env::var_os("JERIN_PYTHON").unwrap_or_else(|| "python3".into());
    let import = Command::new(&python).args(["-c", "import pyspiel"]).stderr(Stdio::null()).status();
    if !import.is_ok_and(|status| status.success()) {
        return println!("Skipped: OpenSpiel is not installed for the Python that JERIN_PYTHON names.");
    }
    println!("| work | jerin-run | OpenSpiel | ratio |\n|---|--:|--:|--:|");
    for (game, games) in [("kalah", 15_000), ("oware", 5_000)] {
        let [ours, peer] = typical(RUNS, || {
            let peer = rate(Command::new(&python).arg(&script).args([game, &games.to_string()]), "moves");
            [rate(&mut simulate(game, 4 * games, 1), "moves"), peer]
        });
        row(&format!("{game}, random play, million moves a second"), ours, peer);
    }
}

/// A game with its rules compiled, and the milliseconds that took.
fn tuned(spec: &str) -> (Game, f64) {
    let (game, start) = (Game::new(&Variant::load(spec).expect("the variant should load")), Instant::now());
    game.tune();
    (game, 1000.0 * start.elapsed().as_secs_f64())
}

/// Laps a second of random play, and J'erin's in the same moments.
fn pace(game: &Game, jerin: &Game) -> [f64; 2] {
    let play = |game: &Game, games: u64| -> (f64, f64) {
        let start = Instant::now();
        let tally = simulate_games(game, &Players::default(), games, 1, &Serial, &|_| ());
        let tally = tally.expect("the rules should not run away");
        (tally.laps as f64 / start.elapsed().as_secs_f64(), tally.laps.max(tally.moves) as f64)
    };
    // About a million laps or moves.
    let games = (1e6 * 10.0 / play(game, 10).1.max(10.0)).max(4.0) as u64;
    typical(5, || [play(game, games).0, play(jerin, 800).0])
}

fn changes() {
    let jerin = Variant::load("jerin").expect("the library should have J'erin");
    let readings = jerin.settings().iter().flat_map(|setting| {
        setting.choices.iter().skip(1).map(|choice| format!("jerin:{}={}", setting.name, choice.name))
    });
    let numbers = "holes=4 holes=5 holes=7 holes=8 seeds=3 seeds=5 seeds=6 endgame=12";
    let reworded = "benches/reworded.mancala".to_owned();
    let usual = tuned("jerin").0;
    println!("| J'erin with one change | million laps a second | to J'erin's |\n|---|--:|--:|");
    for variant in readings.chain(numbers.split(' ').map(|set| format!("jerin:{set}"))).chain([reworded]) {
        let [laps, jerin] = pace(&tuned(&variant).0, &usual);
        println!("| `{}` | {:.1} | {:.2} |", variant.trim_start_matches("jerin:"), laps / 1e6, laps / jerin);
    }
}

fn library() {
    println!("| game | million laps a second | to J'erin's | ms to compile |\n|---|--:|--:|--:|");
    let (jerin, mut ratios, mut compiling) = (tuned("jerin").0, Vec::new(), Vec::new());
    for name in Variant::library() {
        let (game, milliseconds) = tuned(name);
        let [laps, jerin_laps] = pace(&game, &jerin);
        println!("| {name} | {:.1} | {:.2} | {milliseconds:.0} |", laps / 1e6, laps / jerin_laps);
        ratios.push(laps / jerin_laps);
        compiling.push(milliseconds);
    }
    println!("\n| | least | lower quartile | median | upper quartile | most |\n|---|--:|--:|--:|--:|--:|");
    for (what, mut values) in [("laps a second, to J'erin's", ratios), ("ms to compile", compiling)] {
        values.sort_by(f64::total_cmp);
        let cells = [0, 1, 2, 3, 4].map(|quarter| format!("{:.2}", values[(values.len() - 1) * quarter / 4]));
        println!("| {what} | {} |", cells.join(" | "));
    }
}

fn search() {
    println!("| million nodes a second | `alphabeta` | `mcts` |\n|---|--:|--:|");
    for game in ["jerin", "kalah", "oware"] {
        let nodes = |player: &str| {
            let mut command = simulate(game, 10, 1);
            rate(command.args(["--rounds", "1", "--south", player, "--north", player]), "nodes") / 1e6
        };
        let [alphabeta, mcts] = ["alphabeta", "mcts"].map(|player| typical(3, || [nodes(player)])[0]);
        println!("| {game} | {alphabeta:.2} | {mcts:.2} |");
    }
}

fn threads() {
    let [threads, processes] = typical(RUNS, || {
        let apart = || timed(&mut simulate("jerin", JERIN_GAMES, 1)).1;
        let together = timed(&mut simulate("jerin", 2 * JERIN_GAMES, 2)).1;
        let start = Instant::now();
        std::thread::scope(|scope| [scope.spawn(apart), scope.spawn(apart)].map(drop));
        [1.0 / together, 1.0 / start.elapsed().as_secs_f64()]
    });
    println!("Two threads play {:.2} of the games that two processes do.", threads / processes);
}

fn row(work: &str, ours: f64, peer: f64) {
    println!("| {work} | {:.2} | {:.2} | {:.2} |", ours / 1e6, peer / 1e6, ours / peer);
}

/// The most memory that the command held, in MB, by GNU time.
fn peak_memory(command: &Command) -> Option<f64> {
    let mut time = Command::new("/usr/bin/time");
    let output = time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).output().ok()?;
    Some(String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok()? / 1000.0)
}

fn costs() {
    let [starts] = typical(51, || [1.0 / timed(&mut ours("perft jerin 1")).1]);
    println!("Start-up, to the first position's moves: {:.1} ms.\n", 1000.0 / starts);
    println!("| J'erin games | seconds | peak memory, MB |\n|--:|--:|--:|");
    for games in [JERIN_GAMES, 10 * JERIN_GAMES] {
        let mut command = simulate("jerin", games, 1);
        let memory =
            peak_memory(&command).map_or("needs GNU time".to_owned(), |memory| format!("{memory:.1}"));
        println!("| {games} | {:.2} | {memory} |", timed(&mut command).1);
    }
}

fn report(arguments: &str) -> Value {
    serde_json::from_str(&output(&mut ours(arguments))).expect("the report should be JSON")
}

fn number(report: &Value, what: &str) -> f64 {
    report[what].as_f64().unwrap_or(f64::NAN)
}

/// The pace of each layer as the tables grow.
fn tables() {
    println!(
        "| J'erin, seeds in play | positions | seconds | million positions a second |\n|--:|--:|--:|--:|"
    );
    for layer in report("tables build jerin --seeds 24 --json")["layers"].as_array().into_iter().flatten() {
        let [seeds, positions, seconds] = ["seeds", "positions", "seconds"].map(|what| number(layer, what));
        println!("| {seeds} | {positions} | {seconds:.2} | {:.2} |", positions / seconds / 1e6);
    }
    if let Some(memory) = peak_memory(&ours("solve jerin")) {
        println!("\n`solve jerin` takes {memory:.0} MB.");
    }
}

fn solve() {
    let kalah = report("solve kalah:empty-capture=yes --json");
    assert_eq!(kalah["value"], 10, "Irving, Donkers and Uiterwijk found otherwise");
    println!("Kalah(6,4) from nothing, tables included: {:.1} s.", number(&kalah, "seconds"));
}
