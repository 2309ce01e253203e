"""The rules of Killers, as plain functions over the state."""
