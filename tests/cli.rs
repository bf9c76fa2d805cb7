//! The commands as users and other programs meet them: output, messages and exit codes.

mod command;

use std::io::Read;
use std::process::Stdio;

use command::{command, stdout, transcript, transcript_with};
use insta::assert_snapshot;
use jerin_run::Disk;
use jerin_run::analysis::{Design, Study};
use serde_json::Value;

const TINY: &str =
    "game \"Tiny\"\nboard 2 x 2\nstart with 2 in each hole\nsow anticlockwise\nlast seed makes 3: take it\n";

fn json_lines(args: &[&str]) -> Vec<Value> {
    stdout(args).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn transcripts(runs: &[&[&str]]) -> String {
    runs.iter().map(|args| transcript(args)).collect::<Vec<_>>().join("\n")
}

#[test]
fn help() {
    assert_snapshot!(transcripts(&[&["--help"], &["trace", "-h"]]));
}

#[test]
fn every_command_has_examples_in_its_help() {
    let help = stdout(&["--help"]);
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"trace"));
    for name in names {
        assert!(stdout(&[name, "--help"]).contains("Examples:\n"), "{name}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let text = transcripts(&[
        &["simulat", "jerin"],
        &["chekc"],
        &["jerin", "--sead", "1"],
        &["jerin", "--detail", "lap"],
        &["jerin", "--json", "--detail", "laps"],
        &["jerin", "--rounds", "0"],
        &["perft", "jerin"],
        &["simulate", "jerin", "--games", "many"],
        &["simulate", "jerin", "--threads", "0"],
    ]);
    assert_eq!(text.matches("--- exit 2").count(), text.matches("--- exit").count());
    assert_snapshot!(text);
    assert_eq!(command(&[]).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_bad_variant_position_or_move_exits_with_1() {
    let text = transcripts(&[
        &["jerrin"],
        &["show", "kalha"],
        &["./variants"],
        &["jerin", "--set", "no-moves=pass"],
        &["jerin", "--set", "no-move=pas"],
        &["jerin", "--set", "no-move"],
        &["jerin:holes=0"],
        &["trace", "kalah", "--json", "--moves", "A A"],
        &["trace", "kalah", "--json", "--from", "0,0,0,0,0,1,1,1,1,1,1,1 22,19 south", "--moves", "F a"],
        &["trace", "jerin", "--from", "4,4,4 0,0 south"],
        &["perft", "jerin", "4000000000"],
    ]);
    assert_eq!(text.matches("--- exit 1").count(), text.matches("--- exit").count());
    assert_snapshot!(text);
}

#[test]
fn check_reports_every_file() {
    let misspelt = TINY.replace("anticlockwise", "anticlokwise");
    let example = format!("{TINY}example \"Wrong\":\n  moves \"A\"\n  legal \"A\"\n");
    let reading = format!("{TINY}option size \"How big?\"\n  small\n  none: board 2 x 0\n");
    let files = [
        ("good.mancala", TINY),
        ("misspelt.mancala", &misspelt),
        ("example.mancala", &example),
        ("reading.mancala", &reading),
    ];
    let args = ["check", "misspelt.mancala", "good.mancala", "example.mancala", "reading.mancala"];
    assert_snapshot!(transcript_with(&files, &args));
}

#[test]
fn a_shown_file_plays_like_the_library_game_in_any_folder() {
    let play = |files: &[(&str, &str)], name| {
        let text = transcript_with(files, &[name, "--seed=5", "--rounds=1", "--json"]);
        text.split_once('\n').unwrap().1.to_owned()
    };
    let library = play(&[], "jerin");
    assert!(library.ends_with("--- exit 0\n"));
    // A file wins over a command that its name resembles.
    assert_eq!(play(&[("shaw.mancala", &stdout(&["show", "jerin"]))], "shaw"), library);
    assert_eq!(stdout(&["show", "stock"]), include_str!("../src/lang/stock.mancala"));
}

#[test]
fn list_names_every_file() {
    let list = stdout(&["list"]);
    for entry in std::fs::read_dir("variants").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            path.extension() != Some("mancala".as_ref()) || list.contains(&format!("\n{name} ")),
            "{name}"
        );
    }
}

#[test]
fn a_file_that_hides_a_game_of_the_library_is_named() {
    let files = [("tsoro.mancala", "game \"Mine\"\nbased on \"kalah\"\n")];
    let shown = transcript_with(&files, &["explain", "tsoro"]);
    assert!(
        shown.contains("\nMine") && shown.contains("note: `tsoro` is your file tsoro.mancala"),
        "{shown}"
    );
    assert!(!transcript_with(&files, &["explain", "tsoro.mancala"]).contains("note:"));
}

#[test]
fn json_has_the_first_state_and_one_a_move() {
    let states = |moves| json_lines(&["trace", "kalah", "--json", "--seed=1", "--moves", moves]);
    assert_eq!(states("").len(), 1);
    assert_eq!(states("C A b").len(), 4);
    assert_eq!(states(" C, A,b\n"), states("C A b"));

    let finished = json_lines(&["trace", "kalah", "--json", "--seed=1", "--moves=C,A,b", "--finish"]);
    assert_eq!(finished[..4], states("C A b"));
    assert!(finished.last().unwrap()["result"].is_string());
}

#[test]
fn the_printed_seed_repeats_a_run() {
    let first = stdout(&["jerin", "--rounds=2"]);
    let seed = first.split_once("--seed ").unwrap().1.split(' ').next().unwrap();
    assert_eq!(stdout(&["--seed", seed, "--rounds=2", "jerin"]), first);
}

#[test]
fn the_printed_position_takes_a_game_up_again() {
    let text = stdout(&["jerin", "--moves=A"]);
    let position = text.split_once("Position: ").unwrap().1.trim();
    let resumed = json_lines(&["jerin", "--json", "--moves=", "--from", position]);
    let mut played = json_lines(&["jerin", "--json", "--moves=A"]).remove(1);
    assert_eq!(played.as_object_mut().unwrap().remove("move").unwrap(), "A");
    assert_eq!(resumed[0], played);
}

#[test]
fn simulate_begins_with_the_game_that_trace_plays() {
    let states = json_lines(&["jerin", "--seed=3", "--json"]);
    let tally = &json_lines(&["simulate", "jerin", "--seed=3", "--games=1", "--json"])[0];
    assert_eq!(tally["moves"], states.len() - 1);
    assert_eq!(tally["wins"][states.last().unwrap()["result"].as_str().unwrap()], 1);
}

#[test]
fn threads_and_the_plain_path_change_no_result() {
    let tally = |flag| {
        let mut tally =
            json_lines(&["simulate", "jerin", "--seed=9", "--games=100", "--json", flag]).remove(0);
        assert!(tally["seconds"].take().is_number());
        tally
    };
    assert_eq!(tally("--threads=1"), tally("--threads=3"));
    assert_eq!(tally("--threads=1"), tally("--plain"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    // Both print far more than a pipe holds.
    for args in [&["jerin", "--seed=1", "--detail=seeds"], &["jerin:holes=30", "--seed=1", "--json"]] {
        let mut child = command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_file() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["check", "jerin", "jerrin"]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn colour_is_only_for_those_who_ask() {
    let args = ["jerin", "--moves=A"];
    assert!(!stdout(&args).contains('\x1b'));
    let forced = command(&args).env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    assert!(forced.contains(&0x1b));
    assert_eq!(anstream::adapter::strip_bytes(&forced).into_vec(), stdout(&args).into_bytes());
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = stdout(&["completions", shell]);
        assert!(script.contains("simulate") && script.contains("max-moves"), "{shell}");
    }
}

#[test]
fn ir() {
    for name in ["jerin", "kalah"] {
        assert_snapshot!(format!("ir_{name}"), stdout(&["ir", name]));
    }
}

#[test]
fn a_trace_says_who_played_and_is_the_first_game_of_a_simulation() {
    let play = ["jerin", "--south", "greedy", "--north", "mcts:nodes=20", "--seed", "3"];
    assert!(stdout(&play).contains("Played by greedy as South against mcts:nodes=20 as North."));
    let states = json_lines(&[&play[..], &["--json"]].concat());
    let report =
        &json_lines(&[&["simulate"], &play[..], &["--games=1", "--opening=0", "--json"]].concat())[0];
    assert_eq!(report["moves"], states.len() - 1);
    assert_eq!(report["wins"][states.last().unwrap()["result"].as_str().unwrap()], 1);
}

#[test]
fn threads_do_not_change_what_searching_players_do() {
    let report = |threads| {
        let players = ["simulate", "tuz", "--south", "alphabeta:nodes=50", "--north", "mcts:nodes=5"];
        let rest = ["--rounds", "2", "--games", "12", "--seed", "1", "--json", "--threads", threads];
        let mut report = json_lines(&[&players[..], &rest].concat()).remove(0);
        report["seconds"].take();
        report
    };
    assert_eq!(report("1"), report("3"));
}

#[test]
fn a_swapped_match_is_saved_whole_and_alike_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["games.toml", "games.ogn"] {
        let path = folder.path().join(name);
        let file = path.to_str().unwrap();
        let args = [
            "simulate",
            "oware",
            "--south=greedy",
            "--swap",
            "--games=3",
            "--seed=1",
            "--json",
            "--save",
            file,
        ];
        let run = |more: &[&str]| {
            let mut report = json_lines(&[&args, more].concat()).remove(0);
            report["seconds"].take();
            (report, std::fs::read_to_string(file).unwrap())
        };
        let (report, text) = run(&["--threads=1"]);
        assert!(transcript(&args).ends_with("--force to replace it\n--- exit 1\n"));
        assert_eq!(run(&["--threads=3", "--force"]), (report.clone(), text));
        assert!(report["games"] == 4 && report["saved"] == 4 && report["elo"]["low"].is_number());

        let (mut points, mut moves) = (0.0, 0);
        for (number, seat) in [("1", "south"), ("2", "north"), ("3", "south"), ("4", "north")] {
            let states = json_lines(&["replay", file, "--game", number, "--json"]);
            let result = &states.last().unwrap()["result"];
            points += if result == "draw" { 0.5 } else { f64::from(result == seat) };
            moves += states.iter().filter(|state| state["move"].is_string()).count();
        }
        assert!(report["first"]["mean"] == points / 4.0 && report["moves"] == moves, "{report}");
    }
}

#[test]
fn a_game_called_script_stays_text_in_a_report_and_its_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap();
    std::fs::write(path("odd.mancala"), "game \"<script>\"\nbased on \"kalah\"\n").unwrap();
    let (odd, html, saved) = (path("odd.mancala"), path("report.html"), path("result.json"));
    stdout(&[
        "compare", &odd, "oware", "ba-awa", "--games", "20", "--seed", "1", "--html", &html, "--save", &saved,
    ]);
    stdout(&["merge", &saved, "--html", &path("again.html"), "--figures", &path("new/figures")]);

    let page = read("report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(page == read("again.html"), "a saved result gives another report");
    let files: Vec<_> =
        std::fs::read_dir(path("new/figures")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), page.matches("<figure").count());
    for file in files {
        let svg = std::fs::read_to_string(&file).unwrap();
        assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("<script"), "{}", file.display());
    }
    let tree = read("new/figures/tree-play.svg");
    assert!(
        roxmltree::Document::parse(&tree).unwrap().descendants().any(|node| node.text() == Some("<script>"))
    );

    let refused = transcript(&["compare", "kalah", "oware", "--figures", &saved]);
    assert!(refused.ends_with("it is a file, not a folder\n--- exit 1\n"), "{refused}");
}

#[test]
fn the_studies_of_jerin_have_the_games_that_their_page_tells_of() {
    let page = include_str!("../docs/studies/jerin.md");
    for (study, count) in [("relatives", 11), ("readings", 8)] {
        let file = format!("docs/studies/jerin-{study}.toml");
        let design = Design::parse(&file, &std::fs::read_to_string(&file).unwrap(), &Disk).unwrap();
        let study = Study::load(&design, &Disk).unwrap();
        assert_eq!(study.variants().len(), count);
        for variant in study.variants() {
            let label = variant.label();
            let label = label.split_once(':').map_or(variant.title(), |(_, reading)| reading);
            assert!(page.contains(&format!("\n| {label} |")), "{label}");
        }
    }
}

#[test]
fn the_study_of_the_library_has_each_of_its_games_once() {
    let text = include_str!("../docs/studies/jerin-library.toml");
    let study = Study::load(&Design::parse("study.toml", text, &Disk).unwrap(), &Disk).unwrap();
    assert_eq!(study.variants().len(), jerin_run::Variant::library().len());
}

#[test]
fn list_filters_by_rows_region_and_mechanic() {
    let names = |filters: &[&str]| -> Vec<String> {
        let games: Vec<Value> =
            serde_json::from_str(&stdout(&[&["list", "--json"], filters].concat())).unwrap();
        games.iter().map(|game| game["name"].as_str().unwrap().to_owned()).collect()
    };
    let claiming =
        names(&["--rows", "2", "--region", "ETHIÓPIA", "--mechanic", "Claim", "--mechanic", "relay"]);
    let has = |name: &str| claiming.iter().any(|found| found == name);
    assert!(has("tuz") && !has("lamosh") && !has("um-el-banat"), "{claiming:?}");
    assert!(names(&["--region", "kedang"]).contains(&"motiq".to_owned()));
    assert!(!names(&["--rows", "4"]).contains(&"jerin".to_owned()));
    for (filters, found, missed) in [
        (["--region", "West Africa"], "jerin", "omweso"),
        (["--region", "east africa"], "omweso", "jerin"),
        (["--search", "relay 2 × 6 west African"], "jerin", "oware"),
        (["--search", "four-row games from East Africa, 1912"], "omweso", "bao"),
        (["--search", "AWALE feeding"], "oware", "jerin"),
        (["--search", "an extra move 2x6"], "kalah", "sungka"),
    ] {
        let names = names(&filters);
        assert!(
            names.iter().any(|name| name == found) && names.iter().all(|name| name != missed),
            "{filters:?}: {names:?}"
        );
    }
    let slip = transcript(&["list", "--mechanic", "rellay"]);
    assert!(slip.contains("did you mean `relay`?") && slip.ends_with("exit 1\n"), "{slip}");
}

#[test]
fn explain_and_diff_print_json() {
    let json = |args: &[&str]| serde_json::from_str::<Value>(&stdout(args)).unwrap();
    let told = json(&["explain", "kalah", "--set", "seeds=6", "--json"]);
    assert_eq!(told["sections"][0]["sentences"][1]["text"], "Each hole starts with 6 seeds.");
    assert_eq!(told["sections"][0]["sentences"][0]["basis"], "source");
    assert_eq!(told["sections"][0]["sentences"][1]["basis"], "reading");
    let awari = json(&["explain", "awari", "--json"]);
    assert!(awari["sources"][2]["file"] == 1 && awari["rulings"][1]["file"] == 0);
    let jerin = stdout(&["explain", "jerin"]);
    assert!(
        jerin.contains("pass. (reading no-move=pass)\n") && jerin.contains("own. (ruling 1)\n"),
        "{jerin}"
    );
    assert!(jerin.contains("\n  1. South begins"), "{jerin}");
    let same = json(&["diff", "jerin", "variants/jerin.mancala", "--json"]);
    assert!(same["distance"] == 0.0 && same["parting"].is_null());
    let other = json(&["diff", "kalah", "kalah:empty-capture=yes", "--json"]);
    assert!(other["differences"].as_array().unwrap().len() == 1 && other["parting"]["is_shortest"] == true);
}

#[test]
fn a_ludemes_text_cannot_steer_the_terminal() {
    let file = format!("{TINY}define d \"a\u{202E}b\": claim it, take it, end turn\nlast seed: d\n");
    let file = file + "source \"a\u{202E}b\"\nruling (sow) \"a\u{202E}b\"\n";
    for args in [&["explain", "t.mancala"][..], &["diff", "t.mancala", "kalah"]] {
        assert!(!transcript_with(&[("t.mancala", &file)], args).contains('\u{202E}'));
    }
}

#[test]
fn check_tells_which_rules_keep_a_game_off_the_tuned_path() {
    let speed =
        |rules: &str| transcript_with(&[("tiny.mancala", rules)], &["check", "tiny.mancala", "--speed"]);
    assert!(
        speed(&TINY.replace("anticlockwise", "anticlockwise, dropping 2")).contains("singly: `dropping` may")
    );
    let slow = speed(&format!("{TINY}(toll) lift: fill next hole with 1 from it\n"));
    assert!(slow.contains("100.0  lift: toll, line 6 of tiny.mancala"), "{slow}");
    assert!(!speed(&format!("{TINY}(toll) lift: take 1 from it\n")).contains("lift"));
}

#[test]
fn no_library_game_is_taken_for_a_command() {
    let help = stdout(&["--help"]);
    let commands: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"trace"));
    assert_eq!(jerin_run::Variant::library().into_iter().find(|name| commands.contains(name)), None);
}
