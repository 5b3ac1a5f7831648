//! What to tell a person for each way in which adb and phones fail.

use crate::language::tr;

pub(crate) fn no_phone() -> String {
    tr!(
        "no phone found: plug it in with a data cable, turn on USB debugging in Developer options, and on Windows \
         install its driver. With no phone, try `tilepilot demo`",
        "没有找到手机：请用数据线连接，在开发者选项里打开 USB 调试；Windows 上还需安装驱动。没有手机可以试试 `tilepilot demo`"
    )
}

pub(crate) fn install_adb() -> String {
    let command = match std::env::consts::OS {
        "windows" => "winget install Google.PlatformTools",
        "macos" => "brew install android-platform-tools",
        _ => "sudo apt install adb",
    };
    tr!("install adb with `{command}`", "请用 `{command}` 安装 adb")
}

/// For a state in the device list, or the server's refusal that mentions it. `None` if all is well or unknown.
pub(crate) fn for_state(text: &str) -> Option<String> {
    let has = |word| text.contains(word);
    Some(if has("unauthorized") {
        tr!("unlock the phone and accept its USB debugging prompt", "请解锁手机，并允许 USB 调试的提示")
    } else if has("authorizing") || has("connecting") {
        tr!("wait a moment and try again", "请稍等片刻再试")
    } else if has("offline") {
        tr!(
            "plug the phone in again, or on Wi-Fi connect again with --connect",
            "请重新插上手机；用 Wi-Fi 时请用 --connect 重新连接"
        )
    } else if has("permissions") || has("Access denied") {
        tr!(
            "add a udev rule for the phone and join the plugdev group, then plug it in again",
            "请为手机添加 udev 规则并加入 plugdev 组，然后重新插上"
        )
    } else if has("recovery") || has("bootloader") || has("sideload") {
        tr!("start the phone normally", "请正常启动手机")
    } else if text == "device" {
        return None;
    } else {
        tr!(
            "check the cable or the Wi-Fi link, then run `tilepilot doctor`",
            "请检查数据线或 Wi-Fi 连接，然后运行 `tilepilot doctor`"
        )
    })
}

pub(crate) fn input_refused() -> String {
    tr!(
        "the phone refuses simulated touches. In Developer options: on Xiaomi, Redmi and POCO turn on \
         \"USB debugging (Security settings)\" and reboot; on vivo turn on simulated taps (USB模拟点击 or USB安全操作); \
         on OPPO, realme and OnePlus try \"Disable permission monitoring\" or \"Disable system optimization\"",
        "手机拒绝模拟点击。请在开发者选项里：小米、红米、POCO 打开“USB 调试（安全设置）”并重启；\
         vivo 打开“USB 模拟点击”或“USB 安全操作”；OPPO、realme、一加可试试“禁止权限监控”或“禁用系统优化”"
    )
}

pub(crate) fn black_screen() -> String {
    tr!(
        "the screenshot is black: the screen is off, the app forbids screenshots, or the other panel of a foldable is in use. \
         Wake the phone and open the game",
        "截图是全黑的：屏幕已关闭、应用禁止截图，或正在使用折叠屏的另一块屏幕。请唤醒手机并打开游戏"
    )
}
