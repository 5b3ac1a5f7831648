//! Each way in which adb and phones fail.

use std::net::SocketAddrV4;
use std::time::Duration;

use crate::DecodeError;
use crate::device::interface::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AdbFault {
    ServerAddress,
    ServerNotStarted,
    ServerSilent { server: SocketAddrV4, error: String },
    PairingNeedsAdb,
    NotPaired { answer: String },
    NotConnected { answer: String },
    NoPhone,
    NotReady { serial: String, state: String },
    NoSuchSerial { serial: String, names: String },
    SeveralPhones { names: String },
    Unreachable { serial: String, cause: LinkFailure },
    InputRefused,
    InputFailed { status: u8, complaint: String },
    NoUsableFrame { flaw: FrameFlaw, complaint: Option<String> },
    BlackScreen,
    OwnDisplay,
    TurnedCapture,
    PairingNeedsNewerAdb,
    SilentAddress(SocketAddrV4),
    NoVirtualScreen(VirtualScreenFlaw),
    NoStream(StreamFlaw),
}

/// Why the virtual touch screen cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum VirtualScreenFlaw {
    /// `uinput` ended at once, with these words.
    Ended(String),
    NotListed,
    /// The screen is rotated or has bars, or there is a second display.
    Display,
}

/// Why the stream cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StreamFlaw {
    /// With the recorder's own words.
    NoFrame(String),
    Differs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkFailure {
    Silent(Duration),
    CutShort,
    /// In the words of adb or the system.
    Refused(String),
    Server(Box<AdbFault>),
}

/// Why a frame is no good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FrameFlaw {
    NoCommand,
    CutShort,
    BadGzip(String),
    Undecodable(DecodeError),
}

impl Fault for AdbFault {
    fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::ServerNotStarted
                | Self::ServerSilent { .. }
                | Self::NotConnected { .. }
                | Self::Unreachable { .. }
                | Self::InputFailed { .. }
                | Self::NoUsableFrame { .. }
                | Self::OwnDisplay
                | Self::TurnedCapture
                | Self::SilentAddress(_)
        )
    }
}

/// What a person can do about a phone that is not ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    AcceptPrompt,
    Wait,
    Reconnect,
    GrantAccess,
    StartNormally,
    CheckLink,
    InstallDriver,
}

impl Remedy {
    /// For a state in the device list, or the server's refusal that mentions it.
    pub fn for_state(text: &str) -> Self {
        const BY_WORD: [(&str, Remedy); 10] = [
            ("unauthorized", Remedy::AcceptPrompt),
            ("authorizing", Remedy::Wait),
            ("connecting", Remedy::Wait),
            ("offline", Remedy::Reconnect),
            ("permissions", Remedy::GrantAccess),
            ("Access denied", Remedy::GrantAccess),
            ("not supported", Remedy::InstallDriver),
            ("recovery", Remedy::StartNormally),
            ("bootloader", Remedy::StartNormally),
            ("sideload", Remedy::StartNormally),
        ];
        BY_WORD.into_iter().find(|(word, _)| text.contains(word)).map_or(Self::CheckLink, |(_, remedy)| remedy)
    }
}
