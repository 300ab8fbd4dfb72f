"""A mode's readings over a game, and who led."""

import math
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from models.core import Mode, State

_MOST_POINTS = 150
_GRID_STEPS = (1, 2, 5)


@dataclass(slots=True)
class Series:
    """One seat's line. Names can repeat and change, so the seat is its key."""

    seat: int
    name: str
    points: list[tuple[int, int]] = field(default_factory=list)
    """The step and the new value, wherever it changed."""

    def value_at(self, step: int) -> int | None:
        """None before this seat joined."""
        reached = bisect_right(self.points, step, key=lambda point: point[0])
        return self.points[reached - 1][1] if reached else None

    def outline(self, last_step: int) -> list[tuple[int, int]]:
        """The corners of its stairs. A very busy line keeps the low, high and last point of each stretch."""
        points = self.points
        if len(points) > _MOST_POINTS:
            size = math.ceil(3 * len(points) / _MOST_POINTS)
            kept = {points[0]}
            for first in range(0, len(points), size):
                stretch = points[first : first + size]
                by_value = sorted(stretch, key=lambda point: point[1])
                kept |= {by_value[0], by_value[-1], stretch[-1]}
            points = sorted(kept)
        corners = [points[0]]
        for step, value in points[1:]:
            corners += [(step, corners[-1][1]), (step, value)]
        return corners if corners[-1][0] == last_step else [*corners, (last_step, corners[-1][1])]


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    series: dict[int, Series]
    """By seat."""

    def grid(self) -> range:
        """Round values from the foot of the chart to its top."""
        values = [value for series in self.series.values() for _, value in series.points]
        low, high = min(0, *values), max(1, *values)
        gaps = (gap * 10**power for power in range(20) for gap in _GRID_STEPS)
        gap = next(gap for gap in gaps if (high - low) / gap <= 5)
        return range(low // gap * gap, high + gap, gap)


def charts_of(mode: Mode[Any], states: Sequence[State]) -> list[Chart]:
    charts: dict[str, dict[int, Series]] = {}
    for step, state in enumerate(states):
        for reading in mode.readings(state):
            lines = charts.setdefault(reading.chart, {})
            series = lines.get(reading.seat) or lines.setdefault(reading.seat, Series(reading.seat, reading.series))
            series.name = reading.series
            if not series.points or series.points[-1][1] != reading.value:
                series.points.append((step, reading.value))
    return [Chart(name, series) for name, series in charts.items()]


def lead_changes(chart: Chart, turns: Sequence[Hashable]) -> Iterator[tuple[int, Series]]:
    """The steps at which someone new took the lead alone, and still had it when that turn ended."""
    changes: dict[int, dict[int, int]] = {}
    for seat, series in chart.series.items():
        for step, value in series.points:
            changes.setdefault(step, {})[seat] = value
    values: dict[int, int] = {}
    leader = told = None
    since = 0
    for step, turn in enumerate(turns):
        if step in changes:
            values |= changes[step]
            best = max(values.values())
            ahead = [seat for seat, value in values.items() if value == best]
            now = ahead[0] if len(ahead) == 1 < len(values) else None
            if now != leader:
                leader, since = now, step
        if step == 0:
            told = leader
        elif leader is not None and leader != told and (step + 1 == len(turns) or turns[step + 1] != turn):
            told = leader
            yield since, chart.series[leader]
