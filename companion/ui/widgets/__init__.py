"""Small controls that take values and callbacks."""
