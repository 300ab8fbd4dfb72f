"""Tabletop Companion: the host, the screens and the live tables."""
