//! What the run report and the calibration page share.

use serde::Serialize;

/// Fills in a page's style, language and data. The data is JSON that no text in it can break out of.
pub(crate) fn page(template: &str, language_tag: &str, data: &impl Serialize) -> String {
    template
        .replace("{{language}}", language_tag)
        .replace("{{style}}", include_str!("style.css"))
        .replace("{{helpers}}", include_str!("helpers.js"))
        .replace("{{data}}", &serde_json::to_string(data).unwrap_or_default().replace('<', "\\u003c"))
}
