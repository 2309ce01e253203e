"""Secrets at an open table: dealt cards, a ring of targets, and whispers."""
