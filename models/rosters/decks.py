"""Reads the fighters out of a fan deck, as unmatched.cards exports it. Only names and numbers are kept."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from models.core import Malformed, limits
from models.core.parsing import parse_json, quoted
from models.core.words import same_name_key
from models.league.setup import MOST_FIGHTERS, Recruit, Role

_COUNT_IN_NAME = re.compile(r"\(\s*(?:([1-9]\d?)\s*[x×]|[x×]\s*([1-9]\d?))\s*\)", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\s*(\d{1,9})(?:\.0+)?\s*")
_UNPRINTABLE = ("Cc", "Cs")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


def read_deck(raw: bytes) -> dict[str, Any]:
    """`{character, fighters, warnings}`. The first two fit a set-up as they are; each guess has a warning."""
    file = parse_json(raw, "The deck file")
    deck = file.get("deck_data", file) if isinstance(file, dict) else None
    if not isinstance(deck, dict) or not isinstance(deck.get("hero"), dict):
        raise Malformed("This is not a fan deck: it has no hero under “deck_data”. Export one from unmatched.cards.")
    title = _tidy(deck.get("name")) or _tidy(file.get("name"))
    reading = _Reading()
    reading.add_hero(deck["hero"], title or "Hero")
    reading.add_sidekick(deck.get("sidekick"))
    extras = deck.get("extraCharacters") or []
    if not isinstance(extras, list) or not all(isinstance(extra, dict) for extra in extras):
        raise Malformed("The deck’s “extraCharacters” is not a list of characters.")
    for number, extra in enumerate(extras[:MOST_FIGHTERS], 1):
        reading.add_extra(extra, f"Extra character {number}", deck.get("sidekick"))
    return {
        "character": title or reading.fighters[0].name,
        "fighters": [fighter.model_dump(include={"name", "role", "health", "count"}) for fighter in reading.fighters],
        "warnings": list(dict.fromkeys(reading.warnings)),
    }


@dataclass
class _Reading:
    fighters: list[Recruit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_hero(self, hero: dict[str, Any], fallback: str, role: Role = "hero") -> None:
        name, count = _name_and_count(hero)
        name = name or self._unnamed(fallback)
        health = _number(hero.get("hp"), f"The health of {quoted(name)}", least=1)
        if count > 1:
            self.warnings.append(f"{quoted(name)} has a count in its name, so it was read as {count} fighters.")
        self._add(Recruit(name=name, role=role, health=health, count=count))

    def add_sidekick(self, sidekick: object, *, may_repeat: bool = False) -> None:
        if sidekick is None:
            return
        if not isinstance(sidekick, dict):
            raise Malformed("The deck’s “sidekick” is not a character.")
        name, _ = _name_and_count(sidekick)
        count = _number(sidekick.get("quantity") or 0, "The number of sidekicks", least=0)
        if not count or (may_repeat and self._repeats(name)):
            return
        name = name or self._unnamed("Sidekick")
        health = _number(sidekick.get("hp") or 1, f"The health of {quoted(name)}", least=1)
        self._add(Recruit(name=name, role="sidekick", health=health, count=count))

    def add_extra(self, extra: dict[str, Any], fallback: str, main_sidekick: object) -> None:
        hero = extra.get("hero")
        if isinstance(hero, dict) and not self._repeats(name := _name_and_count(hero)[0]):
            # A deck may name its sidekick in the usual place and give its numbers here.
            named = _name_and_count(main_sidekick)[0] if isinstance(main_sidekick, dict) else ""
            role: Role = "sidekick" if name and same_name_key(name) == same_name_key(named) else "hero"
            self.warnings.append(f"{quoted(name or fallback)} is an extra character, read as a {role}. Check that.")
            self.add_hero(hero, fallback, role)
        self.add_sidekick(extra.get("sidekick"), may_repeat=True)

    def _repeats(self, name: str) -> bool:
        repeats = any(same_name_key(name) == same_name_key(fighter.name) for fighter in self.fighters)
        if repeats:
            self.warnings.append(f"{quoted(name)} is listed twice in the deck, and was read once.")
        return repeats

    def _unnamed(self, fallback: str) -> str:
        self.warnings.append(f"A fighter has no name, so it is called {quoted(fallback)}.")
        return fallback

    def _add(self, fighter: Recruit) -> None:
        room = MOST_FIGHTERS - sum(listed.count for listed in self.fighters)
        if fighter.count > room:
            self.warnings.append(f"A seat holds {MOST_FIGHTERS} fighters, so the rest were left out.")
        if room:
            self.fighters.append(fighter.model_copy(update={"count": min(fighter.count, room)}))


def _name_and_count(character: dict[str, Any]) -> tuple[str, int]:
    name = character.get("name")
    count = _COUNT_IN_NAME.search(name) if isinstance(name, str) else None
    if not count:
        return _tidy(name), 1
    return _tidy(count.string.replace(count[0], " ")), int(count[1] or count[2])


def _tidy(name: object) -> str:
    if isinstance(name, bool) or not isinstance(name, str | int):
        return ""
    text = unicodedata.normalize("NFC", str(name).translate(_INVISIBLE))
    printable = "".join(" " if unicodedata.category(letter) in _UNPRINTABLE else letter for letter in text)
    return " ".join(printable.split())[: limits.NAME_LENGTH].strip()


def _number(value: object, what: str, least: int) -> int:
    whole = _WHOLE_NUMBER.fullmatch(str(value))
    if not whole or not least <= int(whole[1]) <= limits.NUMBER:
        found = "missing" if value is None else quoted(value)
        raise Malformed(f"{what} is {found}, but must be a whole number from {least} to {limits.NUMBER}.")
    return int(whole[1])
