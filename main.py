"""Where an app made by `flet build` starts. To host from a checkout, use run.py."""

import asyncio

from companion.serve import lasting

with lasting():
    from companion.native import run

asyncio.run(run())
