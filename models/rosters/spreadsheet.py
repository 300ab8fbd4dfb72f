"""Finds the table in a CSV file, however a spreadsheet saved it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from models.core import Malformed

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 100
_LONGEST_TEXT = 2_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_END = "\x03"
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a-\u202e\x1a]")
_NOT_TEXT = "That file is not text. Save the sheet as CSV."


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]


def decode(raw: bytes) -> tuple[str, bool]:
    """The file's text, and whether its letters had to be guessed."""
    if raw.startswith(_WORKBOOKS):
        raise Malformed("That is a workbook, not a CSV file. In the spreadsheet, choose Save as, then CSV.")
    try:
        text, guessed = _decoded(raw)
    except UnicodeDecodeError:
        raise Malformed("That file is cut off, or is not text. Save the sheet as CSV again.") from None
    # Spreadsheets can save a million empty rows.
    text = text.rstrip(f"{_SEPARATORS} \r\n\0")
    if len(text) > _LONGEST_TEXT:
        raise Malformed("That file is far longer than a sign-up sheet.")
    if re.search("[\x00-\x08]", text):
        raise Malformed(_NOT_TEXT)
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)), guessed


def find_table(text: str, is_header: Callable[[Sequence[str]], bool]) -> Iterator[Row]:
    """The header, then each row under it that is not empty. Nothing, if no row is a header."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        try:
            header = next((row for row in islice(rows, _HEADER_WITHIN) if is_header(row.cells)), None)
        except Malformed:
            continue  # the quotes may pair up with another separator
        if header:
            yield header
            yield from rows
            return


def _decoded(raw: bytes) -> tuple[str, bool]:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding), False
    even, odd = raw[:400:2].count(0), raw[1:400:2].count(0)
    if max(even, odd) > len(raw[:400]) // 4:
        return raw.decode("utf-16-be" if even > odd else "utf-16-le"), False
    try:
        return raw.decode("utf-8"), False
    except UnicodeDecodeError:
        if raw.startswith(codecs.BOM_UTF8):
            raise
    try:
        text = raw.decode("cp1252")
    except UnicodeDecodeError:
        return _guessed(raw), True
    # Western names never run four accented letters together, but Cyrillic or Greek read as Windows-1252 does.
    if re.search("[À-ÿ]{4}", text):
        return _guessed(raw), True
    # A sign or a closing quote in the middle of a word is some other code page's letter.
    return text, bool(re.search(r"\w[†‡ˆ‰‹›„‚ƒ˜™¡-³µ¶¸-¿]|[a-z]‘(?!s\b)", text))


def _guessed(raw: bytes) -> str:
    from charset_normalizer import from_bytes  # seldom needed, and slow to import in a browser

    guess = from_bytes(raw[:_LONGEST_TEXT]).best()
    if guess is None:
        raise Malformed(_NOT_TEXT)
    return raw.decode(guess.encoding)


def _rows(text: str, separator: str) -> Iterator[Row]:
    # A quote that is never closed swallows the rest of the file, and with it this last line.
    lines = csv.reader(io.StringIO(f"{text}\n{_END}", newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(lines, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Malformed(f"Row {number} opens a quotation mark and never closes it.")
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(number, stripped)
    except csv.Error:
        raise Malformed(f"Row {number + 1} has a cell that is far too long.") from None
