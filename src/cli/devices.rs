//! `tilepilot devices`

use std::net::SocketAddrV4;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::output::{No, Output, Status, note, printable};
use super::target::phone_address;
use crate::Stop;
use crate::device::DeviceError;
use crate::device::adb::server::Server;
use crate::device::adb::{advice, search};
use crate::grid::notation;
use crate::language::tr;

pub(super) const EXAMPLES: [&str; 3] =
    ["devices", "devices --pair 192.168.1.20:37000 --code 123456", "devices --connect 192.168.1.20:41000"];

pub(super) fn about() -> String {
    tr!("List phones, each with its state and what to do about it", "列出手机、它们的状态和处理办法")
}

fn pairing_code(text: &str) -> Result<String, String> {
    let code = notation::plain(text).replace(' ', "");
    let is_code = code.len() == 6 && code.bytes().all(|digit| digit.is_ascii_digit());
    is_code.then_some(code).ok_or_else(|| tr!("give the six digits that the phone shows", "请给出手机上显示的六位数字"))
}

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, requires = "code", help = tr!(
        "Pair with a phone under Wireless debugging; needed once", "与“无线调试”中的手机配对；只需一次"))]
    pair: Option<SocketAddrV4>,
    #[arg(long, value_parser = pairing_code, requires = "pair", help = tr!("The pairing code", "配对码"))]
    code: Option<String>,
    #[arg(long, value_name = "HOST:PORT", value_parser = phone_address, help = tr!("Connect to a phone over Wi-Fi", "通过 Wi-Fi 连接手机"))]
    connect: Option<SocketAddrV4>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let stop = Stop::default();
    if let Some((address, code)) = arguments.pair.zip(arguments.code.as_ref()) {
        let server = Server::from_environment()?;
        if !server.ensure_running(&stop)? {
            return Err(
                DeviceError::Lasting(tr!("pairing needs adb: {}", "配对需要 adb：{}", advice::install_adb())).into()
            );
        }
        server.pair(address, code, &stop)?;
        note(&tr!(
            "paired; now use --connect with the address under Wireless debugging",
            "配对成功；现在请用 --connect 加上“无线调试”里显示的地址"
        ));
    }
    let phones = search::list(arguments.connect, &stop)?;
    if phones.is_empty() && arguments.pair.is_none() {
        return Err(No(advice::no_phone()).into());
    }
    for phone in phones {
        let (serial, state, remedy) = (phone.route.serial(), &phone.state, advice::for_state(&phone.state));
        output.result(
            &json!({"serial": serial, "state": state, "ready": phone.is_ready(), "remedy": remedy}),
            || {
                printable(&remedy.map_or(tr!("{serial}: ready", "{serial}：可用"), |remedy| {
                    tr!("{serial}: {state}: {remedy}", "{serial}：{state}：{remedy}")
                }))
            },
        )?;
    }
    Ok(Status::Done)
}
