//! Messages between the page and a worker.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub fn encode(message: &impl Serialize) -> JsValue {
    // A seed may use all 64 bits.
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    message.serialize(&serializer).expect("messages are plain data")
}

/// Answers the page's requests. A `null` tells the page that the worker is ready, and then that it has heard a request.
pub fn listen<Q: DeserializeOwned, R: Serialize>(mut answer: impl FnMut(Q) -> Result<R, String> + 'static) {
    let scope = || js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>();
    let post = move |message: JsValue| scope().post_message(&message).expect("plain data can be posted");
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        post(JsValue::NULL);
        let request = serde_wasm_bindgen::from_value(event.data()).map_err(|error| error.to_string());
        post(encode(&request.and_then(&mut answer)));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(JsValue::NULL);
}
