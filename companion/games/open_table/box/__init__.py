"""The sealed box: everyone hands in an answer unseen, and they all open at once."""
