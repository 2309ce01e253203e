"""Live play: who may move, save then publish, undo, seats and presence."""
