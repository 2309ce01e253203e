"""The Flet app: screens, widgets, boards and the theme."""
