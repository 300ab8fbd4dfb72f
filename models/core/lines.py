"""The log in words. Nothing here is stored: sentences are derived from events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from models.core.entry import Entry
from models.core.events import DialEvent, Ended, Event, Noted, Redone, Reopened, TakenOver, Undone
from models.core.game import Game
from models.core.story import Line
from models.core.words import counted

QUICK_TAPS = timedelta(seconds=3)
LONGEST_RUN = 30  # more notches than any dial has; it bounds the work after each tap


@dataclass(frozen=True, slots=True)
class Run:
    """Entries that read as one line: quick taps on one dial, or else a single entry."""

    seqs: tuple[int, ...]
    events: tuple[Event, ...]


def line_of_entry(game: Game[Any], seq: int) -> Line:
    return line_of(game, Run((seq,), game.entry(seq).events))


def line_of(game: Game[Any], run: Run) -> Line:
    before, after = game.states[run.seqs[0] - 1], game.states[run.seqs[-1]]
    match run.events:
        case (Noted(text=text),):
            return Line(text, kind="note")
        case (Undone(entries=entries),):
            return _rewind_line(game, "Undid", entries[::-1])
        case (Redone(entries=entries),):
            return _rewind_line(game, "Redid", entries)
        case (TakenOver(left_behind=count),):
            return Line("Taken over from another phone", f"The log of {counted(count, 'action')} stayed there.")
        case (Reopened(), *events):
            return game.mode.narrate(before, events, after)
        case (Ended(result=result),) if game.entry(run.seqs[0]).action["type"] == "end_game":
            verdict = game.mode.verdict(after, result)
            return Line("The host ended the game", verdict, "result", result.winners, key_moment=True)
    return game.mode.narrate(before, run.events, after)


def runs(game: Game[Any], seqs: Iterable[int]) -> Iterator[Run]:
    """Group entries, given oldest first or newest first, into lines. Each run is oldest first."""
    run: Run | None = None
    for seq in seqs:
        single = Run((seq,), game.entry(seq).events)
        joined = run and (_join(game, run, single) if seq > run.seqs[0] else _join(game, single, run))
        if run and not joined:
            yield run
        run = joined or single
    if run:
        yield run


def run_to_undo(game: Game[Any]) -> Run | None:
    return next(runs(game, reversed(game.standing)), None)


def run_to_redo(game: Game[Any]) -> Run | None:
    return next(runs(game, reversed(game.undone)), None)


def _join(game: Game[Any], earlier: Run, later: Run) -> Run | None:
    match earlier.events, later.events:
        case (DialEvent() as first,), (second,) if len(earlier.seqs) + len(later.seqs) <= LONGEST_RUN:
            quick = _one_gesture(game.entry(earlier.seqs[-1]), game.entry(later.seqs[0]))
            if quick and (event := first.joined(second)):
                return Run(earlier.seqs + later.seqs, (event,))
    return None


def _one_gesture(first: Entry, second: Entry) -> bool:
    return second.seq == first.seq + 1 and second.by == first.by and second.at - first.at <= QUICK_TAPS


def _rewind_line(game: Game[Any], verb: str, seqs: Sequence[int]) -> Line:
    first = next(runs(game, seqs))
    line = line_of(game, first)
    others = len(seqs) - len(first.seqs)
    more = f" and {counted(others, 'later action')}" if others else ""
    return Line(f"{verb} “{line.text}”{more}", kind="undo", seats=line.seats)
