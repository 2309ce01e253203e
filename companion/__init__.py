"""Companion: a game-master's app. Its commands, routes, moves and view keys are public; its modules are private."""
