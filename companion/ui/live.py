"""Regions of a screen that redraw themselves, in place, when the value they show changes.

Redrawing copies new values onto the controls already on screen, because a replaced control loses
the taps in flight to it. It reads Flet's private `_values`: one more reason that Flet is pinned.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import flet as ft

T = TypeVar("T")
C = TypeVar("C", bound=ft.BaseControl)


@dataclass(slots=True)
class Region:
    select: Callable[[], Any]
    build: Callable[[Any], ft.Control]
    shown: Any
    control: ft.Control
    inner: list["Region"] = field(default_factory=list)

    def walk(self) -> Iterator["Region"]:
        yield self
        for region in self.inner:
            yield from region.walk()


_being_built: list[list[Region]] = []


def live(select: Callable[[], T], build: Callable[[T], ft.Control]) -> ft.Control:
    """`build(select())`, drawn again whenever `select()` gives something unequal. Regions nest.

    `select` runs after every tap anywhere at the table: keep it cheap, and return an immutable value.
    """
    shown = select()
    with collecting() as inner:
        control = build(shown)
    _being_built[-1].append(Region(select, build, shown, control, inner))
    return control


def keyed(key: Hashable, control: C) -> C:
    """Under another key the control is replaced, not reused: its scroll resets and late taps on it are dropped."""
    control.data = key
    return control


def nothing() -> ft.Control:
    return ft.Container(visible=False, data="nothing")


@contextmanager
def collecting() -> Iterator[list[Region]]:
    """Gathers the regions that are built inside it."""
    _being_built.append([])
    try:
        yield _being_built[-1]
    finally:
        _being_built.pop()


class Redraw:
    """One pass over a screen's regions."""

    def __init__(self) -> None:
        self.appeared: list[ft.BaseControl] = []
        self._kept: dict[int, Any] = {}
        self._changed = False

    def run(self, regions: list[Region]) -> None:
        for region in regions:
            value = region.select()
            if value is not region.shown and value != region.shown:
                self._redraw(region, value)
            elif region.inner:
                shared = region.inner[-1].control is region.control
                self.run(region.inner)
                if shared:  # it is nothing but another region, which may have been replaced
                    region.control = region.inner[-1].control

    def _redraw(self, region: Region, value: Any) -> None:
        with collecting() as inner:
            new = region.build(value)
        old, self._changed = region.control, False
        self._kept.clear()
        region.shown, region.inner, region.control = value, inner, self._merge(old, new)
        for each in region.walk():
            each.control = self._kept.get(id(each.control), each.control)
        if region.control is not old:
            _replace_in_parent(old, new)
        elif self._changed:
            old.update()

    def _merge(self, old: Any, new: Any) -> Any:
        """What stands for `new`: `old` made equal to it, wherever that can be."""
        if isinstance(new, list) and isinstance(old, list):
            return [self._merge(old[n] if n < len(old) else None, item) for n, item in enumerate(new)]
        if not isinstance(new, ft.BaseControl) or old is new:
            return new
        if type(old) is not type(new) or old.data != new.data:
            self.appeared.append(new)
            return new
        self._kept[id(new)] = old
        self._copy(old, new)
        return old

    def _copy(self, old: Any, new: Any) -> None:
        had, has = old._values, new._values
        for name in {*had, *has, *new._structural_fields}:
            if name[0] == "_":
                continue
            before, after = getattr(old, name), getattr(new, name)
            if before and after and name in new._event_fields:
                had[name] = after  # the browser knows only that there is a handler
            elif not _same(before, after := self._merge(before, after)):
                if isinstance(after, ft.BaseControl):
                    setattr(old, name, None)  # Flet skips a control that merely looks equal
                setattr(old, name, after)
                self._changed = True


def _same(before: Any, after: Any) -> bool:
    if isinstance(before, list) and isinstance(after, list):
        return len(before) == len(after) and all(map(_same, before, after))
    return before is after or (not isinstance(after, ft.BaseControl) and bool(before == after))


def _replace_in_parent(old: ft.Control, new: ft.Control) -> None:
    parent: Any = old.parent
    for name in (*parent._values, *parent._structural_fields):
        value = getattr(parent, name)
        if value is old:
            setattr(parent, name, new)
        elif isinstance(value, list):
            value[:] = [new if item is old else item for item in value]
    parent.update()
