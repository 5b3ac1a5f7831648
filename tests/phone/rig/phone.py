"""The phone itself: passes captures and inputs on to the game, applies quirks, keeps the record."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from .adb import Daemon
from .games import Arrow, Game, Phase, density
from .quirks import Quirks, draw_launcher, draw_popup
from .screen import Frame, Rect
from .speed import Speed

Point = tuple[float, float]
Outcome = Literal["changed", "unchanged", "dropped", "denied", "covered"]
ARROWS: dict[str, Arrow] = {"DPAD_UP": "Up", "DPAD_DOWN": "Down", "DPAD_LEFT": "Left", "DPAD_RIGHT": "Right"}
MOVE_SECONDS = 1 / 120
STALL_MS = 70
BACK_STRIP_DP = 30
STATUS_BAR_DP = 28


@dataclass
class Input:
    at_s: float
    kind: str
    args: list[Any]
    outside_board: bool
    outcome: Outcome = "unchanged"


class Phone:
    def __init__(self, game: Game, daemon: Daemon, quirks: Quirks, seed: int, speed: Speed) -> None:
        self.size, self.quirks, self.speed = game.size, quirks, speed
        self.game_in_front, self.locked = True, False
        self.recorders = self.stream_frames = 0
        self.virtual_screens: dict[str, float] = {}  # by name, when each is taken up
        self._switched_off = False
        self._dp = density(self.size) / 160
        self.faults: list[str] = []
        self._game, self._daemon = game, daemon
        self._capture_dice, self._input_dice = random.Random(f"capture {seed}"), random.Random(f"input {seed}")
        self._finger = threading.Lock()
        self._captures: list[float] = []
        self._inputs: list[Input] = []
        self._last_delivered: Input | None = None
        self._popup_until = 0.0
        self._wins_seen = 0
        self._board = game.board()
        self._initial_state = self._state = game.state()
        self._started = time.monotonic()
        self._trigger_quirks()

    @property
    def awake(self) -> bool:
        return not self._switched_off and self._elapsed() >= self.quirks.asleep_for

    @property
    def was_touched(self) -> bool:
        return bool(self._inputs)

    def is_won(self) -> bool:
        return bool(self._game.state().get("solved"))

    def capture(self) -> Frame:
        self._captures.append(self._elapsed())
        if len(self._captures) == self.quirks.hang_capture:
            threading.Event().wait()
        time.sleep(self.speed.capture_s / 2)
        frame = self.view()
        if self.strikes(self.quirks.black_frames):
            frame.fill(frame.bounds, 0x000000)
        time.sleep(self.speed.capture_s / 2)
        return frame

    def strikes(self, chance: float) -> bool:
        """Whether a quirk with this chance hits the capture in hand."""
        return self._capture_dice.random() < chance

    def view(self) -> Frame:
        frame = self._game.frame()
        if not self.awake:
            frame.fill(frame.bounds, 0x000000)
        elif self.locked or not self.game_in_front:
            draw_launcher(frame)
        elif self.quirks.secure_window:
            frame.fill(Rect(0, round(STATUS_BAR_DP * self._dp), *self.size), 0x000000)
        elif self._covered():
            draw_popup(frame, self._board)
        return frame

    def tap(self, point: Point) -> Outcome:
        def deliver() -> None:
            if not self.quirks.least_press:
                self._game.touch("Start", *point)
                self._game.touch("End", *point)

        return self._inject("tap", [*point], point, deliver)

    def swipe(self, start: Point, end: Point, milliseconds: int) -> Outcome:
        def deliver() -> None:
            from_edge, inwards = min((start[0], end[0] - start[0]), (self.size.width - start[0], start[0] - end[0]))
            if from_edge < BACK_STRIP_DP * self._dp and inwards > 16 * self._dp:
                self.game_in_front = False
                return
            if milliseconds < self.quirks.least_press:
                return
            began = time.monotonic()
            self._game.touch("Start", *start)
            stalls = self.quirks.stall and self._input_dice.random() < self.quirks.stall
            if milliseconds <= (STALL_MS if stalls else self.quirks.slow_down):
                # Android sends moves only while time remains, so the app sees a tap.
                return self._game.touch("End", *end)
            while (elapsed := 1000 * (time.monotonic() - began)) < milliseconds:
                self._game.touch("Move", *(a + (b - a) * elapsed / milliseconds for a, b in zip(start, end, strict=True)))
                time.sleep(MOVE_SECONDS)
            self._game.touch("Move", *end)
            self._game.touch("End", *end)

        return self._inject("swipe", [*start, *end, milliseconds], start, deliver)

    def press(self, point: Point) -> bool:
        """Puts a virtual screen's finger down, and tells whether it reached the game."""
        outcome = self._inject("finger", [*point], point, lambda: self._game.touch("Start", *point), delay_s=0)
        return outcome == "unchanged"

    def follow(self, phase: Phase, point: Point) -> None:
        """Moves or lifts the finger that `press` put down."""
        with self._finger:
            self._game.touch(phase, *point)

    def key(self, name: str) -> Outcome:
        outcome = self._inject("key", [name], None, lambda: self._game.press(ARROWS[name]) if name in ARROWS else None)
        if name == "BACK" and outcome == "covered":
            self.game_in_front, self._popup_until = True, 0.0
        return outcome

    def report(self) -> dict[str, Any]:
        with self._finger:
            self._observe()
            kinds, outcomes = Counter(i.kind for i in self._inputs), Counter(i.outcome for i in self._inputs)
            return {
                "captures": len(self._captures),
                "stream_frames": self.stream_frames,
                "recorders_left": self.recorders,
                "virtual_screens_left": len(self.virtual_screens),
                "game_in_front": self.game_in_front,
                "taps": kinds["tap"],
                "swipes": kinds["swipe"],
                "keys": kinds["key"],
                "fingers": kinds["finger"],
                "inputs_outside_board": sum(i.outside_board for i in self._inputs),
                **{f"inputs_{outcome}": outcomes[outcome] for outcome in ("unchanged", "dropped", "denied", "covered")},
                "size": self.size,
                "board": self._board,
                "initial_state": self._initial_state,
                "final_state": self._state,
                "wins_seen": self._wins_seen,
                "rig_faults": self.faults,
                "inputs": [asdict(i) for i in self._inputs],
            }

    def _inject(
        self, kind: str, args: list[Any], point: Point | None, deliver: Callable[[], None], delay_s: float | None = None
    ) -> Outcome:
        time.sleep(self.speed.input_s if delay_s is None else delay_s)
        with self._finger:
            self._observe()
            entry = Input(self._elapsed(), kind, args, point is not None and not self._board.contains(*point))
            self._inputs.append(entry)
            if self.quirks.inject_denied:
                entry.outcome = "denied"
            elif self._covered():
                entry.outcome = "covered"
            elif self._input_dice.random() < self.quirks.drop_input:
                entry.outcome = "dropped"
            else:
                self._last_delivered = entry
                deliver()
            self._trigger_quirks()
            return entry.outcome

    def _observe(self) -> None:
        """Credits any change to the last input. Done as late as can be, since games react late."""
        before, self._state, self._board = self._state, self._game.state(), self._game.board()
        self._wins_seen += bool(self._state.get("solved") and not before.get("solved"))
        if self._last_delivered and before.get("cells") != self._state.get("cells"):
            self._last_delivered.outcome = "changed"

    def _trigger_quirks(self) -> None:
        count = len(self._inputs)
        if count == self.quirks.disconnect_after:
            self._daemon.restart()
        if count == self.quirks.focus_lost_after:
            self.game_in_front = False
        if count == self.quirks.screen_off_after:
            self._switched_off = True
        if count == self.quirks.locked_after:
            self.locked = True
        if count == self.quirks.popup_after:
            self._popup_until = time.monotonic() + self.quirks.popup_seconds

    def _covered(self) -> bool:
        return self.locked or not (self.awake and self.game_in_front) or time.monotonic() < self._popup_until

    def _elapsed(self) -> float:
        return round(time.monotonic() - self._started, 3)
