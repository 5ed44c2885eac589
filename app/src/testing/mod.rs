//! The Test screen: model, selection criterion, suite, execution and verdict.

mod choices;
mod criteria;
mod diagrams;
mod examples;
mod suite;

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use mealyscope::scenario::{Scenario, TestPlan};
use mealyscope::testing::{Outcome, Scoreboard};
use mealyscope_workers::SuiteRequest;

use crate::client::{Client, from_json};
use crate::state::{Kind, Workspace};
use crate::widgets::Splitter;

/// How long a worker may go on with a plan that is no longer wanted, before it is replaced.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
struct Tester {
    workspace: Workspace,
    plan: Memo<TestPlan>,
    /// The last that there was, even if the present plan is refused.
    outcome: RwSignal<Arc<Outcome>>,
    scoreboard: RwSignal<Option<Arc<Scoreboard>>>,
    refusal: RwSignal<Option<String>>,
    is_busy: RwSignal<bool>,
    /// The page of tests that was asked for.
    first: RwSignal<Option<usize>>,
    /// The number of the test that is traced in place of the failure.
    chosen: RwSignal<Option<usize>>,
    /// The requirement that a clicked arrow is tagged with.
    tag: RwSignal<String>,
    client: Client,
}

impl Tester {
    fn change(self, change: impl FnOnce(&mut TestPlan)) {
        self.first.set(None);
        self.chosen.set(None);
        self.workspace.change_test_plan(change);
    }

    fn stop(self) {
        self.client.abandon();
        self.is_busy.set(false);
        self.refusal.set(Some("it was stopped".to_owned()));
    }

    fn keep_up_to_date(self) {
        let again = Trigger::new();
        let request = move || {
            again.track();
            self.plan.with(|_| ());
            self.workspace.rival.with(|_| ());
            self.is_busy.set(true);
            let outdated = self.client.pending();
            let replace = move || {
                if outdated.is_some() && self.client.pending() == outdated {
                    self.client.abandon();
                    again.notify();
                }
            };
            set_timeout(replace, PATIENCE);
            Some(SuiteRequest::Run { scenario: self.workspace.snapshot().to_json(), first: self.first.get() })
        };
        self.client.follow(request, move |reply| {
            let reply = from_json::<(Outcome, Option<Scoreboard>)>(reply);
            self.is_busy.set(false);
            self.refusal.set(reply.as_ref().err().cloned());
            if let Ok((outcome, scoreboard)) = reply {
                self.outcome.set(Arc::new(outcome));
                self.scoreboard.set(scoreboard.map(Arc::new));
            }
        });
    }
}

#[component]
pub fn Test() -> impl IntoView {
    let workspace = Workspace::current();
    let tester = Tester {
        workspace,
        plan: workspace.part(Scenario::test_plan),
        outcome: RwSignal::default(),
        scoreboard: RwSignal::default(),
        refusal: RwSignal::default(),
        is_busy: RwSignal::default(),
        first: RwSignal::default(),
        chosen: RwSignal::default(),
        tag: RwSignal::new("R1".to_owned()),
        client: Client::of(if workspace.kind.get_untracked() == Kind::Script {
            "scripts-suites"
        } else {
            "suites"
        }),
    };
    tester.keep_up_to_date();
    let (share, is_side_by_side) = (RwSignal::new(52.0), Memo::new(move |_| tester.plan.read().side_by_side));
    Effect::new(move || share.set(if is_side_by_side.get() { 40.0 } else { 52.0 }));
    view! {
        <main class="testing" aria-busy=move || tester.is_busy.get().to_string()>
            <div class="stage" style=("--upper", move || format!("{}%", share.get()))>
                <diagrams::Diagrams tester />
                <Splitter share />
                <suite::Results tester />
            </div>
            <choices::Choices tester />
        </main>
    }
}
