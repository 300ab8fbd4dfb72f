"""A Highlander tournament: Swiss rounds of Blitz, and an optional four-player final."""
