"""One live game. Screens and the HTTP API both act through it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.tables.desk import Desk
from companion.tables.keys import right_of
from companion.tables.question import Question
from models.core import Action, Line, Refusal, Right, State
from models.core.actions import EndGame, Redo, Undo
from models.core.entry import Entry, now, stamp
from models.core.game import Game
from models.core.lines import line_of, line_of_entry, run_to_undo
from models.core.referee import already_applied, check_right, propose
from models.core.refusals import Unknown, WrongKey
from models.storage.codec import store_entry
from models.storage.schema import GameRow
from models.storage.store import Addition
from models.storage.summary import Summary, summarise

log = logging.getLogger(__name__)

WRONG_KEY = "This link does not open the game. Its keys may have been renewed: ask for the new QR code."
NO_SUCH_GAME = "There is no such game here. It may have been deleted."
_OPENING_LINE = Line("The table is set", "Share it with the QR code")


@dataclass(eq=False, slots=True)
class Guest:
    """A connected phone or event stream."""

    key: str
    name: str
    on_change: Callable[[Entry | None], None]
    """Given the new entry, or None when only something outside the log has changed."""
    on_shut_out: Callable[[Refusal], None]


@dataclass(frozen=True, slots=True)
class _Change:
    table: "Table"
    entry: Entry
    state: State
    summary: Summary


class Table:
    def __init__(self, row: GameRow, game: Game[Any], desk: Desk, owner_key: str, parent: "Table | None") -> None:
        self.id = row.id
        self.row = row
        self.game = game
        self.parent = parent
        self.guests: list[Guest] = []
        self.questions: list[Question] = []
        self.choices: dict[str, Any] = {}
        """Made on any phone and shown on all, but not yet sent. Emptied when the phase changes."""
        self.opened_slots = {match.slot for match in desk.store.matches(row.id)} if game.mode.holds_matches else set()
        self.has_rematch = bool(game.state.result and desk.store.rematch(row.id))
        # A match writes to its parent in the same transaction, so they share one queue.
        self.queue: asyncio.Lock = parent.queue if parent else asyncio.Lock()
        self._desk, self._owner_key = desk, owner_key
        self._summary = summarise(game.mode, game.state)
        self._deleted = False
        self._last_line = self._latest_line = 0, _OPENING_LINE

    @property
    def title(self) -> str:
        return self.row.title or self._summary.heading

    @property
    def last_line(self) -> Line:
        """What Undo would take back. It is worked out once for all the phones."""
        game = self.game
        if self._last_line[0] != game.seq:
            run = run_to_undo(game)
            self._last_line = game.seq, line_of(game, run) if run else _OPENING_LINE
        return self._last_line[1]

    @property
    def latest_line(self) -> Line:
        """The newest entry on its own, with what it announces."""
        if self._latest_line[0] != self.game.seq:
            self._latest_line = self.game.seq, line_of_entry(self.game, self.game.seq)
        return self._latest_line[1]

    def right(self, key: str | None, needs: Right = Right.WATCH) -> Right:
        if self._deleted:
            raise Unknown(NO_SUCH_GAME)
        right = right_of(key, self.row, self._owner_key)
        if right is None:
            raise WrongKey(WRONG_KEY)
        check_right(needs, right)
        return right

    async def act(self, key: str | None, action: Action, by: str | None = None) -> Entry | None:
        """Decide, commit, apply, then tell everyone. None means that this action had already been applied."""
        async with self.queue:
            right = self.right(key, Right.PLAYER)
            if already_applied(self.game, action):
                return None
            if self.parent and isinstance(action, EndGame):
                raise Refusal("A match is played to its end. The organiser can enter its result by hand.")
            arguments = self.game, action, right, by or right.word.title(), now()
            entry = await self._desk.aside(propose, *arguments) if action.slow else propose(*arguments)
            change = self._change(entry)
            reports = [] if change.state.result == self.game.state.result else self._report(change.state, entry.at)
            await self._commit([change, *reports])
            return entry

    async def report_again(self) -> None:
        """For a match that ended while a result by hand stood, in case that one has since been taken back."""
        async with self.queue:
            if self.game.state.result and (reports := self._report(self.game.state, now())):
                await self._commit(reports)

    async def _commit(self, changes: list[_Change]) -> None:
        await self._desk.save(lambda store: store.add([each.table._addition(each) for each in changes]))
        for each in changes:
            each.table._apply(each)
        for each in changes:
            each.table.tell(each.entry)

    def _apply(self, change: _Change) -> None:
        if change.state.phase != self.game.state.phase:
            self.choices.clear()
        if change.entry.action["type"] in (Undo.type, Redo.type) or change.state.result:
            self.questions.clear()
        self.game.append(change.entry, change.state)
        self._summary = change.summary

    def _change(self, entry: Entry) -> _Change:
        state = self.game.state_after(entry.events)
        return _Change(self, entry, state, summarise(self.game.mode, state))

    def _addition(self, change: _Change) -> Addition:
        summary = None if change.summary == self._summary else change.summary
        return Addition(self.id, [store_entry(change.entry)], summary, stamp(change.entry.at))

    def _report(self, state: State, at: datetime) -> list[_Change]:
        """A match that ends, or stops having ended, tells the game that holds it."""
        parent, ended = self.parent, state if state.result else None
        if not parent or not self.row.slot:
            return []
        action = parent.game.mode.match_changed(parent.game.state, self.row.slot, ended)
        return [parent._change(propose(parent.game, action, Right.APP, "The match", at))] if action else []

    def choose(self, key: str | None, name: str, value: Any) -> None:
        self.right(key, Right.PLAYER)
        self.choices[name] = value
        self.tell()

    def ask(self, key: str | None, question: Question) -> None:
        self.right(key, Right.PLAYER)
        if question not in self.questions:
            self.questions.append(question)
            self.tell()

    def settle(self, key: str | None, question: Question) -> bool:
        """Close a question everywhere. False if someone else already has."""
        self.right(key, Right.PLAYER)
        if question not in self.questions:
            return False
        self.questions.remove(question)
        self.tell()
        return True

    def join(self, guest: Guest) -> None:
        self.right(guest.key)
        self.guests.append(guest)
        self.tell()

    def leave(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self.tell()

    def tell(self, entry: Entry | None = None) -> None:
        for guest in tuple(self.guests):
            _guarded(guest.on_change, entry)

    def row_changed(self, row: GameRow | None) -> None:
        """Take in a new title or new keys, or None once deleted, and shut out whoever no longer belongs."""
        self.row, self._deleted = row or self.row, row is None
        for guest in tuple(self.guests):
            try:
                self.right(guest.key)
            except Refusal as refusal:
                self.guests.remove(guest)
                _guarded(guest.on_shut_out, refusal)
        self.tell()


def _guarded(listener: Callable[[Any], None], news: object) -> None:
    try:
        listener(news)
    except Exception:
        log.exception("A listener failed; the others are still told")
