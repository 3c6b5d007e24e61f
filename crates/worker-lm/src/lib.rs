//! The web worker that runs language models in the browser.
