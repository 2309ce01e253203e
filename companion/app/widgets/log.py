"""The log, newest first."""

from collections.abc import Sequence

import flet as ft

from companion.app import theme
from companion.app.widgets.layout import column, row
from companion.app.widgets.words import quiet, written
from companion.engine.messages import dated, message
from companion.tables.scenes import Entry

_HEADLINE = ft.TextStyle(font_family=theme.BOLD, color=theme.TEXT)
_SECRET = ft.TextStyle(color=theme.ACCENT)


def log_entry(entry: Entry) -> ft.Control:
    spans = [
        ft.TextSpan(
            ("\n" if n else "") + written(message("Secret: {line}", line=line.text) if line.secret else line.text),
            _SECRET if line.secret else _HEADLINE if line.tone == "headline" else None,
        )
        for n, line in enumerate(entry.lines)
    ]
    if entry.by:
        source = written(message("from {player}'s seat", player=entry.by))
        spans.append(ft.TextSpan(f"\n{source}", ft.TextStyle(size=12, color=theme.QUIET)))
    return row(
        [
            quiet(dated(entry.at, "Hm"), 12, width=38, style=ft.TextStyle(height=1.65)),
            ft.Text(spans=spans, size=14, expand=True),
        ],
        vertical_alignment=ft.CrossAxisAlignment.START,
        key=entry.at.isoformat(),
    )


def log_list(entries: Sequence[Entry]) -> ft.Control:
    return column([log_entry(entry) for entry in entries], 10)
