//! The web worker that runs language models in the browser. It speaks `induction::protocol::browser_model`.

#[cfg(target_arch = "wasm32")]
mod worker;

fn main() {
    #[cfg(target_arch = "wasm32")]
    worker::start();
}
