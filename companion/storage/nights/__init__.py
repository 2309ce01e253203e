"""Game nights: who is here, which games belong to each, and who won it."""
