"""Werewolf, also played as Mafia, with the app as its moderator."""
