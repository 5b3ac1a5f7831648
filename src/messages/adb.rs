//! What to tell a person for each way in which adb and phones fail.

use super::language::{Language, Words, english_errors, say};
use crate::device::adb::{AdbFault, FrameFlaw, LinkFailure, Remedy, StreamFlaw, VirtualScreenFlaw};

english_errors!(AdbFault);

impl Words for AdbFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::ServerAddress => say!(
                language,
                "the adb server's address is not an IPv4 host and port: set ADB_SERVER_SOCKET to tcp:HOST:PORT, \
                 or correct ANDROID_ADB_SERVER_ADDRESS and ANDROID_ADB_SERVER_PORT",
                "adb 服务器地址不是 IPv4 主机加端口：请把 ADB_SERVER_SOCKET 设为 tcp:主机:端口，\
                 或更正 ANDROID_ADB_SERVER_ADDRESS 和 ANDROID_ADB_SERVER_PORT"
            ),
            Self::ServerNotStarted => say!(
                language,
                "the adb server did not start: run `adb start-server` to see why",
                "adb 服务器没有启动：请运行 `adb start-server` 查看原因"
            ),
            Self::ServerSilent { server, error } => say!(
                language,
                "no answer from the adb server at {} ({error}): check that it runs there, or {}",
                "{} 上的 adb 服务器没有应答（{error}）：请确认它在运行，或{}",
                server,
                install_adb(language)
            ),
            Self::PairingNeedsAdb => say!(language, "pairing needs adb: {}", "配对需要 adb：{}", install_adb(language)),
            Self::NotPaired { answer } => say!(
                language,
                "{answer}: use the address and code shown under \"Pair device with pairing code\", whose port is not the one to connect to",
                "{answer}：请使用“使用配对码配对设备”里显示的地址和配对码，它的端口与连接用的端口不同"
            ),
            Self::NotConnected { answer } => say!(
                language,
                "{answer}: use the address under Wireless debugging, which changes when that is switched off, \
             and pair first with `tilepilot devices --pair HOST:PORT --code CODE`",
                "{answer}：请使用“无线调试”里显示的地址（关闭后会变），并先用 `tilepilot devices --pair 主机:端口 --code 配对码` 配对"
            ),
            Self::NoPhone => say!(
                language,
                "no phone found: plug it in with a data cable, turn on USB debugging in Developer options, and on Windows \
         install its driver. HarmonyOS NEXT has no adb, and cannot be played. With no phone, try `tilepilot demo`",
                "没有找到手机：请用数据线连接，在开发者选项里打开 USB 调试；Windows 上还需安装驱动。纯血鸿蒙（HarmonyOS NEXT）没有 adb，无法使用。没有手机可以试试 `tilepilot demo`"
            ),
            Self::NotReady { serial, state } => {
                let advice = Remedy::for_state(state).words(language);
                say!(language, "{} is {}: {advice}", "{} 的状态是 {}：{advice}", serial, state)
            }
            Self::NoSuchSerial { serial, names } => say!(
                language,
                "no phone has the serial {:?}: set --serial or ANDROID_SERIAL to one of {names}",
                "没有序列号为 {:?} 的手机：请把 --serial 或 ANDROID_SERIAL 设为以下之一：{names}",
                serial
            ),
            Self::SeveralPhones { names } => say!(
                language,
                "several phones are attached: {names}. Choose one with --serial, or play on each with --all",
                "连接了多台手机：{names}。请用 --serial 选择一台，或用 --all 全部使用"
            ),
            Self::Unreachable { serial, cause } => {
                let advice = Remedy::for_state(&cause.words(Language::English)).words(language);
                let cause = cause.words(language);
                say!(language, "cannot reach {} ({cause}): {advice}", "无法连接 {}（{cause}）：{advice}", serial)
            }
            Self::InputRefused => say!(
                language,
                "the phone refuses simulated touches. In Developer options: on Xiaomi, Redmi and POCO turn on \
         \"USB debugging (Security settings)\" and reboot; on vivo turn on simulated taps (USB模拟点击 or USB安全操作); \
         on OPPO, realme and OnePlus try \"Disable permission monitoring\" or \"Disable system optimization\". \
         Until then, `tilepilot hint` shows the moves for you to make",
                "手机拒绝模拟点击。请在开发者选项里：小米、红米、POCO 打开“USB 调试（安全设置）”并重启；\
         vivo 打开“USB 模拟点击”或“USB 安全操作”；OPPO、realme、一加可试试“禁止权限监控”或“禁用系统优化”。\
         在此之前，可以用 `tilepilot hint` 看提示，自己来走"
            ),
            Self::InputFailed { status, complaint } => say!(
                language,
                "`input` failed on the phone with status {status} ({}): run `tilepilot doctor`",
                "手机上的 `input` 失败，状态 {status}（{}）：请运行 `tilepilot doctor`",
                complaint
            ),
            Self::NoUsableFrame { flaw, complaint } => {
                let flaw = flaw.words(language);
                let complaint = complaint.as_ref().map(|text| format!("; {text}")).unwrap_or_default();
                say!(
                    language,
                    "the phone gives no usable screenshot ({flaw}{complaint}). If the app forbids screenshots, it cannot be played; \
             otherwise run `tilepilot doctor`",
                    "手机没有给出可用的截图（{flaw}{complaint}）。如果应用禁止截图，就无法操作；否则请运行 `tilepilot doctor`"
                )
            }
            Self::OwnDisplay => say!(
                language,
                "the app runs on a display of its own, and captures show the home screen: in MuMu, turn off keep-alive (后台保活); otherwise move the app to the main display",
                "应用运行在单独的显示器上，截图里只有桌面：MuMu 请关闭“后台保活”；其他情况请把应用移到主屏幕"
            ),
            Self::TurnedCapture => say!(
                language,
                "the screenshot is turned against the screen, so touches would miss: hold the phone upright, and play the game that way",
                "截图的方向与屏幕不一致，触摸会点错：请把手机竖过来，以竖屏方式玩"
            ),
            Self::PairingNeedsNewerAdb => {
                say!(language, "this adb is too old to pair: {}", "这个 adb 太旧，不能配对：{}", install_adb(language))
            }
            Self::SilentAddress(phone) => say!(
                language,
                "nothing answers at {phone}: check that the phone is awake and on this network, and use the address that it shows now",
                "{phone} 没有应答：请确认手机已唤醒、在同一网络，并使用它现在显示的地址"
            ),
            Self::NoVirtualScreen(flaw) => say!(
                language,
                "no virtual touch screen ({}): play with --input auto or shell, which touch by the slower `input` command",
                "没有虚拟触摸屏（{}）：请用 --input auto 或 shell，改用较慢的 `input` 命令触摸",
                flaw.words(language)
            ),
            Self::NoStream(flaw) => say!(
                language,
                "no stream ({}): play then takes a screenshot for each look, which is slower",
                "没有画面流（{}）：对局时每次都要截图，会慢一些",
                flaw.words(language)
            ),
            Self::BlackScreen => say!(
                language,
                "the screenshot is black: the screen is off, the app forbids screenshots, or the other panel of a foldable is in use. \
         Wake the phone and open the game",
                "截图是全黑的：屏幕已关闭、应用禁止截图，或正在使用折叠屏的另一块屏幕。请唤醒手机并打开游戏"
            ),
        }
    }
}

impl Words for VirtualScreenFlaw {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Ended(complaint) => say!(
                language,
                "`uinput`, which comes with Android 12, did not run: {:?}",
                "`uinput`（Android 12 起才有）没有运行：{:?}",
                complaint
            ),
            Self::NotListed => say!(language, "Android did not take it up", "Android 没有接受它"),
            Self::Display => say!(
                language,
                "it needs a single display that is upright and filled by the picture",
                "它要求只有一块显示屏、方向未旋转且画面铺满"
            ),
        }
    }
}

impl Words for StreamFlaw {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NoFrame(complaint) => {
                say!(language, "`screenrecord` gave no frame: {:?}", "`screenrecord` 没有给出画面：{:?}", complaint)
            }
            Self::Differs => say!(
                language,
                "its picture differs from a screenshot, unless the screen was moving",
                "它的画面与截图不同，除非屏幕当时在动"
            ),
        }
    }
}

impl Language {
    pub(crate) fn stream_works(self, (width, height): (u32, u32), milliseconds: u64) -> String {
        say!(
            self,
            "{width}x{height}: the first frame after {milliseconds} ms",
            "{width}x{height}：{milliseconds} 毫秒后得到第一帧"
        )
    }

    pub(crate) fn virtual_screen_works(self, milliseconds: u64) -> String {
        say!(self, "a virtual touch screen is ready after {milliseconds} ms", "虚拟触摸屏在 {milliseconds} 毫秒后就绪")
    }
}

impl Words for LinkFailure {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Silent(limit) => say!(language, "no answer in {:.0} s", "{:.0} 秒内没有应答", limit.as_secs_f32()),
            Self::CutShort => say!(language, "the answer was cut short", "应答被截断"),
            Self::Refused(text) => text.lines().next().unwrap_or_default().to_owned(),
            Self::Server(fault) => fault.words(language),
        }
    }
}

impl Words for FrameFlaw {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NoCommand => say!(language, "the phone lacks a command for it", "手机缺少所需的命令"),
            Self::CutShort => say!(language, "a frame was cut short", "画面被截断"),
            Self::BadGzip(error) => error.clone(),
            Self::Undecodable(error) => error.words(language),
        }
    }
}

impl Words for Remedy {
    fn words(&self, language: Language) -> String {
        self.on(std::env::consts::OS, language)
    }
}

impl Remedy {
    fn on(self, system: &str, language: Language) -> String {
        match self {
            Self::InstallDriver | Self::GrantAccess if system == "windows" => say!(
                language,
                "install the phone's USB driver and adb (`winget install Google.PlatformTools`), and close other programs that use the phone",
                "请安装手机的 USB 驱动和 adb（`winget install Google.PlatformTools`），并关闭其他占用手机的程序"
            ),
            Self::CheckLink if system == "windows" => say!(
                language,
                "accept the prompt on the phone, check its USB driver and its cable or Wi-Fi link, then run `tilepilot doctor`",
                "请允许手机上的提示，检查 USB 驱动以及数据线或 Wi-Fi 连接，然后运行 `tilepilot doctor`"
            ),
            Self::InstallDriver => install_adb(language),
            Self::GrantAccess if system != "linux" => say!(
                language,
                "allow the accessory to connect if the system asks, and close other programs that use the phone",
                "如果系统询问，请允许配件连接，并关闭其他占用手机的程序"
            ),
            Self::AcceptPrompt => say!(
                language,
                "unlock the phone and accept its USB debugging prompt",
                "请解锁手机，并允许 USB 调试的提示"
            ),
            Self::Wait => say!(language, "wait a moment and try again", "请稍等片刻再试"),
            Self::Reconnect => say!(
                language,
                "plug the phone in again, or on Wi-Fi connect again with --connect",
                "请重新插上手机；用 Wi-Fi 时请用 --connect 重新连接"
            ),
            Self::GrantAccess => say!(
                language,
                "add a udev rule for the phone and join the plugdev group, then plug it in again",
                "请为手机添加 udev 规则并加入 plugdev 组，然后重新插上"
            ),
            Self::StartNormally => say!(language, "start the phone normally", "请正常启动手机"),
            Self::CheckLink => say!(
                language,
                "check the cable or the Wi-Fi link, then run `tilepilot doctor`",
                "请检查数据线或 Wi-Fi 连接，然后运行 `tilepilot doctor`"
            ),
        }
    }
}

pub(crate) fn install_adb(language: Language) -> String {
    let command = match std::env::consts::OS {
        "windows" => "winget install Google.PlatformTools",
        "macos" => "brew install android-platform-tools",
        // Debian 12 packages version 29, which cannot pair.
        _ => {
            return say!(
                language,
                "install adb 30 or later, from your distribution or developer.android.com/tools/releases/platform-tools",
                "请从发行版或 developer.android.com/tools/releases/platform-tools 安装 30 或更新版本的 adb"
            );
        }
    };
    say!(language, "install adb with `{command}`", "请用 `{command}` 安装 adb")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_suits_the_system() {
        for (state, system, word) in [
            ("no permissions", "linux", "udev"),
            ("Access denied", "macos", "accessory"),
            ("Access denied", "windows", "driver"),
            ("Operation not supported", "windows", "driver"),
            ("connection reset", "windows", "prompt"),
        ] {
            let advice = Remedy::for_state(state).on(system, Language::English);
            assert!(advice.contains(word) && advice.contains("udev") == (system == "linux"), "{advice}");
        }
    }
}
