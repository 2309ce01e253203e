"""What a game is: state, moves, prompts, chance and views. Nothing here names a game."""
