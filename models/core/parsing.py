"""Turns untrusted input into records, or into a sentence that names the mistake."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from models.core.refusals import Malformed

T = TypeVar("T")
R = TypeVar("R", bound=BaseModel)
Path = tuple[int | str, ...]

_DEEPEST = 8  # no record nests further, and input may

_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field here",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_unicode": "is not valid text",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length} characters",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "must list at least {min_length}",
    "too_long": "can list at most {max_length}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}


def parse(record: type[R], raw: object) -> R:
    try:
        return record.model_validate(raw)
    except ValidationError as error:
        faults = error.errors()
    # Many clients write null for an optional field that they have no value for.
    nulls = {fault["loc"] for fault in faults if fault["input"] is None and fault["type"] != "extra_forbidden"}
    try:
        return record.model_validate(_without(raw, nulls, ()) if nulls else raw)
    except ValidationError as error:
        raise Malformed(_sentence(error.errors()[0])) from None


def _without(raw: object, paths: set[Path], at: Path) -> object:
    if len(at) < _DEEPEST and isinstance(raw, dict):
        return {key: _without(value, paths, (*at, key)) for key, value in raw.items() if (*at, key) not in paths}
    if len(at) < _DEEPEST and isinstance(raw, list):
        return [_without(item, paths, (*at, number)) for number, item in enumerate(raw)]
    return raw


def parse_json(raw: bytes, what: str) -> Any:
    """Read JSON however an editor saved it: UTF-8, -16 or -32, with or without a byte-order mark."""
    if not raw.strip():
        raise Malformed(f"{what} is empty.")
    try:
        return json.loads(raw)
    except json.JSONDecodeError as error:
        opens_as_json = error.doc.lstrip()[:1] in ("{", "[")
        if (opens_as_json and not error.doc.rstrip().endswith(("}", "]"))) or error.pos >= len(error.doc.rstrip()):
            raise Malformed(f"{what} is cut off before its end.") from None
        raise Malformed(f"{what} is not valid JSON (line {error.lineno}, column {error.colno}).") from None
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):  # in the middle of a character
            raise Malformed(f"{what} is cut off before its end.") from None
        raise Malformed(f"{what} is not JSON text in UTF-8 or UTF-16.") from None
    except (ValueError, RecursionError):
        raise Malformed(f"{what} holds a number too long or lists nested too deep.") from None


def pick(items: Sequence[T], index: int, what: str) -> T:
    """The seat, fighter or match that an action names."""
    if not 0 <= index < len(items):
        raise Malformed(f"There is no {what} {index}.")
    return items[index]


def quoted(text: object) -> str:
    """Someone's input, made short and printable for a message."""
    shown = "".join(character if character.isprintable() else "?" for character in str(text)[:100])
    return f"“{shown}”"


def _sentence(error: ErrorDetails) -> str:
    template = _COMPLAINTS.get(error["type"])
    complaint = template.format(**error.get("ctx", {})) if template else f"is not right: {error['msg'].lower()}"
    if error["type"] == "value_error" and complaint[:1].isupper():
        return complaint  # a validator's own whole sentence
    path = ".".join(str(part) for part in error["loc"] if "[" not in str(part))
    return f"{quoted(path) if path else 'This'} {complaint}."
