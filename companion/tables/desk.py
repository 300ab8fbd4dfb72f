"""How the tables wait for the disk and for slow work. A host and a lone phone each bring their own ways."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from models.core.refusals import Unavailable
from models.storage.database import LOCKED
from models.storage.store import Store

T = TypeVar("T")

_LOCK_WAITS = (0.01, 0.04, 0.15, 0.3, 0.5)


@dataclass(frozen=True, slots=True)
class Desk:
    store: Store
    threads: bool = True
    flush: Callable[[], Awaitable[None]] | None = None
    """For storage where a commit alone is not yet durable, such as a browser's. One that fails undoes the commit."""
    _flushing: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def save(self, write: Callable[[Store], None]) -> None:
        """Return once it is on disk."""
        if not self.flush:
            return await self._commit(write)
        async with self._flushing:  # so that a failed flush takes back no commit but its own
            await self._commit(write)
            return await self.flush()

    async def _commit(self, write: Callable[[Store], None]) -> None:
        """A lock held briefly by another program is waited out."""
        for wait in (*_LOCK_WAITS, None):
            try:
                write(self.store)
                break
            except Unavailable as trouble:
                if trouble.code != LOCKED or wait is None:
                    raise
                await asyncio.sleep(wait)

    async def aside(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run pure, slow work without holding up the other tables."""
        if self.threads:
            return await asyncio.to_thread(work, *arguments)
        await asyncio.sleep(0.05)  # lets the screen show that work has begun
        return work(*arguments)
