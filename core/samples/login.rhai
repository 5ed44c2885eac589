const LENIENT = false;

fn inputs() { ["hello", "auth(y)", "get(id)", "logout"] }

// () is a value that has not been set.
fn initial() { #{ nonce: (), previous: (), session: () } }

fn step(input, given) {
    if input == "logout" {
        this = initial();
        return "bye";
    }
    if input == "get" {
        return if given.id == this.session { "page" } else { "no" };
    }
    if this.session != () { return "no"; }
    if input == "hello" {
        this.previous = this.nonce;
        this.nonce = fresh();
        return ["challenge", #{ nonce: this.nonce }];
    }
    if given.y == this.nonce || LENIENT && given.y == this.previous {
        this.session = fresh();
        return ["ok", #{ session: this.session }];
    }
    "no"
}
