"""The rules of “Unmatched: League of Legends”: two teams, lanes of towers, dragons and Baron."""
