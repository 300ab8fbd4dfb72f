"""Games on disk: the SQLite database and the game file."""
