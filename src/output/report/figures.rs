//! The figures of a comparison: which there are, and what each shows.

use super::draw::board::{self, Panel};
use super::draw::intervals::{Plot, Row};
use super::draw::lines::Lines;
use super::draw::{Svg, Tone, heat, histogram, tree};
use super::families::Families;
use super::{map, skill, words};
use crate::analysis::compare::model::{
    Comparison, Contrast, Definition, Estimate, Level, Scope, Sweep, Unit, VariantResult,
};
use crate::analysis::compare::tree::Tree;
use crate::base::limits;
use crate::ir::Grid;

/// The measures to plot for a sweep.
const SWEPT: usize = 3;

/// A plot or a picture of boards, with its own title and key.
pub struct Figure {
    pub(super) file: String,
    pub(super) svg: Svg,
}

impl Figure {
    /// A name that is safe in any folder, and that no other figure of the comparison has: `tree-rules.svg`.
    pub fn file_name(&self) -> &str {
        &self.file
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.svg.standalone()
    }

    /// For a page that has the figures' style already.
    pub(crate) fn inline(&self) -> String {
        self.svg.inline().into_string()
    }
}

/// Every figure of the [`html`](super::html) report.
pub fn figures(comparison: &Comparison) -> Vec<Figure> {
    let all = Figures::new(comparison);
    let groups = [all.skill, all.readings, all.maps, all.trees, all.heat_maps, all.lengths, all.ladders]
        .into_iter()
        .chain(all.sweeps);
    let measures = all.measures.into_iter().filter_map(|(_, figure)| figure);
    groups.flatten().chain(measures).chain(all.partings.into_iter().flatten()).collect()
}

/// The figures, by the section of the page that shows them.
pub struct Figures<'a> {
    /// The measures that findings speak of come first.
    pub skill: Vec<Figure>,
    pub readings: Vec<Figure>,
    /// For each sweep.
    pub sweeps: Vec<Vec<Figure>>,
    pub families: Families<'a>,
    pub maps: Vec<Figure>,
    pub trees: Vec<Figure>,
    pub heat_maps: Vec<Figure>,
    /// `None` for a measure that has one value in every game, or none.
    pub measures: Vec<(&'a Definition, Option<Figure>)>,
    pub lengths: Vec<Figure>,
    pub ladders: Vec<Figure>,
    /// For each contrast.
    pub partings: Vec<Option<Figure>>,
}

impl<'a> Figures<'a> {
    pub fn new(comparison: &'a Comparison) -> Self {
        let families = Families::new(comparison);
        let maps = map::figures(comparison, &families);
        let marked = Some(&families).filter(|_| !maps.is_empty());
        let (trees, heat_maps): (_, Vec<_>) = by_distance(comparison, marked).into_iter().unzip();
        Figures {
            skill: by_skill(comparison),
            readings: readings(comparison),
            sweeps: (1..).zip(&comparison.sweeps).map(|(at, swept)| sweep(comparison, at, swept)).collect(),
            families,
            maps,
            trees,
            heat_maps: heat_maps.into_iter().flatten().collect(),
            measures: words::definitions(comparison)
                .map(|definition| (definition, measure(comparison, definition)))
                .collect(),
            lengths: lengths(comparison),
            ladders: (0..comparison.variants.len()).filter_map(|place| ladder(comparison, place)).collect(),
            partings: comparison.contrasts.iter().map(|contrast| parting(comparison, contrast)).collect(),
        }
    }
}

/// The name may hold a user's text, so only its plain letters and digits are kept.
fn named(name: &str, svg: Svg) -> Figure {
    let name = name.to_ascii_lowercase();
    let parts: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let stem: String = parts.join("-").chars().take(80).collect();
    Figure { file: format!("{stem}.svg"), svg }
}

fn row(name: &str, estimate: Option<Estimate>, tone: Tone) -> Row {
    let value = estimate.map(|Estimate { low, mean, high, .. }| [low, mean, high]);
    Row { name: name.to_owned(), value, tone, doubtful: false }
}

/// A variant's measure, marked if it differs from that of the first variant.
fn measured(comparison: &Comparison, place: usize, name: &str, key: &str) -> Row {
    let variant = &comparison.variants[place];
    let tone = match place {
        0 => Tone::Subject,
        _ if comparison.differs(place, key) => Tone::Marked,
        _ => Tone::Plain,
    };
    Row { doubtful: variant.is_doubtful(key), ..row(name, variant.measure(key), tone) }
}

/// A key that explains no more than the plot uses.
fn key(plot: &Plot, about: &str, players: &str, marked: &str) -> String {
    let scale = if plot.is_log() { "; log scale" } else { "" };
    let mut key = format!("{about} 95% intervals, {players}{scale}.");
    if plot.rows.iter().any(|row| row.tone == Tone::Marked) {
        key += &format!(" Blue: {marked}.");
    }
    if plot.rows.iter().any(|row| row.doubtful && row.value.is_some()) {
        key += " Hollow: unfinished games could change it.";
    }
    key
}

fn plotted(comparison: &Comparison, plot: &Plot, title: &str, about: &str) -> Svg {
    let marked = format!("differs from {} beyond noise", comparison.variants[0].label);
    plot.draw().titled(title, &key(plot, about, &words::players(comparison), &marked))
}

/// Whether there is more to plot than one whole number.
fn varies(rows: &[Row]) -> bool {
    let mut means = rows.iter().filter_map(|row| Some(row.value?[1]));
    means.next().is_some_and(|first| first.fract() != 0.0 || means.any(|mean| mean != first))
}

fn measure(comparison: &Comparison, definition: &Definition) -> Option<Figure> {
    let Definition { key, unit, text, .. } = definition;
    let variants = comparison.variants.iter().enumerate();
    let rows: Vec<Row> =
        variants.map(|(place, variant)| measured(comparison, place, &variant.label, key)).collect();
    if !varies(&rows) {
        return None;
    }
    let even = key.ends_with("starter_wins").then_some(0.5);
    let guide = even.or(comparison.variants[0].measure(key).map(|estimate| estimate.mean));
    let svg = plotted(
        comparison,
        &Plot { rows, unit: *unit, guide, reach: None },
        &words::measure(definition),
        text,
    );
    Some(named(&format!("measure {key}"), svg))
}

/// Each measure against the level of skill.
fn by_skill(comparison: &Comparison) -> Vec<Figure> {
    let levels = comparison.all_levels();
    let figure = |definition @ Definition { key, unit, text, .. }: &Definition| {
        let line = |(place, variant): (usize, &VariantResult)| {
            let tested = comparison.tested_as(place, key);
            let sign =
                |level: &Level| Some(level.between(0, place).find(|it| it.measure == tested)?.size > 0.0);
            let holds = levels.iter().all(|level| sign(level).is_some() && sign(level) == sign(&levels[0]));
            let tone = if place == 0 {
                Tone::Subject
            } else if holds {
                Tone::Marked
            } else {
                Tone::Plain
            };
            let played = levels.iter().map(|level| &level.variants[place]);
            played
                .map(|it| Row { doubtful: it.is_doubtful(key), ..row(&variant.label, it.measure(key), tone) })
                .collect()
        };
        let lines = Lines {
            steps: levels.iter().filter_map(|level| level.label.split(' ').next()).collect(),
            lines: comparison.variants.iter().enumerate().map(line).collect(),
            unit: *unit,
            guide: key.ends_with("starter_wins").then_some(0.5),
        };
        let all = lines.all();
        let marked = format!("differs from {} at every level", comparison.variants[0].label);
        let about = self::key(&all, text, "random play and then ever better players", &marked);
        let title = words::measure(definition) + ", by skill";
        varies(&all.rows).then(|| named(&format!("skill {key}"), lines.draw().titled(&title, &about)))
    };
    skill::ranked(comparison).into_iter().filter(|_| levels.len() > 1).filter_map(figure).collect()
}

fn readings(comparison: &Comparison) -> Vec<Figure> {
    let (mut lengths, mut effects) = (Vec::new(), Vec::new());
    for reading in &comparison.readings {
        let name = &comparison.variants[reading.variant].label;
        let moves = measured(comparison, reading.variant, name, "moves");
        lengths.push(Row { doubtful: moves.doubtful, ..row(name, reading.length_ratio, moves.tone) });
        let tone = if reading.measure.is_some() { Tone::Marked } else { Tone::Plain };
        let size = reading.effect.abs();
        effects.push(Row { value: Some([size; 3]), ..row(name, None, tone) });
    }
    let mut figures = Vec::new();
    if !effects.is_empty() {
        let key = &format!(
            "The largest change in any measure that exceeds noise, in standard deviations of one game of {}.",
            words::players(comparison)
        );
        let drawing = Plot { rows: effects, unit: Unit::Number, guide: Some(0.0), reach: None }.draw();
        figures.push(named("readings effect", drawing.titled("How much each reading matters", key)));
    }
    if lengths.iter().any(|row| row.value.is_some()) {
        let plot = Plot { rows: lengths, unit: Unit::Length, guide: Some(1.0), reach: None };
        let about = "Mean moves in a match, as a multiple of those under the default.";
        figures.push(named(
            "readings length",
            plotted(comparison, &plot, "Length of a match by reading", about),
        ));
    }
    figures
}

/// The measures that change most along the sweep.
fn sweep(comparison: &Comparison, number: usize, sweep: &Sweep) -> Vec<Figure> {
    let is_swept = |place: usize| sweep.points.iter().any(|point| point.variant == place);
    let change = |definition: &Definition| {
        let within = comparison.differences.iter().filter(|found| is_swept(found.a) && is_swept(found.b));
        within
            .filter(|found| found.measure == definition.key)
            .map(|found| found.size.abs())
            .fold(0.0, f64::max)
    };
    let mut ranked: Vec<_> =
        words::definitions(comparison).map(|measure| (change(measure), measure)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut figures, mut labels) = (Vec::new(), Vec::new());
    for (_, definition) in ranked {
        let Definition { key, unit, text, label, .. } = definition;
        let points = sweep
            .points
            .iter()
            .map(|point| (point.variant, format!("{} = {}", sweep.parameter, point.value)));
        let rows: Vec<Row> = points.map(|(place, name)| measured(comparison, place, &name, key)).collect();
        // A measure is plotted for one scope only, since the other mostly looks the same.
        if figures.len() < SWEPT && !labels.contains(&label) && rows.iter().any(|row| row.value.is_some()) {
            let title = format!("{}: {}", sweep.game, words::measure(definition));
            let svg =
                plotted(comparison, &Plot { rows, unit: *unit, guide: None, reach: None }, &title, text);
            figures.push(named(&format!("sweep {number} {key} {}", sweep.parameter), svg));
            labels.push(label);
        }
    }
    figures
}

/// A tree and a heat map for each distance. Two games make no family, and a whole library no legible heat map.
fn by_distance(comparison: &Comparison, families: Option<&Families>) -> Vec<(Figure, Option<Figure>)> {
    let names: Vec<String> = comparison.variants.iter().map(|variant| variant.label.clone()).collect();
    if names.len() < 3 {
        return Vec::new();
    }
    let family = |by: &str, matrix: &[Vec<f64>], basis: &str| {
        let distance = |a, b| words::distance(matrix, a, b);
        let tree = Tree::new(names.len(), distance);
        let key = format!("Groups join at their mean distance by {basis}. It shows likeness, not descent.");
        let support = comparison.family.as_ref().filter(|_| by == "rules");
        let tip = |(game, variant): (usize, &VariantResult)| {
            let family = families.filter(|_| by == "rules")?.of(game);
            Some(tree::Tip { family, region: variant.region.join("; ") })
        };
        let tips: Vec<_> = comparison.variants.iter().enumerate().filter_map(tip).collect();
        let key = key + &tree::key(support, &names, &tips);
        let branches =
            tree::draw(&tree, &names, &tips, support).titled(&format!("Family tree by {by}"), &key);
        let key = format!("By {basis}: 0 is alike, and 1 as far apart as can be. In the order of the tree.");
        let cells = (names.len() <= limits::COMPARED)
            .then(|| heat::draw(&names, &tree.order, distance).titled(&format!("Distance by {by}"), &key));
        (named(&format!("tree {by}"), branches), cells.map(|cells| named(&format!("distance {by}"), cells)))
    };
    let play = format!("first rounds of {}", words::players(comparison));
    let is_measured = (0..names.len()).all(|place| comparison.distance_by_play(0, place).is_some());
    let by_play = is_measured.then(|| family("play", &comparison.distance.play, &play));
    [family("rules", &comparison.distance.rules, "rules")].into_iter().chain(by_play).collect()
}

fn lengths(comparison: &Comparison) -> Vec<Figure> {
    let distribution = |scope: Scope| {
        let noun = scope.words();
        let row = |(place, variant): (usize, &VariantResult)| {
            let wins = if scope == Scope::Match { variant.wins } else { variant.first_round_wins };
            let tone = if place == 0 { Tone::Subject } else { Tone::Plain };
            histogram::Row {
                name: variant.label.clone(),
                bins: variant.lengths[scope].clone(),
                unfinished: wins.unfinished,
                tone,
            }
        };
        let rows: Vec<_> = comparison.variants.iter().enumerate().map(row).collect();
        let key = format!(
            "Moves on a log scale, {}. Each row is scaled to its own peak, less its share of unfinished games.",
            words::players(comparison)
        );
        named(
            &format!("lengths {noun}"),
            histogram::draw(&rows).titled(&format!("How long a {noun} lasts"), &key),
        )
    };
    let is_shown = |&scope: &Scope| !comparison.settings.rules_only && words::shows(comparison, scope);
    Scope::BOTH.into_iter().filter(is_shown).map(distribution).collect()
}

fn ladder(comparison: &Comparison, place: usize) -> Option<Figure> {
    let VariantResult { ladder, label, .. } = &comparison.variants[place];
    if ladder.is_empty() {
        return None;
    }
    let rows = ladder.iter().map(|rung| row(&rung.stronger, rung.score, Tone::Marked)).collect();
    let drawing = Plot { rows, unit: Unit::Share, guide: Some(0.5), reach: Some((0.3, 1.0)) }.draw();
    let key = "Each player's score in first rounds against one with half its budget, with 95% intervals.";
    Some(named(&format!("ladder {place} {label}"), drawing.titled(&format!("Skill in {label}"), key)))
}

fn grid(variant: &VariantResult) -> Option<Grid> {
    let grid = Grid {
        rows: variant.board.len().try_into().ok()?,
        columns: variant.board.first()?.len().try_into().ok()?,
        has_ends: variant.has_ends,
    };
    grid.rows.checked_mul(grid.columns).map(|_| grid)
}

fn parting(comparison: &Comparison, contrast: &Contrast) -> Option<Figure> {
    let parting = contrast.parting.as_ref()?;
    let (a, b) = (&comparison.variants[contrast.a], &comparison.variants[contrast.b]);
    let (grid_a, grid_b) = (grid(a)?, grid(b)?);
    let last = parting.moves.last();
    let mut panels = Vec::new();
    if let (Some(before), Some(last)) = (&parting.before, last) {
        let caption = format!("In both, before move {} ({last})", parting.moves.len());
        panels.push(Panel { caption, grid: grid_a, board: &before.board, against: None });
    }
    for (variant, grid, own, other) in
        [(a, grid_a, &parting.a, &parting.b), (b, grid_b, &parting.b, &parting.a)]
    {
        let caption =
            format!("{}, {}", variant.label, if last.is_some() { "after it" } else { "at the start" });
        panels.push(Panel {
            caption,
            grid,
            board: &own.board,
            against: (grid_a == grid_b).then_some(&other.board),
        });
    }
    let title = format!("Where {} parts from {}", b.label, a.label);
    let svg = board::draw(&panels).titled(&title, &board::key(&panels));
    Some(named(&format!("parting {} {}", contrast.b, b.label), svg))
}
