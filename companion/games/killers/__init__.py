"""Killers: an arena game whose killers and event cards come from packs."""
