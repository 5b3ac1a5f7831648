//! Finds the phones that can be reached, through adb or without it.

use std::net::SocketAddrV4;

use super::fault::{AdbFault, LinkFailure};
use super::identity;
use super::link::{DuplicateSerial, Link, Route};
use super::server::Server;
use crate::Stop;

/// A phone, ready or not.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub route: Route,
    /// As adb words it: `device` when ready.
    pub state: String,
}

impl Listing {
    pub fn is_ready(&self) -> bool {
        self.state == "device"
    }

    /// With the state that connecting shows, if no adb server has said.
    pub fn probed(self, stop: &Stop) -> Result<Self, AdbFault> {
        if !self.route.is_direct() {
            return Ok(self);
        }
        match Link::new(self.route.clone(), stop.clone()).connect() {
            Ok(()) => Ok(self),
            Err(fault) => self.refused(fault),
        }
    }

    /// A phone that is plugged in is listed whatever ails it. An address that does not answer is no phone.
    fn refused(self, fault: AdbFault) -> Result<Self, AdbFault> {
        match (&self.route, fault) {
            (Route::Usb { .. }, AdbFault::Unreachable { cause: LinkFailure::Refused(state), .. }) => {
                Ok(Self { state, ..self })
            }
            (Route::Usb { .. }, _) => Ok(Self { state: "offline".to_owned(), ..self }),
            (_, fault) => Err(fault),
        }
    }

    pub fn ready(self) -> Result<Route, AdbFault> {
        if self.is_ready() {
            return Ok(self.route);
        }
        Err(AdbFault::NotReady { serial: self.route.serial(), state: self.state })
    }
}

/// Goes through the adb server if there is one or it can be started, since it holds USB phones for itself.
///
/// Without one, no phone is connected to yet, so each is listed as ready until it is [probed](Listing::probed).
pub(crate) fn list(wireless: Option<SocketAddrV4>, stop: &Stop) -> Result<Vec<Listing>, AdbFault> {
    let server = Server::from_environment()?;
    let ready = |route| Listing { route, state: "device".to_owned() };
    if !server.ensure_running(stop)? {
        let plugged = || adb_client::usb::find_all_connected_adb_devices().unwrap_or_default().into_iter();
        let by_usb = || {
            plugged().map(|found| ready(Route::Usb { vendor: found.vendor_id, product: found.product_id })).collect()
        };
        // rusb panics where libusb cannot start, as in a container, so that is tried first.
        return Ok(match wireless {
            Some(address) => vec![ready(Route::Tcp(address))],
            None if rusb::Context::new().is_ok() => by_usb(),
            None => Vec::new(),
        });
    }
    wireless.map(|address| server.connect(address, stop)).transpose()?;
    let devices = server.devices(stop)?;
    let mut phones = Vec::new();
    for (place, (serial, state)) in devices.iter().enumerate() {
        let namesakes = |devices: &[(String, String)]| devices.iter().filter(|(other, _)| other == serial).count();
        let mut others = if namesakes(&devices) > 1 { server.transport_ids(serial, stop)? } else { Vec::new() };
        let earlier = namesakes(&devices[..place]);
        let duplicate = (earlier < others.len()).then(|| DuplicateSerial { transport: others.remove(earlier), others });
        let wireless = wireless.filter(|address| address.to_string() == *serial);
        phones.push(Listing {
            route: Route::Server { server, serial: serial.clone(), wireless, duplicate },
            state: state.clone(),
        });
    }
    Ok(phones)
}

/// Keeps one entry for each phone, by cable if it has one.
pub(crate) fn without_repeats(mut phones: Vec<Listing>, stop: &Stop) -> Vec<Listing> {
    // Without a server each phone is listed once, and asking would only prompt its owner again.
    if phones.iter().filter(|phone| phone.is_ready() && !phone.route.is_direct()).count() < 2 {
        return phones;
    }
    phones.sort_by_key(|phone| phone.route.serial().contains([':', '.']));
    let identities: Vec<Option<String>> = std::thread::scope(|scope| {
        let ask = |phone: &Listing| phone.is_ready().then(|| identity::ask(&phone.route, stop)).flatten();
        let asking: Vec<_> = phones.iter().map(|phone| scope.spawn(move || ask(phone))).collect();
        asking.into_iter().map(|answer| answer.join().ok().flatten()).collect()
    });
    let is_first = |place: usize| identities[place].is_none() || !identities[..place].contains(&identities[place]);
    phones.into_iter().enumerate().filter(|(place, _)| is_first(*place)).map(|(_, phone)| phone).collect()
}

/// The phone with this serial or `ANDROID_SERIAL`'s, or else the only one. It never guesses.
pub(crate) fn choose(mut phones: Vec<Listing>, serial: Option<&str>, stop: &Stop) -> Result<Route, AdbFault> {
    let in_environment = std::env::var("ANDROID_SERIAL").ok().filter(|serial| !serial.is_empty());
    let serial = serial.or(in_environment.as_deref());
    if serial.is_none() {
        phones = without_repeats(phones, stop);
    }
    let names =
        phones.iter().map(|phone| format!("{} ({})", phone.route.serial(), phone.state)).collect::<Vec<_>>().join(", ");
    if phones.is_empty() {
        return Err(AdbFault::NoPhone);
    }
    // A lost Wi-Fi phone stays listed, and is no rival. One that waits for its prompt may be the one meant.
    let has_live_phone = phones.iter().any(|phone| phone.state != "offline");
    phones.retain(|phone| {
        serial.map_or(!has_live_phone || phone.state != "offline", |serial| phone.route.serial() == serial)
    });
    match (phones.pop(), phones.is_empty()) {
        (Some(only), true) => only.ready(),
        (None, _) => Err(AdbFault::NoSuchSerial { serial: serial.unwrap_or_default().to_owned(), names }),
        (Some(_), false) => Err(AdbFault::SeveralPhones { names }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::adb::Remedy;

    #[test]
    fn a_usb_phone_that_cannot_be_opened_is_not_ready() {
        let listed = Listing { route: Route::Usb { vendor: 1, product: 2 }, state: "device".to_owned() };
        let cause = LinkFailure::Refused(rusb::Error::Access.to_string());
        let listed = listed.refused(AdbFault::Unreachable { serial: String::new(), cause }).unwrap();
        assert_eq!((listed.is_ready(), Remedy::for_state(&listed.state)), (false, Remedy::GrantAccess));
    }
}
