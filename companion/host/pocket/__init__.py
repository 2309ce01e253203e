"""The pocket edition: the whole app inside a browser. `start` runs there, and the other modules build its site."""
