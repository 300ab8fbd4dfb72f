"""Names and numbers that ship with the app, and readers for the files that people bring."""
