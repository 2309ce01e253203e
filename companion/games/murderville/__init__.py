"""Murderville: a duelling card game in six styles."""
