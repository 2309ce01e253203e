"""Serves the Flet app. No other code touches the internals of Flet or uvicorn."""
