//! Family trees: their support, and the Newick and NEXUS files.
//!
//! Biopython 1.88 and DendroPy 5.1 read the texts that are expected here. Try them again if the form changes.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use jerin_run::analysis::{self, Comparison, Design, Study};
use jerin_run::{Serial, Variant, output};
use serde_json::{Value, json};

use super::command::command;

const BRIEF: &str = "--games 1 --first-rounds 1 --max-moves 4";

static FIVE: LazyLock<Comparison> =
    LazyLock::new(|| compare(&["jerin", "kalah", "tuz", "mangala", "ba-awa"]));

fn compare(names: &[&str]) -> Comparison {
    let variants: Vec<Variant> = names.iter().map(|name| Variant::load(name).unwrap()).collect();
    let mut design = Design::default();
    (design.games, design.first_rounds, design.max_moves) = (Some(1), Some(1), Some(4));
    analysis::compare(&Study::new(&variants, &design).unwrap(), None, &|_| (), &Serial).unwrap()
}

fn support(comparison: &Comparison, variants: &[usize]) -> Option<f64> {
    let groups = &comparison.family.as_ref().unwrap().groups;
    groups.iter().find(|group| group.variants == variants).map(|group| group.support)
}

/// The saved result of [`FIVE`], changed by hand.
fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut result = serde_json::from_str(&FIVE.to_json()).unwrap();
    edit(&mut result);
    result.to_string()
}

/// Whether a command succeeds, and its messages.
fn run(folder: &Path, line: &str) -> (bool, String) {
    let output = command(&line.split(' ').collect::<Vec<_>>()).current_dir(folder).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{line}");
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn clear_families_have_high_support_in_any_order() {
    let reversed = compare(&["ba-awa", "mangala", "tuz", "kalah", "jerin"]);
    assert!(support(&FIVE, &[1, 3]).unwrap() > 0.95);
    assert!((0.7..1.0).contains(&support(&FIVE, &[0, 4]).unwrap()));
    for group in [&[1, 3][..], &[0, 4], &[0, 2, 4]] {
        assert_eq!(support(&reversed, group).unwrap(), support(&FIVE, group).unwrap());
    }
}

#[test]
fn ties_get_no_false_support() {
    // Equal twins make one group of three, and no pair within it.
    assert!(
        output::newick(&compare(&["kalah", "kalah", "kalah", "oware"]))
            .contains("('Kalah':0.000000,'Kalah #2':0.000000,'Kalah #3':0.000000)100:")
    );
    // The first is about as near to either of the others.
    let between = compare(&["jerin", "jerin:next-starter=loser", "jerin:next-starter=winner"]);
    assert!(support(&between, &[0, 1]).or(support(&between, &[0, 2])).unwrap() < 0.7);
}

#[test]
fn the_tree_by_rules_is_drawn_with_its_support_and_the_tree_by_play_without() {
    let figure =
        |comparison, file: &str| output::figures(comparison).into_iter().find(|it| it.file_name() == file);
    let numbers = |comparison, file: &str| {
        let svg = figure(comparison, file).unwrap().svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let small = document
            .descendants()
            .filter(|it| it.attribute("class").is_some_and(|it| it.starts_with("small")));
        small.map(|node| node.text().unwrap().parse().unwrap()).collect::<Vec<f64>>()
    };
    let percents = [&[0, 4][..], &[0, 2, 4], &[1, 3]].map(|it| (support(&FIVE, it).unwrap() * 100.0).round());
    assert_eq!(numbers(&FIVE, "tree-rules.svg"), percents);
    // One game of each tells nothing of their play.
    assert!(figure(&FIVE, "tree-play.svg").is_none());
    let variants = ["jerin", "kalah", "mangala"].map(|name| Variant::load(name).unwrap());
    let mut design = Design::default();
    (design.games, design.first_rounds, design.max_moves) = (Some(20), Some(20), Some(300));
    let played = analysis::compare(&Study::new(&variants, &design).unwrap(), None, &|_| (), &Serial).unwrap();
    assert!(numbers(&played, "tree-play.svg").is_empty());
}

#[test]
fn awkward_names_are_quoted_in_both_formats() {
    let labels = ["J'erin", "Ọ̀wàrẹ́ (Ìbàdàn) [1939]", "a:b, c;\n d\\", "J'ERIN", "12"];
    let saved = edited(|result| {
        (0..5).for_each(|at| result["variants"][at]["label"] = labels[at].into());
        let places: [f64; 5] = [0.0, 0.9, 0.3, 0.7, 0.1];
        result["distance"]["rules"] = json!(places.map(|a| places.map(|b| (a - b).abs())));
        result["family"]["groups"] = json!([
            {"variants": [0, 4], "support": 0.874},
            {"variants": [0, 2, 4], "support": 0.5},
            {"variants": [1, 3], "support": 1.0},
        ]);
        let mechanics = result["family"]["mechanics"].as_array_mut().unwrap();
        mechanics.retain(|it| ["store-on-track", "relay", "claim"].contains(&it["name"].as_str().unwrap()));
    });
    let comparison = Comparison::from_json("saved", &saved).unwrap();
    assert_eq!(
        output::newick(&comparison),
        "((('J''erin':0.050000,'Game 12':0.050000)87:0.075000,'a:b, c; d\\ ':0.125000)50:0.208333,\
         ('Ọ̀wàrẹ́ (Ìbàdàn) [1939]':0.100000,'J''ERIN #4':0.100000)100:0.233333);\n"
    );
    insta::assert_snapshot!(output::nexus(&comparison).unwrap());
}

#[test]
fn one_variant_or_two_make_a_tree() {
    let mut one = compare(&["kalah", "kalah"]);
    assert_eq!(output::newick(&one), "('Kalah':0.000000,'Kalah #2':0.000000);\n");
    one.variants.pop();
    assert_eq!(output::newick(&one), "('Kalah':0.000000);\n");
    assert!(output::nexus(&one).unwrap().ends_with("TREE rules = [&R] (1:0.000000);\nEND;\n"));
}

#[test]
fn shards_give_the_same_files_and_only_such_files_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (at, read) = (folder.path(), |name: &str| fs::read_to_string(folder.path().join(name)).unwrap());
    for shard in 1..=2 {
        let line = format!("compare jerin kalah tuz mangala ba-awa {BRIEF} --seed 9 --shard {shard}/2");
        assert!(run(at, &format!("{line} --save {shard}.json --threads {shard}")).0);
    }
    for _again in 0..2 {
        assert_eq!(run(at, "merge 2.json 1.json --newick tree --nexus matrix"), (true, String::new()));
        assert_eq!((read("tree"), Some(read("matrix"))), (output::newick(&FIVE), output::nexus(&FIVE)));
    }
    let others = [
        ("newick", "((a:0.100000,b:0.100000)90:0.100000,c:0.200000);\n".to_owned()),
        ("newick", "('a b':0.1,'c d':0.1);\n".to_owned()),
        ("newick", read("tree").repeat(2)),
        ("newick", read("matrix")),
        ("nexus", read("matrix").replace("BEGIN TREES", "begin paup; hsearch; end;\nBEGIN TREES")),
        ("nexus", read("matrix").replace("[Written by jerin-run.]", "")),
    ];
    for (flag, text) in others {
        fs::write(at.join("mine"), &text).unwrap();
        let (is_done, message) = run(at, &format!("merge 1.json 2.json --{flag} mine"));
        assert!(!is_done && message.contains("--force") && read("mine") == text, "{text}");
    }
    assert!(run(at, "merge 1.json 2.json --newick new --nexus new").1.contains("both"));
    assert!(run(at, "merge 1.json 2.json --nexus 1.json").1.contains("an input"));
}

#[test]
fn a_result_of_the_first_release_gives_a_bare_tree_and_no_matrix() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    fs::write(at.join("old.json"), edited(|result| drop(result.as_object_mut().unwrap().remove("family"))))
        .unwrap();
    let (is_done, message) = run(at, "merge old.json --newick tree --nexus matrix --html page");
    assert!(!is_done && message.contains("no support") && message.contains("no mechanics"), "{message}");
    assert!(at.join("page").exists() && !at.join("matrix").exists());
    assert_eq!(fs::read_to_string(at.join("tree")).unwrap().matches("):").count(), 3);
    assert!(run(at, "merge old.json --newick tree").0);
}

#[test]
fn a_damaged_family_is_refused() {
    for (part, field, value) in [("groups", "support", json!(7)), ("mechanics", "variants", json!([5]))] {
        let saved = edited(|result| result["family"][part][0][field] = value);
        assert!(Comparison::from_json("saved", &saved).unwrap_err().to_string().contains("`family`"));
    }
}
