"""The storm behind the Quickening."""

import math
import random

import flet as ft
import flet.canvas as cv

from companion.ui.theme import ICE, ON_ACCENT, tint
from companion.ui.widgets.text import CENTRE

_BOLTS = 7


def storm(width: float, height: float) -> ft.Control:
    chance = random.Random(4)  # the same on every redraw
    radius = min(46, height * 0.36)
    x, y = width / 2, height - radius - 6
    trunks: list[cv.Path.PathElement] = []
    twigs: list[cv.Path.PathElement] = []
    for bolt in range(_BOLTS):
        angle = math.pi * (1.07 + 0.86 * bolt / (_BOLTS - 1))
        points = _jagged(chance, x, y, angle, max(width / 2, height) * 1.2)
        trunks += _line(points)
        twigs += _line(_jagged(chance, *points[4], angle + chance.choice((-0.6, 0.6)), width / 5))
    shapes: list[cv.Shape] = [
        cv.Path(elements, ft.Paint(color=tint(ICE, strength), stroke_width=thickness, style=ft.PaintingStyle.STROKE))
        for elements, strength, thickness in ((trunks, 0.14, 7), (trunks, 0.95, 1.8), (twigs, 0.55, 1.2))
    ]
    orb = ft.Container(
        ft.Icon(ft.Icons.BOLT, size=radius * 1.35, color=ON_ACCENT),
        left=x - radius,
        top=y - radius,
        width=radius * 2,
        height=radius * 2,
        border_radius=radius,
        bgcolor=ICE,
        alignment=CENTRE,
        shadow=ft.BoxShadow(blur_radius=50, spread_radius=10, color=tint(ICE, 0.35)),
    )
    sky = ft.Container(
        cv.Canvas(shapes), width=width, height=height, clip_behavior=ft.ClipBehavior.HARD_EDGE, bgcolor="transparent"
    )
    return ft.Stack([sky, orb], width=width, height=height, clip_behavior=ft.ClipBehavior.NONE)


def _jagged(chance: random.Random, x: float, y: float, angle: float, length: float) -> list[tuple[float, float]]:
    points, lowest = [(x, y)], y  # a bolt that sank would be cut off by the words below
    for _ in range(12):
        turned = angle + chance.uniform(-0.8, 0.8)
        x, y = x + math.cos(turned) * length / 12, min(lowest, y + math.sin(turned) * length / 12)
        points.append((round(x, 1), round(y, 1)))
    return points


def _line(points: list[tuple[float, float]]) -> list[cv.Path.PathElement]:
    return [cv.Path.MoveTo(*points[0]), *(cv.Path.LineTo(*point) for point in points[1:])]
