//! `tilepilot devices`

use std::net::SocketAddrV4;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::Stop;
use crate::cli::cause::{Cause, NegativeResult};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::target::phone_address;
use crate::device::adb::server::Server;
use crate::device::adb::{AdbFault, Remedy, search};
use crate::grid::text;
use crate::messages::Language;
use crate::messages::help as words;
use crate::messages::{Phrase, Words};

pub(crate) const EXAMPLES: [&str; 3] =
    ["devices", "devices --pair 192.168.1.20:37000 --code 123456", "devices --connect 192.168.1.20:41000"];

fn pairing_code(text: &str) -> Result<String, Phrase> {
    let code = text::plain(text).replace(' ', "");
    let is_code = code.len() == 6 && code.bytes().all(|digit| digit.is_ascii_digit());
    is_code.then_some(code).ok_or(Phrase(Language::give_pairing_code))
}

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, requires = "code", help = words::DEVICES_PAIR)]
    pair: Option<SocketAddrV4>,
    #[arg(long, value_parser = pairing_code, requires = "pair", help = words::DEVICES_CODE)]
    code: Option<String>,
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, help = words::DEVICES_CONNECT)]
    connect: Option<SocketAddrV4>,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let stop = Stop::default();
    if let Some((address, code)) = arguments.pair.zip(arguments.code.as_ref()) {
        let server = Server::from_environment()?;
        if !server.ensure_running(&stop)? {
            return Err(AdbFault::PairingNeedsAdb.into());
        }
        server.pair(address, code, &stop)?;
        note(&output.language.paired());
    }
    let phones = search::list(arguments.connect, &stop)?;
    if phones.is_empty() && arguments.pair.is_none() {
        return Err(NegativeResult(Cause::NoPhone, AdbFault::NoPhone.words(output.language)).into());
    }
    for phone in phones {
        let phone = phone.probed(&stop)?;
        let (serial, state) = (phone.route.serial(), &phone.state);
        let remedy = (!phone.is_ready()).then(|| Remedy::for_state(state).words(output.language));
        output.result(
            &json!({"serial": serial, "state": state, "ready": phone.is_ready(), "remedy": remedy}),
            || {
                printable(&remedy.map_or(output.language.phone_ready(&serial), |remedy| {
                    output.language.phone_not_ready(serial, state, remedy)
                }))
            },
        )?;
    }
    Ok(Status::Done)
}
