//! A game's rules, loaded from a file and ready to play.

mod check;
mod json;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostics;
use crate::base::error::Error;
use crate::base::loader::{Loader, NoFiles};
use crate::base::source::Source;
use crate::engine::{AnyMatch, Engines, Layout};
use crate::game::library::{self, DEFAULT_LOADER, Library};
use crate::ir;
use crate::lang::compile::basis::Attributions;
pub use crate::lang::compile::{Choice, Facts, Setting, parse_settings};
use crate::lang::compile::{Compiled, Example, Family};
use crate::lang::finder::{Finder, Found, Origin};
pub use check::{BrokenReading, Check};

/// A mancala game with a value for each of its options and parameters. Cloning one is cheap.
///
/// ```
/// use jerin_run::Variant;
///
/// let small = Variant::load("jerin")?.with("holes", "4")?;
/// assert_eq!(small.title(), "J'erin");
/// assert!(small.settings().iter().any(|setting| setting.name == "holes" && setting.value == "4"));
/// # Ok::<(), jerin_run::Error>(())
/// ```
#[derive(Clone)]
pub struct Variant {
    family: Arc<Family>,
    compiled: Arc<Compiled>,
    engines: Arc<Engines>,
}

impl Variant {
    /// A game before any rule has acted on it, from the start or from `layout`.
    pub(crate) fn lay_out(&self, layout: Option<&Layout>) -> AnyMatch {
        let files = self.sources().iter().map(|source| source.name.clone()).collect();
        AnyMatch::new(&self.engines, self.rules(), files, layout)
    }

    /// Loads a file by its path, or a game of the library by its name, its title or an alias.
    /// Settings may follow, as in `jerin:holes=4,no-move=pass`.
    /// Without the `native` feature there are no files, and only the library is known.
    ///
    /// # Errors
    /// If there is no such game, the file cannot be read or has mistakes, or a setting is wrong.
    pub fn load(spec: &str) -> Result<Variant, Error> {
        Variant::load_with(spec, DEFAULT_LOADER)
    }

    /// The same, with files from `loader`.
    ///
    /// # Errors
    /// As for [`Variant::load`].
    pub fn load_with(spec: &str, loader: &dyn Loader) -> Result<Variant, Error> {
        Variant::load_edition(spec, None, loader)
    }

    /// The same, with the library's games as they were in an earlier edition, if one is given.
    pub(crate) fn load_edition(
        spec: &str,
        edition: Option<&str>,
        loader: &dyn Loader,
    ) -> Result<Variant, Error> {
        let is_file = spec.contains(['.', ':']) && loader.is_file(Path::new(spec));
        let (name, settings) = if is_file { (spec, "") } else { library::split_spec(spec) };
        let library = Library { loader, edition };
        let family = Family::gather(library.find(name, Some(Path::new("")))?, &library)?;
        Variant::compile(Arc::new(family), &parse_settings(settings)?)
    }

    /// Reads a variant from text; messages call it `name`. It may be `based on` a game of the library,
    /// but never on a file.
    ///
    /// # Errors
    /// If the text has mistakes or is too long.
    pub fn parse(name: &str, text: &str) -> Result<Variant, Error> {
        let family = Family::gather(Found::from_text(name, text)?, &Library::new(&NoFiles))?;
        Variant::compile(Arc::new(family), &[])
    }

    /// A game of the library by its name, its title or an alias, and never a file.
    pub(crate) fn of_library(name: &str) -> Result<Variant, Error> {
        Variant::load_with(&library::find(name, None)?.name, &NoFiles)
    }

    /// The text of a file in the one plain spelling, with its comments. Its rules need not work yet.
    /// `path` is where the text is kept, from which `loader` finds a file that it is based on.
    ///
    /// ```
    /// use jerin_run::{NoFiles, Variant};
    ///
    /// let text = "When the last stone makes four: capture it.  # as at home";
    /// let plain = Variant::format("mine.mancala".as_ref(), text, &NoFiles)?;
    /// assert_eq!(plain, "last seed makes 4: take it  # as at home\n");
    /// # Ok::<(), jerin_run::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a line cannot be read, or the game that it is based on cannot be found.
    pub fn format(path: &Path, text: &str, loader: &dyn Loader) -> Result<String, Error> {
        crate::lang::format(&Variant::gather(path, text, loader)?)
    }

    /// A text that stands for the file at `path`, as in an editor, with the files that it is based on.
    pub(crate) fn gather(path: &Path, text: &str, loader: &dyn Loader) -> Result<Family, Error> {
        let found = Found::from_text(&path.to_string_lossy(), text)?;
        Family::gather(Found { origin: Origin::Disk(path.to_owned()), ..found }, &Library::new(loader))
    }

    pub(crate) fn compile(family: Arc<Family>, pairs: &[(String, String)]) -> Result<Variant, Error> {
        Ok(Variant {
            compiled: Arc::new(crate::lang::load(&family, pairs)?),
            family,
            engines: Arc::default(),
        })
    }

    /// The same game with one option or parameter changed.
    ///
    /// # Errors
    /// If there is no such setting or value, or the rules cannot work with it.
    pub fn with(&self, name: &str, value: &str) -> Result<Variant, Error> {
        self.with_all(&[(name, value)])
    }

    /// The same game with several settings changed at once. The rules need not work with only some of them.
    ///
    /// # Errors
    /// As for [`Variant::with`], or if a setting is given two values.
    pub fn with_all(&self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Variant, Error> {
        if pairs.is_empty() {
            return Ok(self.clone());
        }
        let pairs = pairs.iter().map(|(name, value)| (name.as_ref().to_owned(), value.as_ref().to_owned()));
        let kept = self.changed().filter(|setting| !pairs.clone().any(|(name, _)| setting.is_called(&name)));
        let kept = kept.map(|setting| (setting.name.clone(), setting.value.clone()));
        Variant::compile(Arc::clone(&self.family), &kept.chain(pairs.clone()).collect::<Vec<_>>())
    }

    /// The same game with no rule for a repeated position.
    pub(crate) fn without_repetition(&self) -> Variant {
        let mut rules = self.rules().clone();
        rules.rules.retain(|rule| rule.event != ir::Event::Repetition);
        self.with_rules(rules)
    }

    /// A game that plays by other rules than its file has.
    pub(crate) fn with_rules(&self, rules: ir::Rules) -> Variant {
        let compiled = Compiled { rules, ..Compiled::clone(&self.compiled) };
        Variant { family: Arc::clone(&self.family), compiled: Arc::new(compiled), engines: Arc::default() }
    }

    /// The name of its file, without folder or extension: `jerin`.
    pub fn name(&self) -> &str {
        &self.family.name
    }

    /// The name of the game: `J'erin`.
    pub fn title(&self) -> &str {
        &self.facts().game
    }

    /// Its options and parameters, in the order of the file.
    pub fn settings(&self) -> &[Setting] {
        &self.compiled.settings
    }

    /// The option or parameter of this name, however it is typed.
    pub(crate) fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings().iter().find(|setting| setting.is_called(name))
    }

    /// The names of the games that [`Variant::load`] knows without a file, sorted.
    pub fn library() -> Vec<&'static str> {
        library::names()
    }

    /// A hash of the rules under the settings in force, the same on every machine.
    /// Comments, layout, labels and the names of counters do not change it.
    pub fn fingerprint(&self) -> u64 {
        self.rules().fingerprint()
    }

    fn changed(&self) -> impl Iterator<Item = &Setting> {
        self.settings().iter().filter(|setting| setting.value != setting.default)
    }

    /// Each setting that is off its default, as `NAME=VALUE`.
    pub(crate) fn changes(&self) -> Vec<String> {
        self.changed().map(|setting| format!("{}={}", setting.name, setting.value)).collect()
    }

    /// The name, with the settings that are off their default: `jerin:holes=4`.
    pub fn label(&self) -> String {
        let changes = self.changes().join(",");
        if changes.is_empty() { self.name().to_owned() } else { format!("{}:{changes}", self.name()) }
    }

    /// Where its file is, if it was read from the disk.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.files().first().map(PathBuf::as_path)
    }

    /// That file, and those on the disk that it is based on.
    pub fn files(&self) -> &[PathBuf] {
        &self.family.paths
    }

    /// Whether it is, or is based on, an earlier edition of a game of the library.
    pub(crate) fn is_earlier(&self) -> bool {
        self.family.is_earlier
    }

    pub(crate) fn rules(&self) -> &ir::Rules {
        &self.compiled.rules
    }

    /// What its file says about the game, apart from the rules: its names, its people, its sources.
    pub fn facts(&self) -> &Facts {
        &self.compiled.facts
    }

    /// Its rules with the file's names for their parts, and the names of their `let`s. They cannot be played.
    pub(crate) fn named_rules(&self) -> Option<(ir::Rules, Vec<String>)> {
        let pairs: Vec<_> = self.changed().map(|it| (it.name.clone(), it.value.clone())).collect();
        crate::lang::compile::named(&self.family, &pairs).map(|named| (named.rules, named.locals))
    }

    pub(crate) fn attributions(&self) -> &Attributions {
        &self.compiled.attributions
    }

    /// The text of its own file.
    pub fn text(&self) -> &str {
        &self.sources()[0].text
    }

    /// The text of the stock ludemes, which every file may use.
    pub fn stock_text() -> &'static str {
        crate::lang::STOCK
    }

    /// The files that sites and spans point into.
    pub(crate) fn sources(&self) -> &[Source] {
        &self.family.sources
    }

    pub(crate) fn examples(&self) -> &[Example] {
        &self.compiled.examples
    }

    /// The warnings that its text gets under the settings in force, without those that it accepts.
    pub fn warnings(&self) -> Diagnostics {
        Diagnostics::new(self.compiled.warnings.clone(), self.sources())
    }

    /// Its other readings: each option's name, with each value but the one in force.
    pub fn readings(&self) -> Vec<(String, String)> {
        let others = |setting: &Setting| {
            let others = setting.choices.iter().filter(|choice| choice.name != setting.value);
            others.map(|choice| (setting.name.clone(), choice.name.clone())).collect::<Vec<_>>()
        };
        self.settings().iter().flat_map(others).collect()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.label()).finish()
    }
}
