//! The page's side: one worker, with at most one request under way.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::protocol::{Reply, Request, encode};

#[derive(Clone, Copy)]
pub struct Client(StoredValue<Connection, LocalStorage>);

type Listener = Closure<dyn Fn(Event)>;

#[derive(Default)]
struct Connection {
    worker: Option<(Worker, Listener)>,
    is_ready: bool,
    unsent: Option<JsValue>,
    on_reply: Option<Box<dyn FnOnce(Reply)>>,
    requests: u64,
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
    pub fn new() -> Self {
        Self(StoredValue::new_local(Connection::default()))
    }

    /// A number for the request under way, if there is one.
    pub fn pending(self) -> Option<u64> {
        self.0.try_with_value(|connection| connection.on_reply.is_some().then_some(connection.requests))?
    }

    pub fn ask(self, request: &Request, on_reply: impl FnOnce(Reply) + 'static) {
        debug_assert!(self.pending().is_none());
        self.0.update_value(|connection| {
            connection.worker.get_or_insert_with(|| self.start());
            connection.unsent = Some(encode(request));
            connection.on_reply = Some(Box::new(on_reply));
            connection.requests += 1;
            connection.flush();
        });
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
        let worker = Worker::new("./worker-loader.js").expect("the address is valid");
        let listener = Listener::new(move |event| self.receive(event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        (worker, listener)
    }

    fn receive(self, event: Event) {
        let reply = event
            .dyn_ref()
            .and_then(|message: &MessageEvent| serde_wasm_bindgen::from_value(message.data()).ok());
        if let Some(Reply::Ready) = reply {
            self.0.update_value(|connection| {
                connection.is_ready = true;
                connection.flush();
            });
            return;
        }
        let on_reply = self.0.try_update_value(|connection| connection.on_reply.take()).flatten();
        let reply = reply.unwrap_or_else(|| {
            self.abandon();
            Reply::Failed("the background worker stopped, perhaps for lack of memory".to_owned())
        });
        if let Some(on_reply) = on_reply {
            on_reply(reply);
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
