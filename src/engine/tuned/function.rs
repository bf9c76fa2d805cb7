//! Machine code in memory. This is the project's only `unsafe` code.
//!
//! It is sound if the compiler writes code that touches only the [`Fields`] of the position and the context,
//! leaves a valid value in each, and reads only its own tables. `compiler/memory.rs` makes every such access.

#![allow(unsafe_code, reason = "calling machine code cannot be checked")]

use std::sync::Mutex;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::compiler::{self, Expression, Fields, Output};
use super::point::Stop;
use super::run::{Closure, Code, Runner};
use crate::engine::plain::compiled::Compiled;
use crate::engine::plain::context::PlayContext;
use crate::engine::plain::expressions::{Builder, Within};
use crate::engine::position::Position;
use crate::engine::position::seeds::Seeds;

pub struct Function<S: Seeds> {
    entry: Entry<S>,
    tables: Vec<u8>,
    _memory: CodeMemory,
}

type Entry<S> = extern "C" fn(&Runner<S>, &mut Position<S>, &mut PlayContext<S>, *const u8, Stop) -> Stop;

impl<S: Seeds> Function<S> {
    /// `None` if the rules are too long, or the system will not have it.
    pub fn compile(compiled: &Compiled<S>) -> Option<Code<S>> {
        let builder = Builder { rules: &compiled.rules, geometry: &compiled.geometry, within: Within::Rule };
        let (memory, address, Output { tables, expressions }) = load(builder, &Fields::of::<S>())?;
        // SAFETY: the compiler gave the function this signature, for these fields, and `memory` keeps it.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry<S>>(address) };
        let closures = expressions.iter().map(|(expression, within)| {
            let builder = Builder { within: *within, ..builder };
            match expression {
                Expression::Holes(holes) => Closure::Set(builder.set(holes)),
                Expression::Condition(condition) => Closure::Test(builder.test(condition)),
            }
        });
        Some(Code { function: Function { entry, tables, _memory: memory }, closures: closures.collect() })
    }

    /// Plays on from a point, and gives the one where it stopped. That is the same if it cannot begin there.
    #[inline(always)]
    pub fn call(
        &self,
        runner: &Runner<S>,
        position: &mut Position<S>,
        context: &mut PlayContext<S>,
        start: Stop,
    ) -> Stop {
        (self.entry)(runner, position, context, self.tables.as_ptr(), start)
    }
}

/// The lock is never taken. It only lets threads share the function.
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointer to the code is in the `Function` that is being dropped.
            unsafe { module.free_memory() }
        }
    }
}

fn load(builder: Builder, fields: &Fields) -> Option<(CodeMemory, *const u8, Output)> {
    // Cranelift's vector instructions need this much.
    #[cfg(target_arch = "x86_64")]
    is_x86_feature_detected!("sse4.2").then_some(())?;
    cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little")).then_some(())?;
    let mut flags = settings::builder();
    for (name, value) in [("opt_level", "speed"), ("enable_verifier", "false"), ("unwind_info", "false")] {
        flags.set(name, value).ok()?;
    }
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    let module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
    let mut memory = CodeMemory(Mutex::new(Some(module)));
    let module = memory.0.get_mut().ok()?.as_mut()?;
    let mut context = module.make_context();
    let output = compiler::compile(builder, fields, &mut context.func, module.target_config())?;
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "the compiler wrote what Cranelift refuses: {defined:?}");
    defined.ok()?;
    module.finalize_definitions().ok()?;
    let address = module.get_finalized_function(id);
    Some((memory, address, output))
}
