"""Rules, rosters and storage. Nothing here knows a screen or a network."""
