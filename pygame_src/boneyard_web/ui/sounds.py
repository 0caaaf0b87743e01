"""Every sound is a few tones, made on the spot."""

from typing import NamedTuple


class Tone(NamedTuple):
    wave: str
    start_hertz: float
    end_hertz: float
    at: float  # seconds
    lasts: float
    volume: float
    held: bool = False  # otherwise it dies away at once, as if struck


Sound = tuple[Tone, ...]


def _chime(*hertz: float) -> Sound:
    return tuple(Tone("triangle", h, h, 0.11 * i, 0.45, 0.16) for i, h in enumerate(hertz))


CLICK = (Tone("triangle", 1900, 700, 0, 0.035, 0.3), Tone("sine", 260, 120, 0, 0.07, 0.35))
DRAW = (Tone("triangle", 420, 620, 0, 0.07, 0.14),)
WHISTLE = (Tone("sine", 1250, 2100, 0, 0.16, 0.07, held=True),)
HORN = tuple(Tone("sawtooth", h, h * 0.97, 0, 0.26, 0.05, held=True) for h in (196, 247))
FLOURISH = _chime(523, 659, 784, 1047)
SIGH = _chime(392, 330)
