"""`screenrecord`, in its two uncompressed formats."""

import getopt
import struct
import time
from collections import deque

from .call import Call, Failure
from .screen import Size

OPTIONS = ["size=", "output-format=", "bit-rate=", "time-limit=", "display-id=", "verbose"]
REDRAW_SECONDS = 1 / 60


def screenrecord(call: Call, args: list[str]) -> None:
    phone = call.phone
    if phone.quirks.no_screenrecord:
        raise Failure("/system/bin/sh: screenrecord: inaccessible or not found", 127)
    try:
        pairs, files = getopt.gnu_getopt(args, "", OPTIONS)
        options = dict(pairs)
        size = Size(*map(int, options["--size"].split("x"))) if "--size" in options else phone.size
    except (getopt.GetoptError, TypeError, ValueError):
        raise Failure("Usage: screenrecord [options] <filename>", 2) from None
    if min(size) <= 0 or files != ["-"]:
        raise Failure("Must specify output file (see --help).", 2)
    if (layout := options.get("--output-format")) not in ("frames", "raw-frames"):
        raise Failure(f"ERROR: unable to configure video/avc codec at {size.width}x{size.height} (err=-22)", 218)
    length = 3 * size.width * size.height
    header = struct.pack("<5I", 16 + length, *size, 3 * size.width, 3) if layout == "frames" else b""

    phone.recorders += 1
    try:
        if call.outlives(phone.speed.stream_start_s):
            stream(call, size, header)
    finally:
        phone.recorders -= 1


def stream(call: Call, size: Size, header: bytes) -> None:
    """Sends a first frame, and then each change a little late. An app that always redraws gives 60 frames a second."""
    phone = call.phone
    last = phone.view().fitted(size)
    on_the_way = deque([(time.monotonic() + phone.speed.stream_lag_s, last)])
    repeats = round(phone.speed.stream_frame_s / REDRAW_SECONDS) if phone.quirks.redraws else 1
    next_look = time.monotonic()
    while call.outlives(min(next_look, on_the_way[0][0] if on_the_way else next_look) - time.monotonic()):
        if (now := time.monotonic()) >= next_look:
            next_look = now + phone.speed.stream_frame_s
            if (pixels := phone.view().fitted(size)) != last or phone.quirks.redraws:
                on_the_way.append((now + phone.speed.stream_lag_s, pixels))
                last = pixels
        if on_the_way and on_the_way[0][0] <= time.monotonic():
            pixels = on_the_way.popleft()[1]
            if phone.stream_frames != phone.quirks.stream_freezes_after:
                phone.stream_frames += 1
                call.stdout.writelines([header, pixels] * repeats)
                call.stdout.flush()
