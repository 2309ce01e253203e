"""Murderville: a duelling card game in six styles.

What they share is in state, rules, moves, events, prompts and view. Each style says only how it differs.
"""
