"""The three ways to start: the `companion` command, an app from `flet build`, and the pocket edition."""
