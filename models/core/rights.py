"""What a key allows. Each right includes those below it."""

from enum import IntEnum


class Right(IntEnum):
    WATCH = 1
    PLAYER = 2
    HOST = 3
    APP = 4  # no key has it: for what the app logs by itself, such as a match reporting its result

    @property
    def word(self) -> str:
        return self.name.lower()
