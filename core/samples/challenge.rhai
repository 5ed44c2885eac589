// With a second argument to step, inputs have parameters.
fn inputs() { ["m1(x)", "m3(y)"] }

fn initial() { #{ waiting: false, n: 0 } }

fn step(input, given) {
    if input == "m1" && !this.waiting {
        this.waiting = true;
        this.n = fresh();
        return ["m2", #{ x: given.x, n: this.n }];
    }
    if input == "m3" && this.waiting {
        if given.y != this.n { return "KO"; }
        this.waiting = false;
        return "OK";
    }
    "Ω"
}
