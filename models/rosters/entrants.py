"""Reads an organiser's sign-up sheet: all of it, or none and the rows to mend."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from models.core import Malformed, limits
from models.core.parsing import parse, quoted
from models.core.words import counted, same_name_key, search_key
from models.highlander.setup import Contender, Upgrade, starting_upgrades_fault
from models.rosters.spreadsheet import Row, decode, find_table
from models.rosters.underworlds import Leader, leaders, upgrades
from models.tournament.setup import MOST_ENTRANTS

_FAULTS_SHOWN = 5
_HEADINGS = {
    "name": ("name", "playername", "player", "entrant", "entrantname", "fullname", "yourname", "names", "players"),
    "leader": ("leader", "leadername", "yourleader", "leaders"),
    "warband": ("warband", "warbandname", "yourwarband", "warbands", "leaderorwarband", "leaderwarband"),
    "health": ("health", "hp", "wounds"),
    "bounty": ("bounty",),
}
_UPGRADES_HEADING = re.compile(r"(starting)?upgrades?\d*")
_BETWEEN_UPGRADES = re.compile(r"[,;+/|&\n]|\band\b", re.IGNORECASE)
_OWN_UPGRADE = re.compile(r"(.+)\((\d{1,3})(?: glory)?\)", re.IGNORECASE)
_NOTHING = ("", "none", "na", "no", "nil", "null")


def read_entrants(raw: bytes, rosters: Path) -> dict[str, Any]:
    text, guessed = decode(raw)
    if not text.strip():
        raise Malformed("The sheet is empty.")
    rows = find_table(text, _is_header)
    header = next(rows, None)
    if header is None:
        raise Malformed(
            "The sheet needs a header row with a “Name” or “Player” column, and a “Leader” or “Warband” one."
        )
    sheet = _Sheet(header.cells, rosters)
    if guessed:
        sheet.warnings.append("The file’s encoding had to be guessed. Check the names, or save it as CSV UTF-8.")
    players = sheet.read(rows)
    return {
        "players": [player.model_dump(mode="json", exclude_none=True) for player in players],
        "warnings": sheet.warnings,
    }


def _heading(cell: str) -> str:
    return search_key(cell.partition("(")[0])


def _columns(header: Sequence[str]) -> dict[str, int]:
    headings = [_heading(cell) for cell in header]
    return {
        column: headings.index(known[0])
        for column, names in _HEADINGS.items()
        if (known := [name for name in names if name in headings])
    }


def _is_header(cells: Sequence[str]) -> bool:
    columns = _columns(cells)
    return "name" in columns and ("leader" in columns or "warband" in columns)


@dataclass
class _Sheet:
    header: list[str]
    rosters: Path
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        headings = [_heading(cell) for cell in self.header]
        self.columns = _columns(self.header)
        self.upgrade_columns = [n for n, heading in enumerate(headings) if _UPGRADES_HEADING.fullmatch(heading)]
        for column in self.columns.values():
            if headings.count(headings[column]) > 1:
                raise Malformed(f"The sheet has two columns called {quoted(self.header[column])}. Rename one.")

    def read(self, rows: Iterable[Row]) -> list[Contender]:
        players: list[Contender] = []
        faults: list[str] = []
        first_rows: dict[str, int] = {}
        used = [*self.columns.values(), *self.upgrade_columns]
        for row in rows:
            if not any(_at(row, column) for column in used) or row.cells == self.header:
                continue
            if len(players) + len(faults) == MOST_ENTRANTS:
                faults.append(f"Row {row.number}: a tournament takes at most {MOST_ENTRANTS} entrants.")
                break
            try:
                name = self._cell(row, "name")
                if name and (first := first_rows.setdefault(same_name_key(name), row.number)) != row.number:
                    raise Malformed(f"{quoted(name)} is already in row {first}. Add a surname or an initial.")
                players.append(self._entrant(row, name))
            except Malformed as fault:
                faults.append(f"Row {row.number}: {fault.message}")
        if more := faults[_FAULTS_SHOWN:]:
            faults[_FAULTS_SHOWN:] = [f"And {counted(len(more), 'more row')}."]
        if faults or not players:
            raise Malformed(" ".join(faults) or "The sheet has a header, but no entrants under it.")
        return players

    def _cell(self, row: Row, column: str) -> str:
        return " ".join(_at(row, self.columns[column]).split()) if column in self.columns else ""

    def _entrant(self, row: Row, name: str) -> Contender:
        if not name:
            raise Malformed("the name is missing.")
        listed = [_at(row, column) for column in self.upgrade_columns]
        if spilt := [cell for cell in row.cells[len(self.header) :] if cell]:
            # Typed by hand, a list of upgrades at the end of a row often lacks its quotation marks.
            if len(self.header) - 1 in self.upgrade_columns and all(map(self._known_upgrade, spilt)):
                listed += spilt
            else:
                self._warn(row, f"{quoted(spilt[0])} is under no heading, and was left out.")
        player = parse(Contender, {"name": name, **self._leader(row, name), "upgrades": self._upgrades(listed)})
        if fault := starting_upgrades_fault(player.bounty, player.upgrades):
            names = ", ".join(upgrade.name for upgrade in player.upgrades)
            raise Malformed(f"{name} cannot start with {quoted(names)}. {fault}")
        return player

    def _leader(self, row: Row, name: str) -> dict[str, Any]:
        given = [cell[: limits.NOTE_LENGTH] for cell in (self._cell(row, "leader"), self._cell(row, "warband")) if cell]
        if not given:
            raise Malformed(f"{quoted(name)} has no leader.")
        health, bounty = self._number(row, "health", 1), self._number(row, "bounty", 0)
        roster = _leaders_by_key(self.rosters)
        named = [roster[key] for cell in given if (key := _leader_key(cell)) in roster]
        if _leader_key(given[0]) not in roster and health is not None and bounty is not None:
            return {"leader": given[0], "health": health, "bounty": bounty}
        leader = named[0] if named else self._partly_named(given[0])
        if roster.get(_leader_key(given[0])) != leader:
            self._warn(row, f"{quoted(given[0])} was read as {leader.name}.")
        if named and named[-1] != leader:
            self._warn(row, f"{leader.name} does not lead {named[-1].warband}. The leader was kept.")
        if leader.disputed and None in (health, bounty):
            self._warn(row, f"sources differ on {leader.name}’s Health and Bounty. Check them against the card.")
        return {
            "leader": leader.name,
            "health": leader.health if health is None else health,
            "bounty": leader.bounty if bounty is None else bounty,
        }

    def _partly_named(self, text: str) -> Leader:
        """The one leader whose name and warband hold every word given, such as "Mollog"."""
        words = _words(text) - {"the", "of"}
        found = [leader for leader in leaders(self.rosters) if words <= _words(f"{leader.name} {leader.warband}")]
        if len(found) == 1:
            return found[0]
        hint = _hint(_leader_key(text), {key: leader.name for key, leader in _leaders_by_key(self.rosters).items()})
        raise Malformed(
            f"{quoted(text)} is not a leader or warband in the roster.{hint} Correct it, or give its Health and Bounty."
        )

    def _number(self, row: Row, column: str, least: int) -> int | None:
        text = self._cell(row, column)
        if search_key(text) in _NOTHING:
            return None
        whole = re.fullmatch(r"['+]?(\d{1,3})(?:[.,]0{0,2})?", text)
        if not whole or int(whole[1]) < least:
            raise Malformed(
                f"{column.title()} must be a whole number from {least} to {limits.NUMBER}, not {quoted(text)}."
            )
        return int(whole[1])

    def _upgrades(self, cells: Sequence[str]) -> list[Upgrade]:
        lists = [cell[: limits.NOTE_LENGTH] for cell in cells if search_key(cell) not in _NOTHING]
        return [
            self._upgrade(" ".join(part.split()))
            for cell in lists
            for part in _BETWEEN_UPGRADES.split(cell)
            if part.strip()
        ]

    def _known_upgrade(self, text: str) -> Upgrade | None:
        return _upgrades_by_key(self.rosters).get(search_key(text))

    def _upgrade(self, text: str) -> Upgrade:
        if known := self._known_upgrade(text):
            return known
        if own := _OWN_UPGRADE.fullmatch(text):
            known = self._known_upgrade(own[1])
            name, health = (known.name, known.health) if known else (own[1], 0)
            return parse(Upgrade, {"name": name, "glory": int(own[2]), "health": health})
        hint = _hint(search_key(text), {key: card.name for key, card in _upgrades_by_key(self.rosters).items()})
        raise Malformed(
            f"{quoted(text)} is not an upgrade in the roster.{hint} Correct it, or add its Glory in brackets."
        )

    def _warn(self, row: Row, warning: str) -> None:
        self.warnings.append(f"Row {row.number}: {warning}")


def _at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _leader_key(text: str) -> str:
    return search_key(text.casefold().removeprefix("the "))


def _words(text: str) -> set[str]:
    return {search_key(word) for word in text.split()} - {""}


def _hint(key: str, names: dict[str, str]) -> str:
    return "".join(f" Is it {names[close]}?" for close in get_close_matches(key, names, n=1, cutoff=0.8))


@cache
def _leaders_by_key(rosters: Path) -> dict[str, Leader]:
    return {
        _leader_key(text): leader
        for leader in leaders(rosters)
        for text in (leader.name, leader.warband, f"{leader.name} {leader.warband}", f"{leader.warband} {leader.name}")
    }


@cache
def _upgrades_by_key(rosters: Path) -> dict[str, Upgrade]:
    return {search_key(upgrade.name): upgrade for upgrade in upgrades(rosters)}
