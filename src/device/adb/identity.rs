//! Telling whether two entries in the device list are one phone.

use super::link::{Link, QUERY_LIMIT, Route};
use crate::Stop;

/// The id is drawn anew at each boot. Containers on one host share it, but they did not start at the same moment.
const QUERY: &str = "cat /proc/sys/kernel/random/boot_id && getprop ro.serialno && getprop ro.runtime.firstboot";

/// `None` if the phone does not say. It then counts as a phone of its own.
pub(super) fn ask(route: &Route, stop: &Stop) -> Option<String> {
    let output = Link::new(route.clone(), stop.clone()).run(QUERY, QUERY_LIMIT).ok()?;
    (output.status == 0).then(|| output.text())
}
