"""Where an app made by `flet build` starts. To host from a checkout, use run.py."""

import asyncio

from companion.host.imports import lasting

with lasting():
    from companion.host.native import run

asyncio.run(run())
