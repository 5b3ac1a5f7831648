//! The rules of play as tables of cases, and a soak of whole games. No pixels are involved.

mod rules;
mod script;
mod soak;
mod world;
