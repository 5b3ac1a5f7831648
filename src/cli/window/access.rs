//! Who may use the window. It can touch a phone, and any program or web page can reach a loopback port.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::http::Request;

/// Far too many to guess.
const SECRET_BYTES: usize = 24;

pub(super) struct Access {
    port: u16,
    /// What every path starts with. It holds a secret that lasts for this run only.
    root: String,
}

impl Access {
    pub fn new(port: u16) -> Result<Self, getrandom::Error> {
        let mut secret = [0; SECRET_BYTES];
        getrandom::fill(&mut secret)?;
        Ok(Self { port, root: format!("/{}/", BASE64_URL_SAFE_NO_PAD.encode(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.root)
    }

    /// The path below the secret, if the request is the window's own.
    pub fn admit(&self, request: &Request) -> Option<String> {
        // Another name that resolves to loopback would make a stranger's page the same origin.
        let host = request.header("host")?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_host = ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        // Browsers name the origin of every POST, and of every GET whose answer another page could read.
        let is_own_origin = match request.header("origin") {
            Some(origin) => origin == format!("http://{host}"),
            None => request.method == "GET",
        };
        let (root, path) = request.path().split_at_checked(self.root.len())?;
        (is_own_host && is_own_origin && self.is_root(root)).then(|| path.to_owned())
    }

    /// Takes the same time however much of the secret is right.
    fn is_root(&self, text: &str) -> bool {
        text.bytes().zip(self.root.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
    }
}
