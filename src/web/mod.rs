//! The pages' HTML, CSS and scripts, which are embedded, and the pictures that go into them.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};
use serde::Serialize;

/// Small digits stay sharp at this quality.
const JPEG_QUALITY: u8 = 85;

macro_rules! window_files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("window/", $name)))),+] };
}

const WINDOW_FILES: &[(&str, &str)] = window_files![
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "cell-inputs.js",
    "choices.js",
    "connect.js",
    "controls.css",
    "correct.js",
    "dom.js",
    "icons.svg",
    "index.html",
    "layout.css",
    "logo.svg",
    "main.js",
    "marker.js",
    "play.js",
    "runs.js",
    "screen.css",
    "screen.js",
    "solve.js",
    "stepper.js",
    "updates.js",
    "views.css",
    "views.js",
];

/// Fills in a page's style, language and data.
pub(crate) fn page(template: &str, language_tag: &str, data: &impl Serialize) -> String {
    // The data is JSON that no text in it can break out of. It goes in last, so that none is taken for a blank.
    template
        .replace("{{language}}", language_tag)
        .replace("{{style}}", include_str!("style.css"))
        .replace("{{helpers}}", include_str!("helpers.js"))
        .replace("{{data}}", &serde_json::to_string(data).unwrap_or_default().replace('<', "\\u003c"))
}

/// One of the window's files, with its content type.
pub(crate) fn window_file(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path.is_empty() { "index.html" } else { path };
    let (_, text) = WINDOW_FILES.iter().find(|(known, _)| *known == name)?;
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, text))
}

/// The window's stepper as one file. Its modules are joined, so they need no imports.
pub(crate) fn solution_page(language_tag: &str, solution: &impl Serialize) -> String {
    let styles = [include_str!("window/controls.css"), include_str!("window/board.css")];
    let modules = [
        include_str!("window/dom.js"),
        include_str!("window/board.js"),
        include_str!("window/stepper.js"),
        include_str!("solution.js"),
    ];
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let template = include_str!("solution.html")
        .replace("{{styles}}", &styles.concat())
        .replace("{{modules}}", &lines.collect::<Vec<_>>().join("\n"));
    page(&template, language_tag, solution)
}

/// The picture as a `data:` address, made smaller by a whole factor if a side is over `max_side`.
pub(crate) fn jpeg_url(image: &RgbImage, max_side: u32) -> String {
    let (width, height) = image.dimensions();
    let factor = width.max(height).div_ceil(max_side);
    let smaller = (factor > 1).then(|| imageops::thumbnail(image, width.div_ceil(factor), height.div_ceil(factor)));
    let mut bytes = Vec::new();
    // Only a picture with no pixels fails, and that shows as none.
    let _ = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(smaller.as_ref().unwrap_or(image));
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes))
}
