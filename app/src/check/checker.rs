//! Keeps the verdicts up to date with the machine, the hypothesis and the formulas.

use std::borrow::Cow;
use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::machine::Machine;
use mealyscope::run::Model;
use mealyscope_workers::{CheckRequest, Verdicts};

use crate::client::Client;
use crate::state::Workspace;

pub const HIDDEN: usize = 0;
pub const HYPOTHESIS: usize = 1;

/// Verdicts, with the machines that they are about.
#[derive(Clone)]
pub struct Results {
    pub verdicts: Verdicts,
    pub machine: Arc<Machine>,
    pub hypothesis: Option<Arc<Model>>,
}

#[derive(Clone, Copy)]
pub struct Checker {
    pub results: RwSignal<Option<Arc<Results>>>,
    pub is_busy: RwSignal<bool>,
    /// The property whose verdict is shown in full, and on which machine.
    pub chosen: RwSignal<(usize, usize)>,
    workspace: Workspace,
    client: Client,
    machine_in_worker: StoredValue<Option<Arc<Machine>>>,
    is_stale: StoredValue<bool>,
}

impl Checker {
    pub fn provide() -> Self {
        let workspace = Workspace::current();
        let checker = Self {
            results: RwSignal::default(),
            is_busy: RwSignal::default(),
            chosen: RwSignal::new((0, if untrack(|| workspace.is_opaque()) { HYPOTHESIS } else { HIDDEN })),
            workspace,
            client: Client::of("checks"),
            machine_in_worker: StoredValue::default(),
            is_stale: StoredValue::default(),
        };
        provide_context(checker);
        let inputs = move || {
            (workspace.machine.track(), workspace.requirements.track(), workspace.player.model.track())
        };
        Effect::watch(inputs, move |_, _, _| checker.ask(), true);
        checker
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Requests that come while one is under way merge into one.
    fn ask(self) {
        let Workspace { player, settings, requirements, .. } = self.workspace;
        self.is_stale.set_value(self.client.pending().is_some());
        let (false, Ok(machine)) = (self.is_stale.get_value(), self.workspace.machine.get_untracked()) else {
            return;
        };
        self.is_busy.set(true);
        // Without reset, a model does not start where the machine does.
        let hypothesis =
            player.model.get_untracked().filter(|_| settings.read_untracked().learner.learns_initial_state());
        let is_known = self
            .machine_in_worker
            .write_value()
            .replace(machine.clone())
            .is_some_and(|known| Arc::ptr_eq(&known, &machine) && self.client.is_alive());
        let (requirements, model) = (requirements.get_untracked(), hypothesis.clone());
        untrack(|| {
            self.workspace.with_hidden(|hidden| {
                let request = CheckRequest {
                    hidden: (!is_known).then_some(Cow::Borrowed(hidden)),
                    hypothesis: model.as_deref().map(Cow::Borrowed),
                    is_covered: self.workspace.is_opaque(),
                    assumption: requirements.assumption,
                    formulas: requirements.properties.into_iter().map(|property| property.formula).collect(),
                };
                self.client.ask(&request, move |reply| {
                    self.receive(reply.map(|verdicts| Results { verdicts, machine, hypothesis }))
                });
            })
        });
    }

    fn receive(self, reply: Result<Results, String>) {
        self.is_busy.set(false);
        self.results.set(
            reply
                .map(Arc::new)
                .inspect_err(|cause| {
                    self.machine_in_worker.set_value(None);
                    self.workspace.complain(format!("The properties could not be checked: {cause}."));
                })
                .ok(),
        );
        if self.is_stale.get_value() {
            self.ask();
        }
    }
}
