//! The few WebDriver commands that are needed, over HTTP.

use std::time::Duration;

use serde_json::Value;

use crate::Stop;
use crate::device::deadline::Pending;

/// No answer is larger than this. A screenshot is the largest.
const MAX_ANSWER_BYTES: u64 = 200 << 20;

/// The protocol's code for what went wrong, or `unreachable`, and its words.
#[derive(Debug)]
pub(super) struct Failure {
    pub code: String,
    pub message: String,
}

impl Failure {
    fn unreachable(message: impl ToString) -> Self {
        Self { code: "unreachable".to_owned(), message: message.to_string() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Verb<'a> {
    Get,
    Post(&'a Value),
    Delete,
}

#[derive(Clone)]
pub(super) struct Client {
    agent: ureq::Agent,
    /// The driver's address, followed by the session's path once there is one.
    pub base: String,
    pub stop: Stop,
}

impl Client {
    pub fn new(address: &str, stop: Stop) -> Self {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { agent, base: address.trim_end_matches('/').to_owned(), stop }
    }

    pub fn call(&self, verb: Verb<'_>, path: &str, limit: Duration) -> Result<Value, Failure> {
        let (agent, url) = (self.agent.clone(), format!("{}{path}", self.base));
        let (method, body) = match verb {
            Verb::Get => ("GET", String::new()),
            Verb::Post(body) => ("POST", body.to_string()),
            Verb::Delete => ("DELETE", String::new()),
        };
        let exchange = move || {
            let request =
                ureq::http::Request::builder().method(method).uri(url).header("Content-Type", "application/json");
            let request = agent.configure_request(request.body(body)?).timeout_global(Some(limit)).build();
            agent.run(request)?.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()
        };
        // On a thread of its own, so that a stop ends the wait.
        let answer = Pending::start(exchange).wait(limit, &self.stop);
        let answer = answer.filter(|answer| !matches!(answer, Err(ureq::Error::Timeout(_))));
        let answer = answer.ok_or(Failure { code: "timeout".into(), message: "timeout".into() })?;
        let mut answer: Value =
            serde_json::from_slice(&answer.map_err(Failure::unreachable)?).map_err(Failure::unreachable)?;
        let value = answer.get_mut("value").map(Value::take).unwrap_or_default();
        match (value["error"].as_str(), value["message"].as_str()) {
            (Some(code), Some(message)) => {
                let words = message.lines().take(2).collect::<Vec<_>>().join(" ").replace(char::is_control, "");
                Err(Failure { code: code.to_owned(), message: words })
            }
            _ => Ok(value),
        }
    }
}
