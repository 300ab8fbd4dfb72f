"""One phone at one table."""

import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import flet as ft

from companion.tables.keys import game_route
from companion.tables.question import Answer, Question
from companion.tables.table import Guest, Table
from companion.ui.live import live
from companion.ui.phone import SETTLE_SECONDS, Handler, Phone
from companion.ui.theme import GOLD
from models.core import Refusal, Right
from models.core.entry import Entry
from models.core.game import Game
from models.core.mode import S
from models.core.refusals import Unavailable

if TYPE_CHECKING:
    from companion.ui.mode_screens import ModeScreens

T = TypeVar("T")


class Sitting(Generic[S]):
    def __init__(self, phone: Phone, table: Table, key: str, at: int | None = None) -> None:
        self.phone, self.table, self.key = phone, table, key
        self.game: Game[S] = table.game
        self.screens: ModeScreens[S] = phone.venue.modes[table.game.mode.name]
        self.right = table.right(key)
        self.at = at
        """For a replay, the entry after which it shows the table. None is live."""
        self.frame: Callable[[], tuple[float, float]] | None = None
        """For a replay, the width and height that its board may fill."""
        self.scratch: dict[str, Any] = {}
        """Choices made on this phone and not yet sent. Emptied when the turn, phase or question changes."""
        self._remembered = phone.memory.of_game(table.id)
        self._guest = Guest(key, self._guest_name(), self._changed, self._shut_out)
        self._unread: deque[tuple[float, int]] = deque(maxlen=16)
        self.is_shut_out = False
        self._moment = self.moment

    @property
    def state(self) -> S:
        return self.game.states[-1 if self.at is None else self.at]

    @property
    def can_act(self) -> bool:
        return self.at is None and self.right >= Right.PLAYER

    @property
    def is_host(self) -> bool:
        return self.at is None and self.right >= Right.HOST

    @property
    def my_seat(self) -> int | None:
        seat = self._remembered.get("seat")
        return seat if type(seat) is int else None

    @property
    def question(self) -> Question | None:
        return self.table.questions[0] if self.table.questions and self.can_act else None

    @property
    def moment(self) -> tuple[Any, ...]:
        """Changes with the turn, the phase or the open question."""
        state = self.state
        return state.phase, self.game.mode.turn(state), self.screens.question(state), self.question

    def live(self, select: Callable[[S], T], build: Callable[[T], ft.Control]) -> ft.Control:
        states = self.game.states  # read directly, since every region of every phone asks after every tap
        return live(lambda: select(states[-1 if self.at is None else self.at]), build)

    def route(self, screen: str = "") -> str:
        return game_route(self.table.id, self.key, screen)

    def recall(self, name: str, default: Any = None) -> Any:
        """What this phone remembers of this game, such as its open tab. It survives a reload."""
        return self._remembered.get(name, default)

    def remember(self, **facts: Any) -> None:
        self._remembered |= facts
        self.phone.memory.note_of_game(self.table.id, **facts)

    def take_seat(self, seat: int | None) -> None:
        self.remember(seat=seat)
        self._guest.name = self._guest_name()
        self.table.tell()

    # Acting

    async def send(self, action: Mapping[str, Any]) -> None:
        """Raises the Refusal, which shows on this phone unless the caller catches it."""
        if self.at is not None:
            raise Refusal("This is a replay. Go back to the table to play.")
        read = self.game.mode.read_action({"seen": self._seen(), **action})
        with self.phone.holding_taps():
            entry = await self.table.act(self.key, read, self._seat_name())
        if entry and (warnings := self.table.latest_line.warnings):
            self.phone.say(" ".join(warnings), GOLD)

    async def act(self, type: str, **fields: Any) -> None:
        await self.send({"type": type, **fields})

    def does(self, type: str, **fields: Any) -> Handler:
        return lambda: self.act(type, **fields)

    def closes_and_does(self, type: str, **fields: Any) -> Handler:
        """For a sheet's button. The sheet stays open if the action is refused."""

        async def act() -> None:
            await self.act(type, **fields)
            self.phone.close_sheets()

        return act

    def flips(self, is_on: Callable[[S], bool], set_to: Callable[[bool], Awaitable[None]]) -> Handler:
        """For a switch. Two phones that record the same fact at once must not cancel each other."""

        async def flip() -> None:
            if (on := is_on(self.state)) == is_on(self.game.states[self._seen()]):
                await set_to(not on)

        return flip

    def ask(self, title: str, detail: str, answers: list[Answer]) -> None:
        """Put a question on every player's phone. The first answer's action is sent, and closes it everywhere."""
        self.table.ask(self.key, Question(title, detail, tuple(answers)))

    async def answer(self, question: Question, answer: Answer | None) -> None:
        if self.table.settle(self.key, question) and answer:
            try:
                await self.send(answer.action)
            except Unavailable:  # it can be answered again once the disk is mended
                self.table.ask(self.key, question)
                raise

    def _seen(self) -> int:
        """Others' entries of the last moment cannot have been read before this tap was made."""
        since = time.monotonic() - SETTLE_SECONDS
        return next((seq - 1 for at, seq in self._unread if at > since), self.game.seq)

    # Following the table

    @property
    def is_seated(self) -> bool:
        return self._guest in self.table.guests

    def sit_down(self) -> None:
        self.table.join(self._guest)

    def stand_up(self) -> None:
        self.table.leave(self._guest)

    async def renew_keys(self) -> None:
        venue = self.phone.venue
        self.stand_up()
        try:
            self.key = (await venue.lobby.renew_keys(self.table.id, self.key, venue.caller)).host_key
        finally:
            self._guest.key = self.key
            self.sit_down()
        self.remember(key=self.key)

    def _changed(self, entry: Entry | None) -> None:
        was, self._moment = self._moment, self.moment
        moved = was != self._moment
        if moved:
            if was[:3] != self._moment[:3]:
                self.scratch.clear()
            asked = any(
                now is not None and now != before for before, now in zip(was[2:], self._moment[2:], strict=True)
            )
            if asked and self.can_act:
                self.phone.close_sheets()
        if entry and self.at is None:
            if self.phone.holds_taps:
                self._unread.clear()
            else:
                self._unread.append((time.monotonic(), entry.seq))
            self._announce(entry, new_turn=was[1] != self._moment[1])
        self.phone.refresh(settle=moved)

    def _announce(self, entry: Entry, new_turn: bool) -> None:
        news = list(self.table.latest_line.announcements)
        rewound = entry.action["type"] in ("undo", "redo")
        if new_turn and not rewound and self.my_seat is not None and self.state.active == self.my_seat:
            news.append("Your turn")
        if news:
            self.phone.announce("\n".join(news), self.screens.accent)
            self.phone.buzz()
        elif rewound:
            self.phone.announcement = None

    def _shut_out(self, refusal: Refusal) -> None:
        self.is_shut_out = True
        self.phone.close_sheets()
        self.phone.start(self.phone.handle(self.phone.reopen))

    def _seat_name(self) -> str | None:
        seats = self.game.mode.seats(self.game.state) if self.my_seat is not None else ()
        return seats[self.my_seat].name if self.my_seat is not None and self.my_seat < len(seats) else None

    def _guest_name(self) -> str:
        return self._seat_name() or {Right.WATCH: "Watcher", Right.PLAYER: "Player"}.get(self.right, "Host")
