"""Serves the Flet app. No other code touches the internals of Flet or uvicorn.

This file imports nothing, because a phone build uses `uvicorn_server` and has no flet_web.
"""
