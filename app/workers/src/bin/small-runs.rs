//! The same as `runs`, but built for size: it is all that the first screen needs.

fn main() {
    console_error_panic_hook::set_once();
    mealyscope_workers::serve_runs();
}
