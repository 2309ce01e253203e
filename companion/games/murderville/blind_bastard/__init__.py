"""Blind Bastard: a card each face down, then bets and wagers on which is higher."""

from companion.games.murderville.blind_bastard.game import BlindBastard

__all__ = ["BlindBastard"]
