"""The Swiss table and carried upgrades, worked out from the results alone so that a correction leaves nothing stale."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import lcm

from models.highlander.setup import Upgrade
from models.tournament.outcome import DRAW, LOSS, WIN, Outcome
from models.tournament.state import Round, TournamentState

_CACHED_TABLES = 32


@dataclass(slots=True)
class Scorecard:
    """One entrant's event so far. Shared through a cache, so only this module writes to it."""

    glory: int = 0
    results: list[int] = field(default_factory=list)
    """The points of each round played."""
    opponents: list[int] = field(default_factory=list)
    kept: tuple[Upgrade, ...] | None = None
    """None: the registered starting upgrades."""

    @property
    def points(self) -> int:
        return sum(self.results)

    @property
    def record(self) -> tuple[int, int, int]:
        return self.results.count(WIN), self.results.count(DRAW), self.results.count(LOSS)


@dataclass(frozen=True, slots=True)
class Standing:
    player: int
    rank: int
    points: int
    glory: int
    sos: Fraction
    record: tuple[int, int, int]
    """Wins, draws and losses."""


def scorecards(state: TournamentState) -> tuple[Scorecard, ...]:
    return _scorecards(len(state.entrants), state.paired, state.bye_glory)


def standings(state: TournamentState) -> tuple[Standing, ...]:
    """Best first, and level entrants in the order of entry."""
    return _standings(len(state.entrants), state.paired, state.bye_glory)


def carried(state: TournamentState, player: int, into_round: int | None = None) -> tuple[Upgrade, ...]:
    """What an entrant starts a round with: by default, their next match."""
    before = state.paired if into_round is None else state.paired[: into_round - 1]
    kept = _scorecards(len(state.entrants), before, state.bye_glory)[player].kept
    return state.entrants[player].registered.upgrades if kept is None else kept


def why_above(upper: Standing, lower: Standing) -> str:
    """The first of the three measures that parts two entrants."""
    if upper.points != lower.points:
        return f"More points: {upper.points} to {lower.points}"
    if upper.glory != lower.glory:
        return f"Level on points, more Glory: {upper.glory} to {lower.glory}"
    if upper.sos == lower.sos:
        return "Level on points, Glory and strength of schedule"
    digits = next((n for n in range(2, 12) if decimal(upper.sos, n) != decimal(lower.sos, n)), 12)
    return f"Level on points and Glory, stronger schedule: {decimal(upper.sos, digits)} to {decimal(lower.sos, digits)}"


def decimal(sos: Fraction, digits: int = 2) -> str:
    return f"{float(sos):.{digits}f}"


@lru_cache(_CACHED_TABLES)
def _scorecards(entrants: int, rounds: tuple[Round, ...], bye_glory: int) -> tuple[Scorecard, ...]:
    cards = tuple(Scorecard() for _ in range(entrants))
    for paired in rounds:
        for pairing in paired.pairings:
            if pairing.outcome:
                first, second = pairing.players
                _score(cards[first], pairing.outcome, 0, second)
                _score(cards[second], pairing.outcome, 1, first)
            elif pairing.bye:
                cards[pairing.players[0]].results.append(WIN)
                cards[pairing.players[0]].glory += bye_glory
    return cards


def _score(card: Scorecard, outcome: Outcome, side: int, opponent: int) -> None:
    card.results.append(outcome.points[side])
    card.glory += outcome.glory[side]
    if outcome.forfeited:
        return
    card.opponents.append(opponent)
    if not outcome.survived[side]:
        card.kept = None
    elif outcome.upgrades:
        card.kept = outcome.upgrades[side]


@lru_cache(_CACHED_TABLES)
def _standings(entrants: int, rounds: tuple[Round, ...], bye_glory: int) -> tuple[Standing, ...]:
    cards = _scorecards(entrants, rounds, bye_glory)
    # Every divisor is a number of rounds, so in this unit the fractions are whole: exact, and quick to sort.
    unit = lcm(*range(1, len(rounds) + 1))
    per_round = [card.points * unit // max(1, len(card.results)) for card in cards]
    measures = [
        (
            card.points,
            card.glory,
            sum(per_round[other] for other in card.opponents) * unit // (len(card.opponents) or 1),
        )
        for card in cards
    ]
    table: list[Standing] = []
    for player in sorted(range(entrants), key=measures.__getitem__, reverse=True):
        points, glory, sos = measures[player]
        rank = table[-1].rank if table and measures[table[-1].player] == measures[player] else len(table) + 1
        table.append(Standing(player, rank, points, glory, Fraction(sos, unit * unit), cards[player].record))
    return tuple(table)
