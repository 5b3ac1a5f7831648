"""How long the phone takes over things. Round guesses within the ranges that users report."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Speed:
    capture_s: float
    png_s: float
    input_s: float
    link_bytes_per_s: float
    dump_s: float
    """All of `dumpsys window`. One section takes a third of it, and `dumpsys power` twice as long."""
    stream_start_s: float
    stream_lag_s: float
    stream_frame_s: float


SPEEDS = {
    "instant": Speed(0, 0, 0, math.inf, dump_s=0, stream_start_s=0, stream_lag_s=0, stream_frame_s=1 / 20),
    "modern": Speed(0.15, 0.5, 0.03, 35e6, dump_s=0.08, stream_start_s=0.5, stream_lag_s=0.06, stream_frame_s=1 / 20),
    "wifi": Speed(0.15, 0.5, 0.03, 4e6, dump_s=0.08, stream_start_s=0.5, stream_lag_s=0.06, stream_frame_s=1 / 20),
    "typical": Speed(0.5, 1.2, 0.07, 12e6, dump_s=0.13, stream_start_s=0.7, stream_lag_s=0.12, stream_frame_s=1 / 15),
    "old": Speed(0.4, 1.5, 0.5, 20e6, dump_s=0.2, stream_start_s=1.2, stream_lag_s=0.2, stream_frame_s=1 / 8),
}
