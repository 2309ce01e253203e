"""A hand at any other game: counters, a turn marker, chance and a sealed box."""
