//! The same as `runs` and `suites`, but with the script engine. It is one program, so that is downloaded once.

use wasm_bindgen::JsCast;

fn main() {
    console_error_panic_hook::set_once();
    match &js_sys::global().unchecked_into::<web_sys::WorkerGlobalScope>().location().search()[..] {
        "?scripts-suites" => mealyscope_workers::serve_suites(),
        _ => mealyscope_workers::serve_runs(mealyscope::run::Timeline::new),
    }
}
