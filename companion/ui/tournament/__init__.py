"""The screens of a tournament: organiser, entrant and wall."""
