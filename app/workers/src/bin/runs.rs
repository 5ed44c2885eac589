fn main() {
    console_error_panic_hook::set_once();
    mealyscope_workers::serve_runs(mealyscope::run::Timeline::new);
}
