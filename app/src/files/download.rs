//! Handing a file to the browser to save.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement,
    Url,
};

/// Browsers refuse a canvas with much longer sides.
const LONGEST_SIDE: f64 = 8000.0;

fn address_of(text: &str, media_type: &str) -> String {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options)
        .expect("text makes a blob");
    let address = Url::create_object_url_with_blob(&blob).expect("a blob has an address");
    let expiring = address.clone();
    set_timeout(move || drop(Url::revoke_object_url(&expiring)), Duration::from_secs(60));
    address
}

fn element<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag is valid").unchecked_into()
}

fn save(name: &str, address: &str) {
    let link: HtmlAnchorElement = element("a");
    link.set_href(address);
    link.set_download(name);
    link.click();
}

/// The words of a title, as the name of a file.
pub fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

pub fn save_text(name: &str, text: &str) {
    // Without the mark, Excel misreads UTF-8.
    let mark = if name.ends_with("sv") && !text.is_ascii() { "\u{feff}" } else { "" };
    save(name, &address_of(&format!("{mark}{text}"), "application/octet-stream"));
}

/// Paints the SVG at three times its size, which is sharp on a slide.
pub async fn save_png(name: &str, svg: &str) -> Result<(), JsValue> {
    let image: HtmlImageElement = element("img");
    image.set_src(&address_of(svg, "image/svg+xml"));
    JsFuture::from(image.decode()).await?;
    let size = [image.natural_width(), image.natural_height()].map(f64::from);
    let [width, height] = size.map(|side| (side * (LONGEST_SIDE / size[0].max(size[1])).min(3.0)).round());
    let canvas: HtmlCanvasElement = element("canvas");
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    save(name, &canvas.to_data_url()?);
    Ok(())
}
