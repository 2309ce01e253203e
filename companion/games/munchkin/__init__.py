"""Munchkin and Munchkin Cthulhu. The cards stay on the table, and none of their text is here."""
