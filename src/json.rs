//! JSON. In the page the browser's own parser does the work, which takes a tenth off the download.

use serde::Serialize;
use serde::de::DeserializeOwned;

const PLAIN_DATA: &str = "the site's types have only string keys";

#[cfg(target_arch = "wasm32")]
pub fn parse<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(js_sys::JSON::parse(json).ok()?).ok()
}

#[cfg(target_arch = "wasm32")]
pub fn print(value: &impl Serialize) -> String {
    let value = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok();
    value.and_then(|value| js_sys::JSON::stringify(&value).ok()).expect(PLAIN_DATA).into()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn parse<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn print(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(PLAIN_DATA)
}
