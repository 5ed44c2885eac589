//! The page's side of one worker, with at most one request under way.

use std::time::Duration;

use leptos::prelude::*;
use mealyscope_workers::encode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

/// The reply when a worker dies. The next request starts another.
pub const CRASHED: &str = "the background worker has stopped, perhaps for lack of memory";
const NOT_LOADED: &str =
    "a part of the page could not be downloaded; check the connection, or reload the page";
/// A worker that was idle says at once that it has heard. One that the browser has killed says nothing.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Client(StoredValue<Connection, LocalStorage>, &'static str);

type Listener = Closure<dyn Fn(Event)>;
type OnReply = Box<dyn FnOnce(Result<JsValue, &'static str>)>;

#[derive(Default)]
struct Connection {
    worker: Option<(Worker, Listener)>,
    is_ready: bool,
    unsent: Option<JsValue>,
    on_reply: Option<OnReply>,
    requests: u64,
    last_heard: u64,
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some((worker, _)) = &self.worker {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }
}

impl Client {
    /// The worker starts with the first request, and ends with the current reactive owner.
    pub fn of(program: &'static str) -> Self {
        Self(StoredValue::new_local(Connection::default()), program)
    }

    /// A second worker with the same program.
    pub fn another(self) -> Self {
        Self::of(self.1)
    }

    /// A number for the request under way, if there is one.
    pub fn pending(self) -> Option<u64> {
        self.0.try_with_value(|connection| connection.on_reply.is_some().then_some(connection.requests))?
    }

    pub fn ask<R: DeserializeOwned>(
        self,
        request: &impl Serialize,
        on_reply: impl FnOnce(Result<R, String>) + 'static,
    ) {
        let on_reply = move |message: Result<JsValue, &'static str>| {
            let reply = message.and_then(|message| serde_wasm_bindgen::from_value(message).or(Err(CRASHED)));
            on_reply(reply.unwrap_or_else(|cause| Err(cause.to_owned())));
        };
        debug_assert!(self.pending().is_none());
        self.0.update_value(|connection| {
            connection.worker.get_or_insert_with(|| self.start());
            connection.unsent = Some(encode(request));
            connection.on_reply = Some(Box::new(on_reply));
            connection.requests += 1;
            connection.flush();
        });
        let (request, was_ready) = self.0.with_value(|connection| (connection.requests, connection.is_ready));
        let give_up = move || {
            if self.pending() == Some(request) && self.0.read_value().last_heard < request {
                self.answer(None);
            }
        };
        if was_ready {
            set_timeout(give_up, PATIENCE);
        }
    }

    /// Whether a worker is there, with what it was told before.
    pub fn is_alive(self) -> bool {
        self.0.read_value().worker.is_some()
    }

    /// Asks again whenever `request` changes, and passes on only the reply to the latest.
    pub fn follow<Q: Serialize, R: DeserializeOwned>(
        self,
        request: impl Fn() -> Option<Q> + 'static,
        on_reply: impl Fn(Result<R, String>) + Copy + 'static,
    ) {
        let (is_stale, again) = (StoredValue::new(false), Trigger::new());
        Effect::new(move || {
            again.track();
            let request = request();
            is_stale.set_value(self.pending().is_some());
            if let Some(request) = request.filter(|_| !is_stale.get_value()) {
                self.ask(
                    &request,
                    move |reply| if is_stale.get_value() { again.notify() } else { on_reply(reply) },
                );
            }
        });
    }

    /// Gives up the request under way. An idle worker stays.
    pub fn cancel(self) {
        if self.pending().is_some() {
            self.abandon();
        }
    }

    /// Ends the worker, with all that it remembers. The pending request gets no reply.
    pub fn abandon(self) {
        self.0.update_value(|connection| {
            let requests = connection.requests;
            *connection = Connection::default();
            connection.requests = requests;
        });
    }

    fn start(self) -> (Worker, Listener) {
        // The programs of one release lie side by side.
        let start = document()
            .query_selector("script[type=module]")
            .ok()
            .flatten()
            .and_then(|script| script.get_attribute("src"));
        let address = start.unwrap_or_default().replace("start.js", &format!("worker-loader.js?{}", self.1));
        let worker = Worker::new(&address).expect("the address is valid");
        let listener = Listener::new(move |event| self.receive(event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        (worker, listener)
    }

    fn receive(self, event: Event) {
        let message = event.dyn_ref().map(MessageEvent::data);
        if message.as_ref().is_some_and(JsValue::is_null) {
            self.0.update_value(|connection| {
                (connection.is_ready, connection.last_heard) = (true, connection.requests);
                connection.flush();
            });
            return;
        }
        self.answer(message);
    }

    fn answer(self, message: Option<JsValue>) {
        let on_reply = self.0.try_update_value(|connection| connection.on_reply.take()).flatten();
        let has_started = self.0.try_with_value(|connection| connection.is_ready) == Some(true);
        if message.is_none() {
            self.abandon();
        }
        if let Some(on_reply) = on_reply {
            on_reply(message.ok_or(if has_started { CRASHED } else { NOT_LOADED }));
        }
    }
}

impl Connection {
    fn flush(&mut self) {
        if let Some(((worker, _), message)) = self.worker.as_ref().zip(self.unsent.take_if(|_| self.is_ready))
        {
            worker.post_message(&message).expect("plain data can be posted");
        }
    }
}

/// For a worker whose messages hold JSON.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

pub fn from_json<T: DeserializeOwned>(reply: Result<String, String>) -> Result<T, String> {
    serde_json::from_str(&reply?).map_err(|error| error.to_string())
}
