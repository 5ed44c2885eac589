//! The script engine, with its limits and without any way out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::module_resolvers::DummyModuleResolver;
use rhai::{Dynamic, Engine, EvalAltResult, OptimizationLevel, Position};

use crate::extended::Fresh;
use crate::format::{ReadError, quote};
use crate::machine::Dice;
use crate::wording::grouped;

/// In one call of `step`.
const MOST_OPERATIONS: u64 = 100_000;
const MOST_CALL_LEVELS: usize = 32;
/// In one value, with all that is nested in it.
const MOST_ITEMS: usize = 2_000;
const MOST_TEXT_BYTES: usize = 20_000;

/// What `fresh` and `random` draw from. A reset does not rewind it.
#[derive(Clone)]
pub(super) struct Chance {
    pub fresh: Fresh,
    pub dice: Dice,
}

/// What the engine's callbacks share with the caller.
pub(super) struct Hatch {
    pub chance: RefCell<Chance>,
    pub operations: Cell<u64>,
    /// The engine does not say where a limit was reached, so we follow it.
    pub reached: Cell<Position>,
}

type Answer<T> = Result<T, Box<EvalAltResult>>;

pub(super) fn engine(hatch: &Rc<Hatch>) -> Engine {
    let mut engine = Engine::new();
    engine
        .set_max_operations(MOST_OPERATIONS)
        .set_max_call_levels(MOST_CALL_LEVELS)
        .set_max_expr_depths(64, 64)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_string_size(MOST_TEXT_BYTES)
        .set_max_variables(200)
        // The optimiser loses the places of errors.
        .set_optimization_level(OptimizationLevel::None)
        .set_fail_on_invalid_map_property(true)
        .set_module_resolver(DummyModuleResolver)
        .disable_symbol("eval")
        .on_print(|_| ())
        .on_debug(|_, _, _| ());
    let [counted, followed, fresh, random] = [(); 4].map(|()| hatch.clone());
    #[allow(deprecated)]
    engine.register_debugger(
        |_, debugger| debugger,
        move |_, event, _, _, position| {
            if matches!(event, DebuggerEvent::Step) {
                followed.reached.set(position.or_else(followed.reached.get()));
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
    engine.on_progress(move |operations| {
        counted.operations.set(operations);
        None
    });
    engine.register_fn("fresh", move || fresh.chance.borrow_mut().fresh.draw());
    engine.register_fn("random", move |bound: i64| -> Answer<i64> {
        let bound = u32::try_from(bound)
            .ok()
            .filter(|&bound| bound > 0)
            .ok_or("random(n) needs an n from 1 to 4,294,967,295")?;
        Ok(random.chance.borrow_mut().dice.below(bound as usize) as i64)
    });
    let awake = || -> Answer<()> { Err("a script may not sleep".into()) };
    engine.register_fn("sleep", move |_: i64| awake()).register_fn("sleep", move |_: f64| awake());
    // The engine measures an item that is put in a map, but not the map. So measure whenever a variable is read.
    #[allow(deprecated)]
    engine.on_var(|name, _, context| {
        let values = context.scope().get(name).into_iter().chain(context.this_ptr());
        values.into_iter().try_for_each(|value| context.engine().ensure_data_size_within_limits(value))?;
        Ok(None::<Dynamic>)
    });
    engine
}

pub(super) fn placed(cause: impl Into<String>, position: Position) -> ReadError {
    let error = ReadError::new(cause);
    match position.line() {
        Some(line) => error.at(line, position.position().unwrap_or(1)),
        None => error,
    }
}

/// The innermost cause, at the innermost place that is known.
pub(super) fn explain(mut error: EvalAltResult, hatch: &Hatch) -> ReadError {
    let mut position = error.take_position();
    while let EvalAltResult::ErrorInFunctionCall(.., mut inner, _) = error {
        position = inner.take_position().or_else(position);
        error = *inner;
    }
    if !error.is_catchable() {
        position = hatch.reached.get();
    }
    let cause = match error {
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!(
                "it was stopped after {} operations in one call, so it may be in an endless loop",
                grouped(MOST_OPERATIONS)
            )
        }
        EvalAltResult::ErrorStackOverflow(_) => format!("its calls go more than {MOST_CALL_LEVELS} deep"),
        EvalAltResult::ErrorDataTooLarge(..) => format!(
            "it uses too much memory: a value may hold {} items and {} bytes of text",
            grouped(MOST_ITEMS as u64),
            grouped(MOST_TEXT_BYTES as u64)
        ),
        EvalAltResult::ErrorRuntime(thrown, _) => format!("it threw {}", quote(&thrown.to_string())),
        EvalAltResult::ErrorPropertyNotFound(name, _) => format!("there is no field {}", quote(&name)),
        EvalAltResult::ErrorModuleNotFound(..) => "a script may not import anything".to_owned(),
        other => lower_first(&other.to_string()),
    };
    placed(cause, position)
}

pub(super) fn lower_first(text: &str) -> String {
    let mut characters = text.chars().take(300);
    characters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(characters).collect()
}
