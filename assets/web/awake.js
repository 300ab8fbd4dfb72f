// Keeps the screen on during a game.
