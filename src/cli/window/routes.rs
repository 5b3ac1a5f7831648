//! Which code answers each path.

use std::sync::Arc;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::http::{Request, Response};
use super::state::{Opening, Picture, Run, Window};
use super::wording::Failure;
use super::{connect, correct, play, runs, solve, updates};
use crate::grid::text::MAX_TEXT_BYTES;
use crate::messages::Language;
use crate::screenshot::MAX_FILE_BYTES;
use crate::{profile, web};

/// `path` is what follows the secret.
pub(super) fn answer(window: &Arc<Window>, path: &str, mut request: Request) {
    let language = match request.query("lang").as_str() {
        "en" => Language::English,
        "zh" => Language::Chinese,
        _ => window.language,
    };
    let response = match (request.method.as_str(), path) {
        ("GET", "updates") => return updates::serve(window, request),
        ("GET", "report") => runs::report(&request.query("run"), language)
            .unwrap_or_else(|error| Response::refusal(404, Failure::from(&error).error.in_language(language))),
        ("GET", _) => match web::window_file(path) {
            Some((content_type, text)) => Response::of(content_type, text),
            None => Response::refusal(404, "no such file"),
        },
        ("POST", _) => match call(window, path, &mut request, language) {
            Ok(Some(value)) => Response::json(&value),
            Ok(None) => Response::refusal(404, "no such call"),
            Err(error) => Response { status: 422, ..Response::json(&Failure::from(&error)) },
        },
        _ => Response::refusal(405, "only GET and POST are served"),
    };
    request.respond(&response);
}

/// `None` if there is no call of that name.
fn call(window: &Arc<Window>, name: &str, request: &mut Request, language: Language) -> Result<Option<Value>> {
    Ok(Some(match name {
        "opening" => opening(window),
        "phones" => json!(connect::list(window)?),
        "check" => json!(connect::check(window, &arguments(request)?, language)?),
        "look" => json!(connect::look(window, &arguments(request)?, language)?),
        "profiles" => json!(profile::names()),
        "play" => json!(play::start(window, arguments(request)?, language)?),
        "pause" => json!(play::pause(window, &arguments(request)?)),
        "stop" => json!(window.change_run(Run::request_stop)),
        "touch-demo" => json!(play::touch_demo(window, &arguments(request)?)?),
        "capture" => json!(correct::capture(window, &arguments(request)?, language)?),
        "begin-marks" => json!(correct::begin(window, &arguments(request)?, language)?),
        "marks" => json!(correct::judge(window, &arguments(request)?, language)?),
        "upload" => json!(solve::upload(window, request.body(MAX_FILE_BYTES)?)?),
        "solve" => json!(solve::solve(window, &arguments(request)?, language)?),
        "runs" => json!(runs::list()),
        "analyse" => json!(runs::analyse(&arguments::<String>(request)?)?),
        _ => return Ok(None),
    }))
}

fn arguments<T: DeserializeOwned>(request: &mut Request) -> Result<T> {
    Ok(serde_json::from_slice(&request.body(MAX_TEXT_BYTES)?)?)
}

/// What a page needs to know as it opens.
fn opening(window: &Window) -> Value {
    let mut fields = match &window.opening {
        Opening::Connect => json!({}),
        Opening::Demo => json!({"demo": true}),
        Opening::Solve(Ok(screenshot)) => {
            json!({"picture": window.pictures.add(Picture { screenshot: screenshot.clone(), app: None })})
        }
        Opening::Solve(Err(error)) => json!({"failure": Failure::from(error)}),
        Opening::Pick(pick) => json!({"pick": pick.draft.name}),
    };
    fields["language"] = window.language.tag().into();
    fields["version"] = env!("CARGO_PKG_VERSION").into();
    fields["serial"] = window.phones.options.named().into();
    fields["max_upload_bytes"] = MAX_FILE_BYTES.into();
    fields
}
