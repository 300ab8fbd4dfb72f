"""Highlander: two to four Warhammer Underworlds leaders, last one standing."""
