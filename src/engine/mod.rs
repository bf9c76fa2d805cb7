//! The one engine that plays every variant. Each folder imports only from those before it:
//!
//! 1. `position`: all that changes in play, as plain data.
//! 2. `plain`: the rules compiled to closures and ops, and play seed by seed. It defines what the rules mean.
//! 3. `tuned`: the rules compiled to machine code, which gives the same results many times faster.
//! 4. `driver`: the [`Engine`], which plays each move on the tuned path as far as it can.

mod driver;
mod plain;
mod position;
mod tuned;

pub use crate::base::mask::{Mask, NOWHERE};
pub use driver::Engine;
pub use driver::slow_paths::SlowPath;
pub(crate) use driver::width::with_width;
pub use driver::width::{AnyMatch, Engines, Match};
pub use plain::context::PlayContext;
pub use plain::play::Next;
pub use position::layout::{Asking, LATE_TURN, Layout, Pending, TurnSoFar};
pub use position::seeds::{Narrow, Seeds};
pub use position::{Awaiting, Position};
