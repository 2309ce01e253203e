"""Games in play: their steps, seats and seeds."""
