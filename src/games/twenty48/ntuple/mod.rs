//! An n-tuple network: a board's value comes from the sum of table look-ups by groups of six cells.
//!
//! It knows tiles up to 16384. Larger ones are halved first, in training too.

mod archive;
mod checkpoint;
mod features;
mod header;
mod learner;
mod network;
mod scale;
mod self_play;
mod shared;
mod training;
mod weights_file;

pub(crate) use header::WeightsFault;
pub(crate) use network::Network;
pub(crate) use self_play::TrainingTally;
pub(crate) use training::Trainer;
