"""Pairings and standings to take away: as CSV, and as a page to print."""

from dataclasses import dataclass
from html import escape

from models.core.sheets import csv_bytes
from models.tournament.narration import result_in_words, upgrades_in_words
from models.tournament.outcome import WIN
from models.tournament.places import places
from models.tournament.standings import carried, standings
from models.tournament.state import TournamentState

Row = list[object]

_STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; margin: 1.5em; color: #000; background: #fff }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 13pt; margin: .3em 0 .6em }
h1, td { overflow-wrap: anywhere }
section + section { break-before: page; margin-top: 2em }
table { border-collapse: collapse; width: 100% } tr { break-inside: avoid }
th, td { border-bottom: 1px solid #999; padding: .4em .5em; text-align: left; vertical-align: top }
th { border-bottom: 2px solid #000 } td.number { white-space: nowrap }
"""


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    header: Row
    rows: list[Row]

    def csv(self) -> bytes:
        return csv_bytes([self.header, *self.rows])


def standings_paper(state: TournamentState) -> Paper:
    table = {row.player: row for row in standings(state)}
    rows: list[Row] = []
    for place in places(state):
        row, entrant = table[place.player], state.entrants[place.player]
        finalist = state.final and place.player in state.final.players
        status = "Dropped" if entrant.dropped else "Finalist" if finalist else ""
        measures = [row.points, row.glory, round(float(row.sos), 3), *row.record]
        rows.append([place.rank, entrant.name, entrant.registered.leader, *measures, status])
    header: Row = [
        "Rank",
        "Name",
        "Leader",
        "Points",
        "Glory",
        "Strength of schedule",
        "Won",
        "Drawn",
        "Lost",
        "Status",
    ]
    return Paper("Final places" if state.result else "Standings", header, rows)


def pairings_paper(state: TournamentState) -> Paper:
    """Every round and the final, one entrant a row."""
    rows: list[Row] = []
    for number, paired in enumerate(state.paired, 1):
        for match, pairing in enumerate(paired.pairings):
            names, outcome = state.names(pairing.players), pairing.outcome
            for side, player in enumerate(pairing.players):
                start = upgrades_in_words(carried(state, player, number))
                if pairing.bye:
                    rows.append([number, None, names[0], None, start, "Bye", WIN, state.bye_glory])
                    continue
                score = [result_in_words(names, outcome), outcome.points[side], outcome.glory[side]] if outcome else []
                rows.append([number, match + 1, names[side], names[1 - side], start, *(score or [None] * 3)])
    if final := state.final:
        for player in final.players:
            others = ", ".join(state.names(tuple(other for other in final.players if other != player)))
            place = f"Place {final.places.index(player) + 1}" if final.places else None
            start = upgrades_in_words(carried(state, player))
            rows.append(["Final", 1, state.entrants[player].name, others, start, place, None, None])
    return Paper("Pairings", ["Round", "Table", "Name", "Opponent", "Starts with", "Result", "Points", "Glory"], rows)


def page_to_print(state: TournamentState) -> bytes:
    """This round's pairings by name, to find one's table on a wall, and then the standings."""
    papers = [standings_paper(state)]
    if state.paired:
        everything, label = pairings_paper(state), "Final" if state.final else state.round
        rows = sorted((row[1:6] for row in everything.rows if row[0] == label), key=lambda row: str(row[1]).casefold())
        papers.insert(0, Paper("The final" if state.final else f"Round {label} pairings", everything.header[1:6], rows))
    name = escape(state.name)
    sections = "".join(f"<section><h1>{name}</h1>{_table(paper)}</section>" for paper in papers)
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{name}</title>'
    return f'<!doctype html><html lang="en">{head}<style>{_STYLE}</style><body>{sections}</body></html>'.encode()


def _table(paper: Paper) -> str:
    header = "".join(f"<th>{cell}</th>" for cell in paper.header)
    rows = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in paper.rows)
    return f"<h2>{paper.title}</h2><table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f'<td class="number">{value}</td>'
    return f"<td>{escape(str(value or ''))}</td>"
