"""The host: HTTP API, the screens served to phones, and the network address."""
