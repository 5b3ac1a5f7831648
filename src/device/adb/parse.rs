//! Turns what adb and Android print into values. No I/O happens here.

/// Serials may hold spaces, so only the tab separates one from its state.
pub(super) fn devices(list: &str) -> Vec<(String, String)> {
    list.lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(serial, state)| (serial.into(), state.trim().into()))
        .collect()
}

/// The transport ids of the phones with this serial, from the long list.
pub(super) fn transport_ids(list: &str, serial: &str) -> Vec<u32> {
    let lines = list.lines().filter(|line| line.strip_prefix(serial).is_some_and(|rest| rest.starts_with(' ')));
    lines.filter_map(|line| line.rsplit_once("transport_id:")?.1.trim().parse().ok()).collect()
}

/// From `WIDTHxHEIGHT`.
pub(super) fn size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.trim().split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?)).filter(|&(width, height)| width > 0 && height > 0)
}

/// The size that `input` works in, from `wm size`: the override if there is one, which is printed last.
pub(super) fn input_size(text: &str) -> Option<(u32, u32)> {
    size(text.lines().filter_map(|line| line.split_once(" size: ")).next_back()?.1)
}

/// The ids worth giving to `screencap -d`, from `dumpsys SurfaceFlinger --display-id` and `dumpsys display`.
/// If the one that `input` touches is known, it is the only one.
pub(super) fn display_ids(text: &str) -> Vec<u64> {
    let leading_number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let is_touched = |viewport: &&str| viewport.contains("displayId=0,") && !viewport.contains("isActive=false");
    let mut touched = text.split("DisplayViewport{").filter(is_touched);
    let touched = touched.find_map(|viewport| leading_number(viewport.split_once("uniqueId='local:")?.1));
    let panels = text.lines().filter(|line| !line.contains("Virtual display"));
    let panels: Vec<u64> = panels.filter_map(|line| leading_number(line.strip_prefix("Display ")?)).collect();
    match touched {
        _ if panels.len() < 2 => Vec::new(),
        Some(touched) => vec![touched],
        None => panels,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn device_lists() {
        let list = "adb-X (2)._adb-tls-connect._tcp\tdevice\r\n* daemon started\nAB\tno permissions (see udev)";
        let expected = [("adb-X (2)._adb-tls-connect._tcp", "device"), ("AB", "no permissions (see udev)")];
        assert_eq!(devices(list), expected.map(|(serial, state)| (serial.to_owned(), state.to_owned())));
    }

    #[test]
    fn phones_that_share_a_serial_have_their_own_transports() {
        let list = "0123456789ABCDEF       device usb:1-1 product:a model:A device:a transport_id:3\n\
            0123456789ABCDEF0      device usb:1-2 transport_id:4\n0123456789ABCDEF       unauthorized usb:1-3 transport_id:7\r\n";
        assert_eq!(transport_ids(list, "0123456789ABCDEF"), [3, 7]);
    }

    #[test]
    fn an_overridden_size_wins() {
        assert_eq!(input_size("Physical size: 1440x3200\r\nOverride size: 1080x2400\r\n"), Some((1080, 2400)));
        assert_eq!(input_size("Physical size: 0x0"), None);
    }

    #[test]
    fn a_panel_that_takes_no_touches_is_not_captured() {
        let text = "Display 11 (HWC display 0): port=0\nDisplay 22 (HWC display 1): port=1\n  mViewports=[\
            DisplayViewport{type=INTERNAL, displayId=1, uniqueId='local:11'}, DisplayViewport{displayId=0, uniqueId='local:22'}]";
        assert_eq!(display_ids(text), [22]);
        assert_eq!(
            display_ids("Display 11 (HWC display 0)\nDisplay 99 (Virtual display): displayName=\"ScreenRecorder\""),
            [0u64; 0]
        );
    }
}
