//! Exact play when six large tiles fill the block, and a twin of the smallest must be built in the other ten cells.
//!
//! Most games are lost there, by risks that build up over more moves than a search can see.

#[cfg(any(test, feature = "synth"))]
mod extract;
#[cfg(any(test, feature = "synth"))]
mod generator;
mod odds;
mod rules;
mod table;

#[cfg(feature = "synth")]
pub(crate) use extract::write_tables;
pub(crate) use odds::Chance;
pub(super) use odds::Odds;
