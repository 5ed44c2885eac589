fn inputs() { ["right", "wrong", "cancel"] }

fn initial() { #{ misses: 0 } }

fn step(input) {
    if this.misses == 3 { return "locked"; }
    if input == "wrong" {
        this.misses += 1;
        return if this.misses == 3 { "locked" } else { "again" };
    }
    this.misses = 0;
    if input == "right" { "open" } else { "cleared" }
}
