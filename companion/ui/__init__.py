"""The screens. They hold tables and know no server, so they also run inside a phone."""
