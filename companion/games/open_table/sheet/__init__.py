"""The score sheet, and the endings that rank the players."""
