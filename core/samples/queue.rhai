// `this` is the state that initial() gave.
const CAPACITY = 2;

fn inputs() { ["put_a", "put_b", "take"] }

fn initial() { #{ items: [] } }

fn step(input) {
    if input == "take" {
        if this.items.is_empty() { return "empty"; }
        return this.items.shift();
    }
    if this.items.len() == CAPACITY { return "full"; }
    this.items.push(if input == "put_a" { "a" } else { "b" });
    "ok"
}
