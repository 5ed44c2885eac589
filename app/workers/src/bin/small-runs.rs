//! The same as `runs`, but only for one machine, and built for size: it is all that the first screen needs.

fn main() {
    console_error_panic_hook::set_once();
    mealyscope_workers::serve_runs(mealyscope::run::Timeline::of_learning);
}
