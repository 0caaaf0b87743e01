"""Plays tones through Web Audio."""

from typing import Any

from js import window

from boneyard_web.sounds import Sound

_SILENT = 0.0001  # an exponential ramp cannot reach zero


class Speaker:
    def __init__(self) -> None:
        self._context: Any = None
        self.allowed = False  # browsers refuse sound, with a warning, until the player acts

    def play(self, sound: Sound) -> None:
        if not self.allowed or not hasattr(window, "AudioContext"):
            return
        context = self._context = self._context or window.AudioContext.new()
        if context.state != "running":
            context.resume()
        for tone in sound:
            start = context.currentTime + tone.at
            end = start + tone.lasts
            source, amplifier = context.createOscillator(), context.createGain()
            source.type = tone.wave
            source.frequency.setValueAtTime(tone.start_hertz, start)
            source.frequency.exponentialRampToValueAtTime(tone.end_hertz, end)
            amplifier.gain.setValueAtTime(_SILENT, start)
            amplifier.gain.linearRampToValueAtTime(tone.volume, start + 0.004)
            if tone.held:
                amplifier.gain.setValueAtTime(tone.volume, end - 0.04)
            amplifier.gain.exponentialRampToValueAtTime(_SILENT, end)
            source.connect(amplifier).connect(context.destination)
            source.start(start)
            source.stop(end)
