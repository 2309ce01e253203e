"""Suburban Assassin: secret orders on a Game of Life board."""
