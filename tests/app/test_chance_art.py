"""The art, the sounds and the still faces of chance, checked without a browser."""

import io
import math
import runpy
import struct
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args
from xml.etree import ElementTree

import flet as ft
import pytest

from companion.app.devices import Sound
from companion.app.widgets import chance
from companion.engine.chance import Device
from companion.paths import ASSETS

FACES = [
    *(("coin", side) for side in ("life", "death")),
    *(("spinner", number) for number in range(1, 11)),
    *(("die", pips) for pips in range(1, 7)),
]
# What flutter_svg draws faithfully, which leaves out text, filters, masks and CSS.
DRAWABLE = {"svg", "defs", "g", "path", "circle", "rect", "linearGradient", "radialGradient", "stop"}


def walk(control: Any) -> Iterator[Any]:
    yield control
    for child in [getattr(control, "content", None), *getattr(control, "controls", [])]:
        if child is not None:
            yield from walk(child)


def images(control: ft.Control) -> list[Any]:
    return [part for part in walk(control) if isinstance(part, ft.Image)]


@pytest.fixture(autouse=True)
def in_english(monkeypatch: pytest.MonkeyPatch) -> None:
    """There is no page here to have a language."""
    monkeypatch.setattr(chance, "written", str)


def label(control: ft.Control) -> str | None:
    assert isinstance(control, ft.Semantics)
    return control.label


@pytest.mark.parametrize("path", sorted((ASSETS / "art").rglob("*.svg")), ids=lambda path: path.stem)
def test_art_uses_only_what_the_client_draws(path: Path) -> None:
    root = ElementTree.parse(path).getroot()
    assert root.get("viewBox") == ("0 0 144 15" if path.stem == "cards" else "0 0 200 200")
    for element in root.iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in DRAWABLE
        assert not {"style", "class", "filter", "mask"} & set(element.attrib)


@pytest.mark.parametrize(("device", "value"), [*FACES, ("coin", None), ("spinner", None), ("die", None)])
def test_a_face_is_labelled_and_its_files_are_preloaded(device: Device, value: chance.Value | None) -> None:
    face = chance.face(device, value, 100)
    assert label(face) == (device if value is None else f"{device}: {value}").title()
    sources = {image.src for image in images(face)}
    assert sources and sources <= {image.src for image in images(chance.preload())}
    assert all((ASSETS / source.lstrip("/")).is_file() for source in sources)


@pytest.mark.parametrize("side", ["life", "death"])
def test_a_resting_coin_shows_one_side(side: str) -> None:
    parts = walk(chance.face("coin", side, 100))
    shown = [part.content.src for part in parts if getattr(part, "bottom", None) == 0]
    assert shown == [f"art/coin-{side}.svg"]


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_die_has_its_pips(pips: int) -> None:
    (image,) = images(chance.face("die", pips, 100))
    circles = ElementTree.parse(ASSETS / image.src.lstrip("/")).findall(".//{*}circle")
    assert sum(circle.get("fill") != "#FFFFFF" for circle in circles) == pips


@pytest.mark.parametrize("number", range(1, 11))
def test_the_spinner_rests_with_its_number_under_the_pointer(number: int) -> None:
    sector = ElementTree.parse(ASSETS / "art" / "spinner-wheel.svg").find(f".//*[@id='sector-{number}']")
    assert sector is not None
    drawn_at = math.radians(float(sector.attrib["transform"].removeprefix("rotate(").removesuffix(")")))
    wheel, _pointer = images(chance.face("spinner", number, 100))
    assert math.remainder(drawn_at + wheel.rotate, math.tau) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("device", "value"), FACES)
def test_no_words_give_a_throw_away(device: Device, value: chance.Value) -> None:
    for leg in (0, 1):
        flying = chance._draw(device, value, 100, chance._Pose(leg, legs=1))
        assert label(flying) == device.title()
        assert not any(isinstance(part, ft.Text) for part in walk(flying))


def levels(data: bytes) -> tuple[int, ...]:
    with wave.open(io.BytesIO(data)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22050)
        return struct.unpack(f"<{file.getnframes()}h", file.readframes(file.getnframes()))


@pytest.mark.parametrize("name", get_args(Sound))
def test_a_sound_is_what_the_script_makes(name: Sound) -> None:
    script = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "make_sounds.py"))
    made, stored = levels(script["SOUNDS"][name]()), levels((ASSETS / "sounds" / f"{name}.wav").read_bytes())
    # Another platform's sine may round a sample the other way.
    assert max(abs(a - b) for a, b in zip(made, stored, strict=True)) <= 1
    assert 0.2 < max(map(abs, stored)) / 32767 < 0.5
