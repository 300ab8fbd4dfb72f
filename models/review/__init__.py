"""What can be read from a log afterwards. Pure, and it knows no mode by name."""
