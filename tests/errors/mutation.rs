//! Whatever is done to a file, loading it soon gives a variant or a message, and an editor gets its answers.

use std::fs;
use std::sync::LazyLock;

use jerin_run::service::Document;
use jerin_run::{Error, NoFiles, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

const ODDITIES: [&str; 24] = [
    ".",
    "the ",
    "and ",
    "unless ",
    "has ",
    "two, ",
    "'s ",
    "\"Which?\" ",
    "0",
    "1",
    "30000",
    "\n",
    "\n  ",
    ":",
    ",",
    "(",
    ")",
    "\"",
    "[",
    "é\u{301}",
    "\u{202E}",
    "\0",
    "×",
    "\r",
];

/// Some ten times what the most damaged of these files needs.
const MOST_WORK: u64 = 2_000_000_000;

fn sources() -> Vec<String> {
    let root = env!("CARGO_MANIFEST_DIR");
    let files =
        ["variants", "tests/errors/sketches"].map(|folder| fs::read_dir(format!("{root}/{folder}")).unwrap());
    let mut paths: Vec<_> = files.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "mancala"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

static SOURCES: LazyLock<Vec<String>> = LazyLock::new(sources);
static POOL: LazyLock<Vec<&str>> =
    LazyLock::new(|| SOURCES.iter().flat_map(|source| words(source)).collect());

/// Only the rules, since a change inside quoted prose tests little.
fn words(source: &str) -> Vec<&str> {
    let prose = [
        "#", "about", "source", "ruling", "related", "example", "from \"", "then \"", "moves \"", "legal",
        "result", "with \"",
    ];
    let lines = source
        .split_inclusive('\n')
        .filter(|line| !prose.iter().any(|start| line.trim_start().starts_with(start)));
    lines.flat_map(|line| line.split_inclusive(' ')).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1939), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_causes_no_panic_no_slow_case_and_no_false_fix(file: Index, column in 0..50_usize, edits in prop::collection::vec((0..5, any::<Index>(), any::<Index>()), 1..4)) {
        let (pool, mut words) = (&*POOL, words(file.get::<String>(&SOURCES)));
        let mut damaged = 1;
        for (kind, at, other) in edits {
            let at = at.index(words.len());
            damaged = 1 + words[..at].concat().matches('\n').count();
            match kind {
                0 => drop(words.remove(at)),
                1 => words.insert(at, other.get::<&str>(pool)),
                2 => words[at] = other.get::<&str>(pool),
                3 => words[at] = other.get::<&str>(&ODDITIES),
                _ => words.insert(at, other.get::<&str>(&ODDITIES)),
            }
        }
        let text = words.concat();
        // Work is counted in bytes asked for, which no load on the machine changes.
        let mut loaded = None;
        let work = allocation_counter::measure(|| loaded = Some(Variant::parse("mutant.mancala", &text))).bytes_total;
        prop_assert!(work < MOST_WORK, "{work}");
        if let Ok(document) = Document::new("mutant.mancala".as_ref(), &text, &NoFiles) {
            let _ = (document.completions(damaged, column), document.hover(damaged, column), document.definition(damaged, column));
        }
        if let Some(Ok(variant)) = &loaded {
            let plain = crate::formatted(&text);
            prop_assert_eq!(&crate::formatted(&plain), &plain);
            prop_assert_eq!(Variant::parse("plain", &plain).unwrap().fingerprint(), variant.fingerprint());
        }
        if let Some(Err(error)) = loaded {
            if let Error::Invalid(found) = &error {
                crate::suggestions::assert_fixes_load(found);
            }
            let message = error.to_string();
            prop_assert!(message.starts_with("error: ") && message.contains(".mancala:"), "{message}");
            prop_assert!(!message.contains("a fault in jerin-run"), "{message}");
            prop_assert!(!message.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'), "{message}");
        }
    }
}
