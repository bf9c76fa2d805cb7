//! The rules compiled for play, and play seed by seed. This is the definition of what the rules mean.

mod actions;
pub mod compile;
pub mod compiled;
pub mod context;
pub mod env;
pub mod expressions;
mod flow;
mod irreversible;
mod lay_out;
mod observation;
pub mod play;
pub mod program;
pub mod quiet;
mod race;
pub mod rules;
mod sowing;
mod stones;
mod trial;
mod view;
