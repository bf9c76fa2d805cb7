//! Where there is no machine code to be had, as in WebAssembly, all play is plain.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::point::Stop;
use super::run::{Code, Runner};
use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::context::PlayContext;
use crate::engine::position::Position;
use crate::engine::position::seeds::Seeds;

pub struct Function<S>(Infallible, PhantomData<S>);

impl<S: Seeds> Function<S> {
    pub fn compile(_: &Compiled<S>) -> Option<Code<S>> {
        None
    }

    pub fn call(&self, _: &Runner<S>, _: &mut Position<S>, _: &mut PlayContext<S>, _: Stop) -> Stop {
        match self.0 {}
    }
}
