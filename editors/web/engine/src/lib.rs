//! The playground's engine, for JavaScript.
#![cfg(target_family = "wasm")]

use abgram::{Monitor, playground};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// A global function of the host. Long work calls it every few milliseconds, and stops once it says so.
    #[wasm_bindgen(js_name = isCancelled)]
    fn is_cancelled() -> bool;
}

/// A refusal is thrown as a string, and a panic as an `Error`, after which the instance is of no more use.
#[wasm_bindgen]
pub struct Session(playground::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn start() -> Self {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Self(playground::Session::default())
    }

    pub fn ask(&mut self, request: &str) -> Result<String, String> {
        self.0.ask(request, &Monitor::polling(|_| is_cancelled()).discarding())
    }
}

#[wasm_bindgen(js_name = readFile)]
pub fn read_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    playground::read_file(name, bytes)
}
