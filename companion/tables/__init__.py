"""Live games: who may do what at them, the one writer of each, and who is told."""
