"""Synthesise the app's sounds into assets/sounds: `python tools/make_sounds.py`."""

import io
import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "assets" / "sounds"
RATE = 22050
LANDING = 1.4  # when the animations stop moving

# The overtones of each material, as (multiple of the pitch, loudness).
Timbre = tuple[tuple[float, float], ...]
METAL: Timbre = ((1, 1), (1.006, 0.6), (1.72, 0.4), (2.33, 0.25), (3.1, 0.1))
WOOD: Timbre = ((1, 1), (1.58, 0.55), (2.45, 0.35), (3.9, 0.15))
BELL: Timbre = ((0.5, 0.35), (1, 1), (1.19, 0.35), (2, 0.5), (3, 0.22), (4.2, 0.1))
CHIME: Timbre = ((1, 1), (2, 0.35), (3, 0.12), (4, 0.06))


class Track:
    def __init__(self, seconds: float) -> None:
        self.samples = [0.0] * round(seconds * RATE)
        self.random = random.Random(1)

    def strike(self, at: float, timbre: Timbre, pitch: float, decay: float, gain: float = 1) -> None:
        """Add a struck note, whose overtones die sooner the higher they are."""
        first = round(at * RATE)
        for index in range(first, min(len(self.samples), first + round(decay * 9 * RATE))):
            t = (index - first) / RATE
            tone = sum(
                level * math.sin(math.tau * pitch * ratio * t) * math.exp(-t * math.sqrt(ratio) / decay)
                for ratio, level in timbre
            )
            self.samples[index] += gain * min(1, t / 0.001) * tone

    def knock(self, at: float, pitch: float, decay: float, gain: float = 1) -> None:
        """Add a tap on wood. No two are quite alike, or a run of them would buzz."""
        self.strike(at, WOOD, pitch * (0.94 + 0.12 * self.random.random()), decay, gain)

    def wav(self, peak: float) -> bytes:
        scale = peak * 32767 / max(map(abs, self.samples))
        count, fade = len(self.samples), 0.1 * RATE
        levels = [round(sample * scale * min(1, (count - 1 - i) / fade)) for i, sample in enumerate(self.samples)]
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, RATE, count, "NONE", ""))
            file.writeframes(struct.pack(f"<{count}h", *levels))
        return buffer.getvalue()


def coin() -> bytes:
    track = Track(2.0)
    track.knock(0, 900, 0.006, 0.6)
    track.strike(0, METAL, 2093, 0.42, 0.55)
    track.knock(LANDING, 210, 0.035, 1.1)
    for delay, gain in ((0, 0.6), (0.1, 0.36), (0.17, 0.24), (0.22, 0.15), (0.255, 0.09)):
        track.strike(LANDING + delay, METAL, 2093, 0.06, gain)
    return track.wav(0.35)


def spinner() -> bytes:
    track, pegs = Track(1.65), 26
    for peg in range(pegs):
        # The wheel slows evenly, as it does on screen.
        track.knock(1.5 * (1 - math.sqrt(1 - peg / pegs)), 1500 - 14 * peg, 0.005, 0.6 + 0.3 * peg / pegs)
    track.knock(LANDING, 700, 0.022)
    return track.wav(0.35)


def die() -> bytes:
    track = Track(1.6)
    for at in (0, 0.06, 0.11, 0.19):
        track.knock(at, 1300, 0.006, 0.3)
    # The moments at which Flutter's bounce curve touches the table.
    for share, gain in ((4 / 11, 1), (8 / 11, 0.7), (10 / 11, 0.5), (1, 0.4)):
        track.knock(LANDING * share, 240, 0.024, gain * 0.7)
        track.knock(LANDING * share, 950, 0.009, gain)
        track.knock(LANDING * share + 0.05, 1150, 0.006, gain * 0.35)
    return track.wav(0.4)


def out() -> bytes:
    track = Track(1.8)
    track.strike(0, BELL, 392.0, 0.25, 0.7)
    track.strike(0.3, BELL, 261.63, 0.42)
    return track.wav(0.35)


def win() -> bytes:
    track = Track(2.0)
    for step, pitch in enumerate((392.0, 523.25, 659.26, 783.99)):
        track.strike(step * 0.12, CHIME, pitch, 0.2, 0.8)
    for step, pitch in enumerate((261.63, 523.25, 659.26, 783.99, 1046.5)):
        track.strike(0.56 + step * 0.015, CHIME, pitch, 0.42, 0.5)
    return track.wav(0.38)


SOUNDS: dict[str, Callable[[], bytes]] = {"coin": coin, "spinner": spinner, "die": die, "out": out, "win": win}

if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, make in SOUNDS.items():
        (FOLDER / f"{name}.wav").write_bytes(make())
