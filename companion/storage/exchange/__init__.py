"""Files that come in and go out: archives, rosters, packs and results."""
