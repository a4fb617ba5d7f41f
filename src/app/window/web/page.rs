//! What `web/page/host.js` does for the program.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = allowsWebGpu)]
    pub fn allows_webgpu() -> bool;

    /// What `RUST_LOG` is on a desktop.
    #[wasm_bindgen(js_name = logFilter)]
    pub fn log_filter() -> String;

    pub fn log(line: &str);

    pub fn started(backend: &str);

    /// The program cannot go on.
    pub fn stopped(cause: &str);

    /// Tells a screen reader what the canvas shows.
    pub fn announce(text: &str);

    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(label: Option<&str>);

    /// `None` if the end of the work is not known.
    #[wasm_bindgen(js_name = setProgress)]
    pub fn set_progress(fraction: Option<f64>);

    /// Has `take_step` called with this number.
    #[wasm_bindgen(js_name = queueStep)]
    pub fn queue_step(job: u32);

    /// Whether the step that runs now should pause, and can.
    #[wasm_bindgen(js_name = isTurnOver)]
    pub fn is_turn_over() -> bool;

    /// Lets the browser handle its events.
    #[wasm_bindgen(js_name = yieldToPage)]
    pub async fn yield_to_page();

    /// Lets the browser show what has changed.
    pub async fn painted();

    /// Files that were dropped, or chosen with the page's own buttons.
    #[wasm_bindgen(js_name = nextDelivery)]
    pub async fn next_delivery() -> JsValue;

    /// The delivery is empty if the dialog was cancelled.
    pub async fn choose(folder: bool, several: bool) -> JsValue;

    pub fn download(name: &str, bytes: &[u8]);

    pub fn stored(name: &str) -> Option<String>;

    pub fn store(name: &str, text: &str) -> bool;

    pub fn copy(text: &str);

    pub fn pasted() -> Option<String>;

    /// Where an input method is to type, in pixels; `None` if no field is in use.
    #[wasm_bindgen(js_name = setCaret)]
    pub fn set_caret(left_and_top: Option<Vec<f32>>);

    #[wasm_bindgen(js_name = takeTyped)]
    pub fn take_typed() -> Vec<Typed>;

    /// Tab then goes through the dialog, and does not leave the canvas.
    #[wasm_bindgen(js_name = setDialogOpen)]
    pub fn set_dialog_open(is_open: bool);

    /// The browser then asks before it leaves the page.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub fn set_unsaved(is_unsaved: bool);

    /// The delivery of the files that stored texts named before a reload.
    #[wasm_bindgen(js_name = keptFiles)]
    pub async fn kept_files() -> JsValue;

    #[wasm_bindgen(js_name = japaneseFont)]
    pub async fn japanese_font() -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    /// Files that arrived together.
    pub type Delivery;

    /// The paths of the files and folders that the user gave.
    #[wasm_bindgen(method, getter)]
    pub fn roots(this: &Delivery) -> Vec<String>;

    /// Of `DeliveredFile`: those, and what lies in them.
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Delivery) -> Array;

    /// What an input method has made.
    pub type Typed;

    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Typed) -> String;

    #[wasm_bindgen(method, getter, js_name = isFinal)]
    pub fn is_final(this: &Typed) -> bool;

    pub type DeliveredFile;

    #[wasm_bindgen(method, getter)]
    pub fn path(this: &DeliveredFile) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &DeliveredFile) -> Uint8Array;
}
