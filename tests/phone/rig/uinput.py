"""`uinput -`: a virtual touch screen that is driven by JSON on stdin."""

import json
import select
import time
from collections.abc import Iterator
from typing import Any

from .call import Call, Failure
from .phone import Phone

START_SECONDS = 0.4  # it is a Java program
DISCOVERY_SECONDS = 0.2  # events are lost until Android has taken the device up
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TOUCH, X, Y, TRACKING_ID, DIRECT = 330, 53, 54, 57, 1
SET_EVENTS, SET_KEYS, SET_AXES, SET_PROPERTIES = 100, 101, 103, 110
NEEDED = {SET_EVENTS: {EV_KEY, EV_ABS}, SET_KEYS: {BTN_TOUCH}, SET_AXES: {X, Y, TRACKING_ID}, SET_PROPERTIES: {DIRECT}}


class TouchScreen:
    """One finger. A device that is not set up as a direct touch screen does nothing."""

    def __init__(self, phone: Phone, request: dict[str, Any]) -> None:
        self.name, self._phone = request["name"], phone
        setup = {entry["type"]: set(entry["data"]) for entry in request["configuration"]}
        self._ranges = {axis["code"]: axis["info"] for axis in request.get("abs_info", [])}
        self._works = all(codes <= setup.get(kind, set()) for kind, codes in NEEDED.items()) and {X, Y} <= {*self._ranges}
        self.ready_at = time.monotonic() + DISCOVERY_SECONDS
        self._values = {X: 0, Y: 0, TRACKING_ID: -1, BTN_TOUCH: 0}
        self._is_down = self._reaches_game = False

    def inject(self, events: list[int]) -> None:
        for kind, code, value in zip(events[::3], events[1::3], events[2::3], strict=True):
            if kind != EV_SYN:
                self._values[code] = value
            elif self._works and time.monotonic() >= self.ready_at and not self._phone.quirks.uinput_deaf:
                self._report()

    def lift(self) -> None:
        self.inject([EV_ABS, TRACKING_ID, -1, EV_SYN, 0, 0])

    def _report(self) -> None:
        was_down, self._is_down = self._is_down, self._values[TRACKING_ID] >= 0 and self._values[BTN_TOUCH] == 1
        point = self._scaled(X, self._phone.size.width), self._scaled(Y, self._phone.size.height)
        if self._is_down and not was_down:
            self._reaches_game = self._phone.press(point)
        elif was_down and self._reaches_game:
            self._phone.follow("Move" if self._is_down else "End", point)

    def _scaled(self, axis: int, pixels: int) -> float:
        least, most = self._ranges[axis]["minimum"], self._ranges[axis]["maximum"]
        return float(pixels * (self._values[axis] - least) / (most - least + 1))


def requests(call: Call) -> Iterator[dict[str, Any]]:
    """The objects on stdin, until it ends or the process does."""
    decoder, text = json.JSONDecoder(), ""
    while call.relay not in select.select([call.stdin, call.relay], [], [])[0]:
        try:
            text += (read := call.stdin.read(65536) or b"").decode()
        except OSError:  # a terminal that was hung up
            return
        if not read:
            return
        while text := text.lstrip():
            try:
                request, end = decoder.raw_decode(text)
            except ValueError:
                break
            text = text[end:]
            yield request


def uinput(call: Call, args: list[str]) -> None:
    phone = call.phone
    if not (phone.quirks.uinput or phone.quirks.uinput_deaf):
        raise Failure("/system/bin/sh: uinput: inaccessible or not found", 127)
    if args != ["-"]:
        raise Failure("Usage: uinput [FILE]", 1)
    time.sleep(START_SECONDS)
    screen = None
    try:
        for request in requests(call):
            match request.get("command"), screen:
                case "register", None:
                    screen = TouchScreen(phone, request)
                    phone.virtual_screens[screen.name] = screen.ready_at
                case "inject", TouchScreen() as device:
                    device.inject(request["events"])
                case "delay", TouchScreen():
                    time.sleep(request["duration"] / 1000)
    except (KeyError, TypeError, ValueError):
        raise Failure("", 1) from None  # the real one says why only in the phone's log
    finally:
        if screen:
            screen.lift()
            phone.virtual_screens.pop(screen.name, None)
