//! Systems of components, with one message in transit and an environment that waits for quiet.

mod harness;
mod product;
mod wiring;

pub(crate) use harness::{Harness, Log, MOST_IN_A_LOOP};
pub(crate) use product::{Candidate, Fault, Product};
pub(crate) use wiring::{Delivery, Exchange, Wiring};
