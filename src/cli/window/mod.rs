//! The window: a page in the user's browser, served on loopback. Its HTML, CSS and scripts are in `src/web/window`.

mod access;
mod connect;
mod correct;
mod demo;
mod http;
mod live;
mod phones;
mod play;
mod recent;
mod routes;
mod runs;
mod screen;
mod server;
mod solve;
mod state;
mod updates;
mod wording;

pub(super) use server::{ServerOptions, serve};
pub(super) use state::{Opening, Pick, Window};
