//! Opens a phone or a page, plays the game on it, and follows what happens.
//!
//! `cargo run --example follow` uses the simulated phone. Add `phone`, or a page's address, for a real one.

use std::error::Error;

use tilepilot::agent::{Agent, Event, Settings};
use tilepilot::device::browser::Options;
use tilepilot::device::{AdbPhone, Browser, Device, SimulatedPhone};
use tilepilot::vision::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let mut device: Box<dyn Device> = match std::env::args().nth(1).as_deref() {
        None => Box::new(SimulatedPhone::sliding("4 1 3/7 2 6/0 5 8".parse()?)?),
        Some("phone") => Box::new(AdbPhone::open(None)?),
        Some(address) => Box::new(Browser::open(address, &Options::default())?),
    };
    let mut settings = Settings::default();
    settings.until = Some(2048);

    let reader = Reader::new()?;
    let agent = Agent::new(&mut *device, &reader).with_settings(settings);
    let reports = agent.play_with_events(|event| match event {
        Event::Began { game, board, .. } => println!("{game}: {board}"),
        Event::Moved { board, total, .. } => println!("after {total} moves: {board}"),
        Event::Waiting(problem) => println!("waiting: {problem}"),
        _ => {}
    });
    for report in reports {
        println!("{:?} in {:.1?}", report.outcome, report.time);
        if let Some(problem) = report.reason {
            return Err(problem.into());
        }
    }
    Ok(())
}
