//! One way to look through the IR, for everything that asks what rules read or do.

use super::{
    Condition, Count, Effect, Holes, Number, Place, Portion, Rule, Rules, Run, Step, Target, View, Who,
};

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Effect(&'a Effect),
    Condition(&'a Condition),
    Number(&'a Number),
    Holes(&'a Holes),
    Who(Who),
}

impl<'a> Node<'a> {
    /// This node and all below it, parents first.
    pub fn all(self) -> Vec<Node<'a>> {
        let mut nodes = Nodes::default();
        nodes.add(self);
        nodes.0
    }

    pub fn any(self, test: impl Fn(Node<'a>) -> bool) -> bool {
        self.all().into_iter().any(test)
    }

    /// Whether its meaning may hang on which hole is "it".
    pub fn speaks_of_it(self) -> bool {
        self.any(|node| {
            matches!(
                node,
                Node::Holes(Holes::It | Holes::Landing)
                    | Node::Who(Who::Owner | Who::Claimant)
                    | Node::Condition(Condition::Leaves(_))
            )
        })
    }
}

impl Rule {
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = Nodes::default();
        nodes.test(&self.when).steps(&self.steps);
        nodes.0
    }
}

impl Rules {
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = self.nodes_outside_rules();
        nodes.extend(self.rules.iter().flat_map(Rule::nodes));
        nodes
    }

    /// What the sowing line and the legality lines ask.
    pub fn nodes_outside_rules(&self) -> Vec<Node<'_>> {
        let mut nodes = Nodes::default();
        nodes.sets(&self.sowing.skipping).numbers(&self.sowing.dropping);
        for line in &self.legality {
            nodes.holes(&line.holes).test(&line.when);
        }
        nodes.0
    }
}

#[derive(Default)]
struct Nodes<'a>(Vec<Node<'a>>);

impl<'a> Nodes<'a> {
    fn add(&mut self, node: Node<'a>) -> &mut Self {
        self.0.push(node);
        match node {
            Node::Effect(effect) => self.under_effect(effect),
            Node::Condition(condition) => self.under_condition(condition),
            Node::Number(number) => self.under_number(number),
            Node::Holes(holes) => self.under_holes(holes),
            Node::Who(_) => self,
        }
    }

    fn each(&mut self, nodes: impl IntoIterator<Item = Node<'a>>) -> &mut Self {
        nodes.into_iter().fold(self, Self::add)
    }

    fn who(&mut self, who: Who) -> &mut Self {
        self.add(Node::Who(who))
    }

    fn holes(&mut self, holes: &'a Holes) -> &mut Self {
        self.add(Node::Holes(holes))
    }

    fn sets(&mut self, sets: impl IntoIterator<Item = &'a Holes>) -> &mut Self {
        self.each(sets.into_iter().map(Node::Holes))
    }

    fn number(&mut self, number: &'a Number) -> &mut Self {
        self.add(Node::Number(number))
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = &'a Number>) -> &mut Self {
        self.each(numbers.into_iter().map(Node::Number))
    }

    fn test(&mut self, condition: &'a Condition) -> &mut Self {
        self.add(Node::Condition(condition))
    }

    fn steps(&mut self, steps: &'a [Step]) -> &mut Self {
        self.each(steps.iter().map(|step| Node::Effect(&step.effect)))
    }

    fn view(&mut self, view: &'a View) -> &mut Self {
        match view {
            View::As(who) => self.who(*who),
            View::Going(direction) => self.number(direction),
        }
    }

    fn counts(&mut self, counts: &'a [Count]) -> &mut Self {
        counts.iter().fold(self, |nodes, count| match count {
            Count::Exactly(n) | Count::AtLeast(n) | Count::AtMost(n) => nodes.number(n),
            Count::Between(low, high) => nodes.number(low).number(high),
            Count::Even | Count::Odd => nodes,
        })
    }

    fn place(&mut self, place: &'a Place) -> &mut Self {
        match place {
            Place::Holes(holes) => self.holes(holes),
            Place::Store(who) | Place::Reserve(who) => self.who(*who),
            Place::Hand => self,
        }
    }

    fn portion(&mut self, portion: &'a Portion) -> &mut Self {
        portion.from.iter().fold(self.numbers(&portion.each), Self::place)
    }

    fn under_effect(&mut self, effect: &'a Effect) -> &mut Self {
        match effect {
            Effect::Move { portion, to } => self.portion(portion).place(to),
            Effect::Fill { holes, each, from } => self.holes(holes).number(each).place(from),
            Effect::Sow { portion, start } => self.portion(portion).sets(start),
            Effect::Claim(holes)
            | Effect::Unclaim(holes)
            | Effect::Annex(holes)
            | Effect::Close(holes)
            | Effect::SetZone(_, holes)
            | Effect::Hold(_, holes)
            | Effect::ForEachHole { holes, .. }
            | Effect::ChooseHole { holes, .. }
            | Effect::Race { from: holes, .. } => self.holes(holes),
            Effect::Set(target, value) | Effect::Add(target, value) => match target {
                Target::Counter { of, .. } => self.who(*of).number(value),
                Target::HoleCounter { of, .. } => self.holes(of).number(value),
                Target::Local(_) | Target::Direction => self.number(value),
            },
            Effect::Begin(who) | Effect::As { who, .. } => self.who(*who),
            Effect::Judge(_, test) | Effect::If { test, .. } => self.test(test),
            Effect::Repeat { times, test, .. } => self.number(times).test(test),
            Effect::ChooseWord(alternatives) => {
                self.each(alternatives.iter().map(|alternative| Node::Condition(&alternative.when)))
            }
            Effect::End(_) | Effect::ForEachPlayer { .. } | Effect::Lot { .. } | Effect::Ludeme { .. } => {
                &mut *self
            }
        };
        effect.blocks().into_iter().fold(self, Self::steps)
    }

    fn under_condition(&mut self, condition: &'a Condition) -> &mut Self {
        match condition {
            Condition::Always(_) | Condition::Endless => self,
            Condition::Not(inner) | Condition::Leaves(inner) => self.test(inner),
            Condition::All(parts) | Condition::Any(parts) => self.each(parts.iter().map(Node::Condition)),
            Condition::Compare(a, _, b) => self.number(a).number(b),
            Condition::Among(number, counts) => self.number(number).counts(counts),
            Condition::Exists(holes) => self.holes(holes),
            Condition::Within(a, b) => self.holes(a).holes(b),
            Condition::Same(a, b) => self.who(*a).who(*b),
            Condition::Seen(view, inner) => self.view(view).test(inner),
        }
    }

    fn under_number(&mut self, number: &'a Number) -> &mut Self {
        match number {
            Number::Constant(_) | Number::Gauge(_) | Number::Local(_) => self,
            Number::SeedsIn(holes)
            | Number::HolesIn(holes)
            | Number::Column(holes)
            | Number::Row(holes)
            | Number::HoleCounter { of: holes, .. } => self.holes(holes),
            Number::Store(who)
            | Number::Reserve(who)
            | Number::Taken(who)
            | Number::Counter { of: who, .. } => self.who(*who),
            Number::Arithmetic(_, a, b) => self.number(a).number(b),
            Number::Seen(view, inner) => self.view(view).number(inner),
        }
    }

    fn under_holes(&mut self, holes: &'a Holes) -> &mut Self {
        match holes {
            Holes::All
            | Holes::Listed(_)
            | Holes::Inner
            | Holes::Outer
            | Holes::Claimed(None)
            | Holes::Closed
            | Holes::It
            | Holes::Origin
            | Holes::Played
            | Holes::Sown
            | Holes::Moves
            | Holes::Landing
            | Holes::Zone(_)
            | Holes::Local(_) => self,
            Holes::Columns(counts) | Holes::Rows(counts) | Holes::Holding(counts) => self.counts(counts),
            Holes::Home(who) | Holes::Owned(who) | Holes::Claimed(Some(who)) => self.who(*who),
            Holes::Both(parts) | Holes::Either(parts) => self.sets(parts),
            Holes::Not(inner) | Holes::Facing(inner) | Holes::InLine(inner) => self.holes(inner),
            Holes::Along { from, among, run: Run::Count(count), .. } => {
                self.holes(from).holes(among).number(count)
            }
            Holes::Along { from, among, run: Run::Unbroken, .. }
            | Holes::Alternate { from, among }
            | Holes::Reaching { among: from, target: among, .. } => self.holes(from).holes(among),
            Holes::Pick { count, among, .. } => self.number(count).holes(among),
            Holes::Where { among, test } => self.holes(among).test(test),
            Holes::Seen(view, inner) => self.view(view).holes(inner),
        }
    }
}
