//! What the run report and the calibration page share.

use serde_json::Value;

/// Fills in a page's style, language and data. The data is JSON that no text in it can break out of.
pub(crate) fn page(template: &str, language_tag: &str, data: &Value) -> String {
    template
        .replace("{{language}}", language_tag)
        .replace("{{style}}", include_str!("style.css"))
        .replace("{{data}}", &data.to_string().replace('<', "\\u003c"))
}
