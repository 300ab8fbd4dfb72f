"""One browser: its screen, sheet and notices, and the one way that its taps are handled."""

import asyncio
import inspect
import logging
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.ui.live import Region, collecting, redraw
from companion.ui.memory import Memory
from companion.ui.venue import Venue
from companion.ui.wire import Wire
from models.core import Refusal

log = logging.getLogger(__name__)

SETTLE_SECONDS = 0.6
_SORRY = "Something went wrong in the app. Your game is saved; reload if the screen looks wrong."

Handler = Callable[[], Any]
"""Plain or async. A Refusal that it raises is shown, and the screen is refreshed after it."""


@dataclass(frozen=True, eq=False, slots=True)
class Layer:
    """A screen or a sheet. Each one is new, so it never inherits another's controls."""

    build: Callable[[], ft.Control]
    on_close: Callable[[], object] = lambda: None
    bottom: int = 0
    """For a screen: how much of its foot stays in reach under a sheet."""


@dataclass(frozen=True, eq=False, slots=True)
class Notice:
    text: str
    colour: str | None = None


class Phone:
    def __init__(self, page: ft.Page, venue: Venue) -> None:
        self.page, self.venue = page, venue
        self.memory = Memory()
        self.screen: Layer | None = None
        self.sheets: list[Layer] = []
        self.toast: Notice | None = None
        self.announcement: Notice | None = None
        self.closed = False
        self.reopen: Handler = lambda: None
        """Shows the present route afresh. The router sets it."""
        self.file_picker = ft.FilePicker()
        self._haptics = ft.HapticFeedback()
        self._wire = Wire(page)
        self._regions: list[Region] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unsettled: list[tuple[float, list[ft.BaseControl]]] = []
        self._taps_free: asyncio.Event | None = None
        page.data = self

    @property
    def width(self) -> float:
        return self.page.width or 390

    @property
    def height(self) -> float:
        return self.page.height or 664

    @property
    def wide(self) -> bool:
        """A tablet or more."""
        return self.width >= 720 and self.height >= 560

    @property
    def sideways(self) -> bool:
        """A phone on its side."""
        return self.width >= 620 and self.height < 500

    @property
    def owner_key(self) -> str | None:
        return self.venue.lobby.owner_key if self.venue.alone else self.memory.get("owner", "") or None

    # Drawing

    def mount(self, build: Callable[[], ft.Control]) -> None:
        holder = ft.Container(expand=True)
        self.page.add(holder)
        with collecting() as self._regions:
            self._wire.fill(holder, build())

    def refresh(self, settle: bool = False) -> None:
        """Redraw what has changed. With `settle`, whatever appears takes no taps for a moment."""
        if self.closed:
            return
        redraw(self._regions, self._wire)
        appeared, self._wire.appeared = self._wire.appeared, []
        if settle:
            now = time.monotonic()
            self._unsettled = [each for each in self._unsettled if each[0] > now]
            self._unsettled.append((now + SETTLE_SECONDS, appeared))

    def show(self, screen: Layer) -> None:
        self.close_sheets()
        leaving, self.screen = self.screen, screen
        self.toast = self.announcement = None
        if leaving:
            leaving.on_close()

    def open_sheet(self, build: Callable[[], ft.Control], on_close: Callable[[], object] = lambda: None) -> None:
        """On top of any that is open, which returns when this one closes."""
        self.sheets.append(Layer(build, on_close))

    def close_sheet(self) -> None:
        if self.sheets:
            self.sheets.pop().on_close()

    def close_sheets(self) -> None:
        while self.sheets:
            self.close_sheet()

    def say(self, text: str, colour: str | None = None) -> None:
        """A sentence for this phone alone, such as why a tap was refused."""
        self.toast = Notice(text, colour)
        self.start(self._fade("toast", self.toast))

    def announce(self, text: str, colour: str) -> None:
        self.announcement = Notice(text, colour)
        self.start(self._fade("announcement", self.announcement))

    def buzz(self) -> None:
        async def vibrate() -> None:
            with suppress(RuntimeError, TimeoutError):
                await self._haptics.vibrate()

        self.start(vibrate())

    async def go(self, route: str) -> None:
        await self.page.push_route(route)

    # Handling

    async def handle(self, handler: Handler, tapped: ft.BaseControl | None = None) -> None:
        """Run a tap's handler. No player ever sees a traceback."""
        if tapped and self._is_unsettled(tapped):
            return
        try:
            try:
                if inspect.isawaitable(outcome := handler()):
                    await outcome
            except Refusal as refusal:
                self.say(refusal.message)
            self.refresh()
        except Exception:
            if self.closed:  # it was waiting for a browser that has gone
                return
            log.exception("A screen failed")
            self.close_sheets()
            self.say(_SORRY)
            with suppress(Exception):
                self.refresh()

    @property
    def holds_taps(self) -> bool:
        return self._taps_free is not None

    @contextmanager
    def holding_taps(self) -> Iterator[None]:
        """While an action is saved, later taps wait. So a slow disk changes nothing about what a double tap does."""
        self._taps_free = free = asyncio.Event()
        try:
            yield
        finally:
            self._taps_free = None
            free.set()

    async def take(self, event: Any, handler: Handler) -> None:
        """A held tap goes to whatever its control has come to mean, or nowhere if that has left the screen."""
        if self._taps_free is None:
            return await self.handle(handler, event.control)
        await self._taps_free.wait()
        if not self.closed and self._wire.shows(event.control) and (now := getattr(event.control, f"on_{event.name}")):
            await now(event)
        return None

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Work in the background, for no longer than the browser is connected."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self.closed = True
        self.show(Layer(ft.Container))
        self.memory.close()
        self._regions.clear()
        for task in self._tasks:
            task.cancel()

    def _is_unsettled(self, tapped: ft.BaseControl) -> bool:
        now = time.monotonic()
        fresh = {id(control) for until, controls in self._unsettled if until > now for control in controls}
        control: ft.BaseControl | None = tapped
        while fresh and control:
            if id(control) in fresh:
                return True
            control = control.parent
        return False

    async def _fade(self, slot: str, notice: Notice) -> None:
        await asyncio.sleep(3 + len(notice.text) / 25)
        if getattr(self, slot) is notice:
            setattr(self, slot, None)
            self.refresh()


def on_event(handler: Callable[[Any], Any]) -> Callable[[Any], Coroutine[Any, Any, None]]:
    """A Flet event handler that goes through `Phone.handle`. Every `on_…` of a control is made by this."""

    async def run(event: Any) -> None:
        phone: Phone = ft.context.page.data
        await phone.take(event, lambda: handler(event))

    return run
