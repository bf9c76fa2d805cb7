//! A match as a graph of round openings, and what each player can make sure of in it.

use std::collections::HashMap;

use super::{Prospect, scope};
use crate::base::player::{ByPlayer, Player};
use crate::base::state::{Decider, Outcome, State};
use crate::engine::{Engine, Layout, Mask, Match, PlayContext, Position, Seeds};
use crate::game::notation;
use crate::game::variant::Variant;
use crate::ir::thresholds::last_early;
use crate::ir::{Event, Gauge, Parts};
use crate::search::solver::scope::{cite, refuse};
use crate::search::{Bounds, Obstacle, Refusal, RuleFeature};

/// The most openings, and choices and lots before them, that a match may have.
const MOST_NODES: usize = 5_000;

/// A point of the match at which no round is being played. It names others by their index.
enum Node {
    Over(Outcome),
    /// A choice or a lot before a round's first turn.
    Fork(Decider, Vec<usize>),
    /// One of the rounds, and what can follow each lead of South's at its count. A lead may have several
    /// sequels, since a value does not say who will move or capture last.
    Round(usize, Vec<(i32, Vec<usize>)>),
}

pub struct Round {
    pub node: usize,
    pub layout: Layout,
    pub state: State,
    pub starter: Player,
}

/// The first node is the position that was given.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    pub rounds: Vec<Round>,
}

/// Numbers the positions as they are found.
struct Found<'a, S: Seeds> {
    engine: &'a Engine<S>,
    /// From this round on, all rounds are alike.
    last_round: u32,
    indices: HashMap<String, usize>,
    positions: Vec<Position<S>>,
}

impl<S: Seeds> Found<'_, S> {
    /// The index of the position that `play` leads to.
    fn after(
        &mut self,
        mut position: Position<S>,
        play: impl FnOnce(&mut Position<S>, &mut PlayContext<S>),
    ) -> usize {
        let mut context = PlayContext::default();
        (context.max_moves, context.forgets) = (u64::MAX, true);
        play(&mut position, &mut context);
        position.round = position.round.min(self.last_round);
        let key = match position.outcome() {
            Some(outcome) => outcome.word().to_owned(),
            None => notation::state(self.engine, &position).position,
        };
        *self.indices.entry(key).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() - 1
        })
    }

    /// All that can follow the round, if its count gives South this lead.
    fn after_count(&mut self, opening: &Position<S>, lead: i32, seeds: i32) -> Vec<usize> {
        let engine = self.engine;
        let mut position = Position::clone(opening);
        let south = (seeds + lead) / 2;
        (position.holes, position.turn.hand) = (S::EMPTY, 0);
        position.stores = ByPlayer([south as u16, (south - lead) as u16]);
        // With an odd lead, one seed is in neither store.
        position.total -= position.in_play();
        let capturers = [None, Some(Player::South), Some(Player::North)];
        let mut next = Vec::new();
        for &capturer in &capturers[..if engine.footprint.reads(Parts::CAPTURER) { 3 } else { 1 }] {
            for mover in Player::BOTH {
                (position.mover, position.capturer) = (mover, capturer);
                next.push(self.after(position, |position, context| engine.count(position, context)));
            }
        }
        next.dedup();
        next
    }
}

impl Graph {
    /// Plays the rules between rounds on every count of every round that they lead to.
    pub fn of<S: Seeds>(variant: &Variant, game: &Match<S>) -> Result<Graph, Refusal> {
        let engine = &*game.engine;
        let blame = |site, why| refuse(variant, Obstacle::Rule(cite(variant, site), why));
        if let Some((site, why)) = scope::carries_over(&engine.rules, engine.has_rounds()) {
            return Err(blame(site, why));
        }
        let last_round = last_early(&engine.rules, Gauge::Round).max(1);
        let mut found = Found { engine, last_round, indices: HashMap::new(), positions: Vec::new() };
        match game.position.moves {
            // A limit of rounds may have stopped the game before its first decision.
            0 => found.after(game.start, |start, context| engine.resume(&game.pending, start, context)),
            _ => found.after(game.position, |_, _| ()),
        };

        let mut graph = Graph::default();
        while let Some(&position) = found.positions.get(graph.nodes.len()) {
            if found.positions.len() > MOST_NODES {
                return Err(refuse(variant, Obstacle::TooManyOpenings(MOST_NODES)));
            }
            let layout = engine.snapshot(&position);
            let is_before_round = layout.pending.asking().is_some_and(|asking| {
                matches!(asking.question.event, Event::BetweenRounds | Event::NewRound | Event::RoundStart)
            });
            graph.nodes.push(match position.decider() {
                None => Node::Over(position.outcome().unwrap_or(Outcome::Unfinished)),
                Some(decider) if is_before_round => {
                    let play =
                        |choice| found.after(position, |next, context| engine.play(next, choice, context));
                    Node::Fork(decider, position.legal.each().map(play).collect())
                }
                Some(_) => {
                    if let Some(site) = scope::leaves_seeds(engine, &position).filter(|_| engine.has_rounds())
                    {
                        return Err(blame(site, RuleFeature::LeavesSeeds));
                    }
                    let seeds = i32::from(position.in_play() + position.stores.0[0] + position.stores.0[1]);
                    // A game of one round may leave seeds on the board, so its lead can be odd or even.
                    let leads = (-seeds..=seeds).step_by(if engine.has_rounds() { 2 } else { 1 });
                    let counts =
                        leads.map(|lead| (lead, found.after_count(&position, lead, seeds))).collect();
                    let (node, state) = (graph.nodes.len(), notation::state(engine, &position));
                    graph.rounds.push(Round { node, layout, state, starter: position.starter });
                    Node::Round(graph.rounds.len() - 1, counts)
                }
            });
        }
        Ok(graph)
    }

    /// What is proven at each node, given the bounds on South's lead at each round's count.
    pub fn prospects(&self, leads: &[Bounds], rounds_end: bool) -> Vec<Prospect> {
        let sure = |must_win| ByPlayer::from_fn(|player| self.secured(player, must_win, leads, rounds_end));
        let (wins, unbeaten) = (sure(true), sure(false));
        let prospect = |node: usize| {
            let cannot_lose: Vec<_> =
                Player::BOTH.into_iter().filter(|&player| unbeaten[player][node]).collect();
            let winner = Player::BOTH.into_iter().find(|&player| wins[player][node]);
            let result = winner.map(Outcome::Won).or((cannot_lose.len() == 2).then_some(Outcome::Draw));
            Prospect { result, cannot_lose }
        };
        (0..self.nodes.len()).map(prospect).collect()
    }

    /// The nodes from which `player` is sure to win, or else not to lose.
    fn secured(&self, player: Player, must_win: bool, leads: &[Bounds], rounds_end: bool) -> Vec<bool> {
        // A win must come after so many rounds, so wins spread back from the match's end. To go round for ever
        // is a draw, so a node is safe until it is shown not to be.
        let mut secured = vec![!must_win; self.nodes.len()];
        loop {
            let is_secured = |node: &Node| match node {
                Node::Over(outcome) => {
                    *outcome == Outcome::Won(player) || !must_win && *outcome == Outcome::Draw
                }
                Node::Fork(decider, next) if *decider == Decider::Player(player) => {
                    next.iter().any(|&node| secured[node])
                }
                Node::Fork(_, next) => next.iter().all(|&node| secured[node]),
                Node::Round(round, counts) => {
                    // The rival may give away more than the player can force, so every better count must do too.
                    let most = counts.last().map_or(0, |&(lead, _)| lead);
                    let least = leads[*round].seen_by(player).low.min(most);
                    let mut allowed = counts
                        .iter()
                        .filter(|&&(lead, _)| Bounds::exactly(lead).seen_by(player).low >= least);
                    (rounds_end || !must_win || least == most)
                        && allowed.all(|(_, next)| next.iter().all(|&node| secured[node]))
                }
            };
            let next: Vec<bool> = self.nodes.iter().map(is_secured).collect();
            if next == secured {
                return secured;
            }
            secured = next;
        }
    }
}
