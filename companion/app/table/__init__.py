"""The parts of a table in play, which the referee's screen and each game's board are built from."""
