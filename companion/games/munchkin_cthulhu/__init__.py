"""Munchkin Cthulhu: Munchkin with other classes, the cult and the goths. It states only how it differs."""
