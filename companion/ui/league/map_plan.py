"""Where things lie on the lane map, as fractions of its width and height."""

from dataclasses import dataclass

from models.league.state import Lair, Side
from models.league.structures import Lane, Structure, lane_of

Point = tuple[float, float]

_STEP = 0.24


@dataclass(frozen=True, slots=True)
class MapPlan:
    flat: bool
    """Too low for the diamond of the real board, so the lanes run side by side."""

    def place(self, side: Side, structure: Structure) -> Point:
        if structure == "nexus":
            return self._nexus(side)
        lane, steps = lane_of(structure), 4 - int(structure[-1])
        along = steps / 7 if side == "blue" else 1 - steps / 7
        if self.flat:
            return along, {"top": 0, "mid": 0.5, "bottom": 1}[lane]
        if lane == "mid":
            return along, 1 - along
        reach = steps * _STEP
        if side == "blue":
            return (0, 1 - reach) if lane == "top" else (reach, 1)
        return (1 - reach, 0) if lane == "top" else (1, reach)

    def route(self, lane: Lane) -> list[Point]:
        """From Blue's Nexus, by way of the lane's corners, to Red's."""
        corners: list[Point] = []
        if lane != "mid":
            edge = 0 if lane == "top" else 1
            corners = [(0, edge), (1, edge)] if self.flat else [(edge, edge)]
        return [self._nexus("blue"), *corners, self._nexus("red")]

    def river(self) -> list[Point]:
        """The ends of one curve, with its two handles between them."""
        if self.flat:
            return [(0.48, -0.4), (0.53, 0.3), (0.47, 0.7), (0.52, 1.4)]
        return [(-0.15, -0.12), (0.55, 0.3), (0.45, 0.7), (1.15, 1.12)]

    def lair(self, lair: Lair) -> Point:
        if self.flat:
            return 0.5, 0.22 if lair == "baron" else 0.78
        return (0.27, 0.24) if lair == "baron" else (0.73, 0.76)

    def _nexus(self, side: Side) -> Point:
        if self.flat:
            return 0 if side == "blue" else 1, 0.5
        return (0, 1) if side == "blue" else (1, 0)
