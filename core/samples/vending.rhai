const PRICE = 150;

// A parameter with a range is a number. One without is an identifier.
fn inputs() { ["pay(amount: 1..500)", "press", "cancel"] }

fn initial() { #{ paid: 0 } }

fn step(input, given) {
    if input == "pay" {
        if this.paid > 0 || given.amount < PRICE {
            return ["refund", #{ amount: given.amount }];
        }
        this.paid = given.amount;
        return "ready";
    }
    let paid = this.paid;
    this.paid = 0;
    if paid == 0 { return "nothing"; }
    if input == "cancel" { return ["refund", #{ amount: paid }]; }
    ["drink", #{ change: paid - PRICE }]
}
