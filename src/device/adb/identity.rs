//! Telling whether two entries in the device list are one phone.

use std::time::Duration;

use super::link::{Link, Route};
use crate::Stop;

/// The id is drawn anew at each boot. Containers on one host share it, but they did not start at the same moment.
const QUERY: &str = "cat /proc/sys/kernel/random/boot_id && getprop ro.serialno && getprop ro.runtime.firstboot";
const LIMIT: Duration = Duration::from_secs(5);

/// `None` if the phone does not say. It then counts as a phone of its own.
pub(super) fn ask(route: &Route, stop: &Stop) -> Option<String> {
    let output = Link::new(route.clone(), stop.clone()).run(QUERY, LIMIT).ok()?;
    (output.status == 0).then(|| output.text())
}
