//! Downloads and the clipboard.

use std::time::Duration;

use js_sys::{Array, Function, Object, Reflect, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, File, FileList, HtmlAnchorElement, HtmlCanvasElement,
    HtmlDocument, HtmlElement, HtmlImageElement, HtmlTextAreaElement, Url,
};
use workbench::protocol;
use workbench::requests::{Download, Request};

use super::storage::resolved;
use super::workbench::ask;
use super::worker::CANCELLED;
use crate::app::App;

/// PNG files are drawn at this many pixels for each one on the screen.
const PNG_SCALE: u32 = 3;

pub fn text_blob(text: &str, media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).expect("a string makes a blob")
}

pub fn listed(files: Option<FileList>) -> Vec<File> {
    files.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at))).collect()
}

fn save_address(name: &str, address: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
    Ok(())
}

pub fn download(app: App, name: &str, blob: &Blob) {
    let saved = Url::create_object_url_with_blob(blob).and_then(|address| {
        save_address(name, &address)?;
        set_timeout(move || drop(Url::revoke_object_url(&address)), Duration::from_secs(60));
        Ok(())
    });
    saved.unwrap_or_else(|_| app.notify("The browser refused the download."));
}

/// Asks for a file while the page says so and offers Cancel. `None` if it was cancelled, or a notice says why it failed.
async fn prepared<R: Request>(app: App, request: R) -> Option<R::Reply> {
    app.files_awaited.update(|count| *count += 1);
    let reply = ask(request).await;
    app.files_awaited.update(|count| *count -= 1);
    if let Err(cause) = &reply
        && cause != CANCELLED
    {
        app.notify(cause);
    }
    reply.ok()
}

/// Downloads the file that the workbench makes for a request.
pub fn download_reply(app: App, request: impl Request<Reply = protocol::File>) {
    spawn_local(async move {
        if let Some(file) = prepared(app, request).await {
            download(app, &file.name, &text_blob(&file.text, "application/octet-stream"));
        }
    });
}

pub fn download_png(app: App, name: String, svg: &str, (width, height): (u32, u32)) {
    let blob = text_blob(svg, "image/svg+xml");
    let draw = async move {
        let (image, address) = (HtmlImageElement::new()?, Url::create_object_url_with_blob(&blob)?);
        image.set_src(&address);
        resolved::<JsValue>(image.decode().unchecked_into()).await?;
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(width * PNG_SCALE);
        canvas.set_height(height * PNG_SCALE);
        let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        context.draw_image_with_html_image_element_and_dw_and_dh(
            &image,
            0.0,
            0.0,
            canvas.width().into(),
            canvas.height().into(),
        )?;
        Url::revoke_object_url(&address)?;
        save_address(&name, &canvas.to_data_url()?)
    };
    spawn_local(async move {
        draw.await.unwrap_or_else(|_| app.notify("The browser could not draw the PNG. The SVG has the same figure."))
    });
}

/// The old way, which is the only one on plain HTTP.
fn copy_by_selecting(text: &str) -> Result<bool, JsValue> {
    let (field, focused) = (document().create_element("textarea")?, document().active_element());
    let field: HtmlTextAreaElement = field.unchecked_into();
    field.set_value(text);
    // A phone must neither scroll to it nor show its keyboard.
    field.set_read_only(true);
    field.set_class_name("copying");
    document().body().ok_or(JsValue::NULL)?.append_child(&field)?;
    field.select();
    let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    field.remove();
    drop(focused.map(|element| element.unchecked_into::<HtmlElement>().focus()));
    copied
}

/// Starts copying at once, while the click still counts. The future says whether the browser allowed it.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let clipboard = window().navigator().clipboard();
    let writing = match clipboard.is_undefined() {
        true => Err(copy_by_selecting(text).unwrap_or(false)),
        false => Ok(clipboard.write_text(text)),
    };
    async move {
        match writing {
            Ok(promise) => resolved::<JsValue>(promise.unchecked_into()).await.is_ok(),
            Err(is_copied) => is_copied,
        }
    }
}

#[wasm_bindgen]
extern "C" {
    type ClipboardItem;

    #[wasm_bindgen(constructor, catch)]
    fn new(blobs_by_type: &Object) -> Result<ClipboardItem, JsValue>;
}

/// As [`copy`], in the form that a word processor pastes as a table.
pub fn copy_html(html: &str) -> impl Future<Output = bool> + use<> {
    let start = || {
        let blobs = Object::new();
        Reflect::set(&blobs, &"text/html".into(), &text_blob(html, "text/html")).ok()?;
        let clipboard = window().navigator().clipboard();
        let write: Function = Reflect::get(&clipboard, &"write".into()).ok()?.dyn_into().ok()?;
        write.call1(&clipboard, &Array::of1(&ClipboardItem::new(&blobs).ok()?.into())).ok()
    };
    let writing = start();
    async move {
        match writing {
            Some(promise) => resolved::<JsValue>(promise.unchecked_into()).await.is_ok(),
            None => false,
        }
    }
}

/// Downloads a report with its figures, tables, methods and record.
pub fn download_report(app: App, request: Download) {
    spawn_local(async move {
        let name = format!("{}.zip", request.view.name);
        let Some(bytes) = prepared(app, request).await else { return };
        match Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..]))) {
            Ok(blob) => download(app, &name, &blob),
            Err(_) => app.notify("The browser refused the download."),
        }
    });
}
