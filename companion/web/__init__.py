"""FastAPI: the API, the seat page and the mounted Flet app."""
