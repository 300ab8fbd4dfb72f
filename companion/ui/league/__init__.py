"""League’s screens."""
