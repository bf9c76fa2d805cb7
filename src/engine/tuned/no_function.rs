//! Where there is no machine code to be had, as in WebAssembly, all play is plain.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::point::Point;
use super::run::{Closure, Run};
use crate::engine::plain::compiled::Compiled;
use crate::engine::position::seeds::Seeds;

pub struct Function<S>(Infallible, PhantomData<S>);

impl<S: Seeds> Function<S> {
    pub fn new(_: &Compiled<S>) -> Option<(Self, Vec<Closure<S>>)> {
        None
    }

    pub fn call(&self, _: &mut Run<S>, _: Point) -> Point {
        match self.0 {}
    }
}
