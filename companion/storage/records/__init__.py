"""What is read across games: the roster, history and statistics."""
