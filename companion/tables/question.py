"""A question put to every player, when an action cannot go on without something only the table can see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    action: Mapping[str, Any]
    note: str = ""
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """It is not stored: until it is answered, nothing has happened."""

    title: str
    detail: str
    answers: tuple[Answer, ...]
