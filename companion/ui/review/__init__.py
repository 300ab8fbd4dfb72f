"""Looking back: History, records, the log and the review of one game."""
