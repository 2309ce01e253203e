"""What is kept: the journal and the roster in SQLite, and the files that go in and out."""
