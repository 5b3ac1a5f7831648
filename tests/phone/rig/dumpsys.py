"""`dumpsys`: the lines that tools read, in the sections where Android prints them."""

import time

from .call import Call, Failure
from .games import density
from .phone import Phone

GAME = "com.example.game/com.example.game.MainActivity"
LAUNCHER = "com.android.launcher3/com.android.launcher3.Launcher"
OTHER_PANE = "com.example.notes/com.example.notes.ListActivity"
DISPLAY_IDS = ["4619827259835644672", "4619827551948147201"]


def flag(value: bool) -> str:
    return str(value).lower()


def focused_app(phone: Phone) -> str:
    if phone.quirks.split_screen and not phone.was_touched:
        return OTHER_PANE
    return GAME if phone.game_in_front else LAUNCHER


def focused_window(phone: Phone) -> str:
    if phone.locked:
        return "NotificationShade"
    return "PopupWindow:8e1f3c2" if phone.quirks.popup_window and phone.is_won() else focused_app(phone)


def record(activity: str) -> str:
    package = activity.split("/")[0]
    return f"ActivityRecord{{8c1f2d7 u0 {activity.replace('/' + package, '/')} t42}}"


def displays(phone: Phone, window: str, dreaming: bool) -> list[str]:
    size, awake = "{}x{}".format(*phone.size), flag(phone.awake)
    return [
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)",
        "  Display: mDisplayId=0 (organized)",
        f"    init={size} {density(phone.size)}dpi cur={size} app={size}",
        f"  mCurrentFocus=Window{{5e3a9b1 u0 {window}}}",
        f"  mFocusedApp={record(focused_app(phone))}",
        f"    mAwake={awake} mScreenOnEarly={awake} mScreenOnFully={awake}",
        f"    mShowingDream=false mDreamingLockscreen={flag(dreaming)}",
        "    mRotation=0 mDeferredRotationPauseCount=0",
    ]


def window_sections(phone: Phone) -> dict[str, list[str]]:
    frozen = ["Last ANR continued", *displays(phone, "NotificationShade", True)] if phone.quirks.old_anr else []
    return {
        "lastanr": ["WINDOW MANAGER LAST ANR (dumpsys window lastanr)", *frozen],
        "policy": [
            "WINDOW MANAGER POLICY STATE (dumpsys window policy)",
            "    KeyguardServiceDelegate",
            f"      showing={flag(phone.locked)}",
            f"      screenState=SCREEN_STATE_{'ON' if phone.awake else 'OFF'}",
            "      KeyguardStateMonitor",
            f"        mIsShowing={flag(phone.locked)}",
            f"        mInputRestricted={flag(phone.locked)}",
        ],
        "displays": displays(phone, focused_window(phone), phone.locked or phone.quirks.stale_lock_flag),
        "windows": [
            "WINDOW MANAGER WINDOWS (dumpsys window windows)",
            f"  Window #0 Window{{5e3a9b1 u0 {focused_window(phone)}}}:",
            "  mTopFocusedDisplayId=0",
        ],
    }


def window(phone: Phone, args: list[str]) -> list[str]:
    sections = window_sections(phone)
    if phone.quirks.header12:  # up to Android 9 the focus is with the windows
        focus = [line for line in sections["displays"] if "Focus" in line]
        sections["displays"] = [line for line in sections["displays"] if line not in focus]
        sections["windows"] += focus
    if not args:
        return [line for lines in sections.values() for line in lines]
    name = next((name for name in sections if args[0] in (name, name[0])), None)
    return sections[name] if name else [f"Bad window command, or no windows match: {args[0]}"]


def touch_screen(number: int, name: str) -> list[str]:
    return [f"  Device {number}: {name}", "    IsExternal: true", "    Sources: TOUCHSCREEN", "    Touch Input Mapper (mode - DIRECT):"]


def other_services(phone: Phone) -> dict[str, list[str]]:
    width, height = phone.size
    has_two = phone.quirks.multi_display_warning or phone.quirks.rear_screen
    panels = [
        f'Display {name} (HWC display {port}): port={port} pnpId=RIG displayName=""'
        for port, name in enumerate(DISPLAY_IDS[: 1 + has_two])
    ]
    screens = [name for name, ready_at in [*phone.virtual_screens.items()] if ready_at <= time.monotonic()]
    recorder = ['Display 11529215046816944610 (Virtual display): displayName="ScreenRecorder"']
    return {
        "power": [
            "POWER MANAGER (dumpsys power)\n",
            "Power Manager State:",
            f"  mWakefulness={'Awake' if phone.awake else 'Asleep'}",
            f"  mHoldingDisplaySuspendBlocker={flag(phone.awake)}",
        ],
        "input": [
            "INPUT MANAGER (dumpsys input)\n",
            f"Input Reader State (Nums of device: {1 + len(screens)}):",
            *(line for number, name in enumerate(screens, 7) for line in touch_screen(number, name)),
            f"      Viewport INTERNAL: displayId=0, orientation=0, logicalFrame=[0, 0, {width}, {height}], isActive=[1]",
            "Input Dispatcher State:",
            "  FocusedWindows:",
            f"    displayId=0, name='5e3a9b1 {focused_window(phone)}'",
        ],
        "activity": [
            "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)",
            "Display #0 (activities from top to bottom):",
            f"    topResumedActivity={record(focused_app(phone))}",
            f"  ResumedActivity: {record(focused_app(phone))}",
        ],
        "display": [
            "DISPLAY MANAGER (dumpsys display)",
            ("  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, "
            f"uniqueId='local:{DISPLAY_IDS[0]}', physicalPort=0}}]"),
        ],
        "SurfaceFlinger": panels + (recorder if phone.recorders else []),
    }


def dumpsys(call: Call, args: list[str]) -> None:
    phone = call.phone
    for name in args[:1] or ["window", *other_services(phone)]:
        cost = {"window": 1 / 3 if args[1:] else 1, "power": 2, "SurfaceFlinger": 1 / 3}.get(name, 1)
        time.sleep(cost * phone.speed.dump_s)
        lines = window(phone, args[1:]) if name == "window" else other_services(phone).get(name)
        if lines is None:
            raise Failure(f"Can't find service: {name}", 0)
        call.say("\n".join(lines) + "\n")
