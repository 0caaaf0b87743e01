"""Plays sounds through Web Audio."""

from typing import Any

from js import window

from boneyard_web.ports import Sound

_SILENT = 0.0001  # an exponential ramp cannot reach zero


class Speaker:
    def __init__(self) -> None:
        self._context: Any = None

    def wake(self) -> None:
        """Call while the player is acting. Safari lets sound start at no other time."""
        if self._context is None and hasattr(window, "AudioContext"):
            self._context = window.AudioContext.new()
        if self._context and self._context.state != "running":
            self._context.resume()

    def play(self, sound: Sound) -> None:
        if (context := self._context) is None:
            return
        for beep in sound:
            start = context.currentTime + beep.at
            end = start + beep.lasts
            source, amplifier = context.createOscillator(), context.createGain()
            source.type = beep.wave
            source.frequency.setValueAtTime(beep.start_hertz, start)
            source.frequency.exponentialRampToValueAtTime(beep.end_hertz, end)
            amplifier.gain.setValueAtTime(_SILENT, start)
            amplifier.gain.linearRampToValueAtTime(beep.volume, start + 0.004)
            if beep.held:
                amplifier.gain.setValueAtTime(beep.volume, end - 0.04)
            amplifier.gain.exponentialRampToValueAtTime(_SILENT, end)
            source.connect(amplifier).connect(context.destination)
            source.start(start)
            source.stop(end)
