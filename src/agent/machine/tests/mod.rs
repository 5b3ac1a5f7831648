//! The rules of play as tables of cases, and a soak of whole games. No pixels are involved.

mod app;
mod endings;
mod rounds;
mod rules;
mod script;
mod soak;
mod world;
