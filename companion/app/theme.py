"""Colours and type. Widgets name a colour by its job, so that light and dark need no second layout."""

from dataclasses import dataclass

import flet as ft

BACKGROUND = ft.Colors.SURFACE
TILE = ft.Colors.SURFACE_CONTAINER
BUTTON = ft.Colors.SURFACE_CONTAINER_HIGHEST
TEXT = ft.Colors.ON_SURFACE
QUIET = ft.Colors.ON_SURFACE_VARIANT
GOLD = ft.Colors.PRIMARY_CONTAINER  # a fill: the next step
ON_GOLD = ft.Colors.ON_PRIMARY_CONTAINER
ACCENT = ft.Colors.PRIMARY  # gold as text or as a line, which a light page needs darker
HARM = ft.Colors.ERROR
GOOD = ft.Colors.TERTIARY
LINE = ft.Colors.OUTLINE_VARIANT

SANS, BOLD, SERIF = "Sans", "Bold", "Serif"
FONTS = {SANS: "/fonts/sans.ttf", BOLD: "/fonts/sans-bold.ttf", SERIF: "/fonts/serif-bold.ttf"}

TOUCH = 48
RADIUS = 14
GAP = 8


@dataclass(frozen=True)
class Palette:
    background: str
    tile: str
    button: str
    text: str
    quiet: str
    accent: str
    harm: str
    good: str
    line: str
    gold: str = "#E8B84B"
    on_gold: str = "#1A1408"


DARK = Palette("#14121A", "#221F2B", "#2E2A3A", "#F3EDE2", "#A9A2B5", "#E8B84B", "#FF7076", "#6FD3A0", "#3D384C")
LIGHT = Palette("#F5F0E6", "#FFFFFF", "#E7DFD0", "#1F1B26", "#5A5366", "#7A5500", "#B3232A", "#17683F", "#D3C9B6")


def theme(palette: Palette) -> ft.Theme:
    return ft.Theme(
        font_family=SANS,
        scaffold_bgcolor=palette.background,
        scrollbar_theme=ft.ScrollbarTheme(
            thumb_color=palette.quiet, track_color=palette.tile, track_border_color=ft.Colors.TRANSPARENT
        ),
        color_scheme=ft.ColorScheme(
            surface=palette.background,
            surface_container_low=palette.tile,
            surface_container=palette.tile,
            surface_container_high=palette.tile,
            surface_container_highest=palette.button,
            on_surface=palette.text,
            on_surface_variant=palette.quiet,
            primary=palette.accent,
            on_primary=palette.background,
            primary_container=palette.gold,
            on_primary_container=palette.on_gold,
            error=palette.harm,
            on_error=palette.background,
            tertiary=palette.good,
            outline=palette.quiet,
            outline_variant=palette.line,
        ),
    )
