"""A seat's fighters as the table thinks of them: one-health sidekicks of one name are a pack."""

from models.league.state import LeagueState

Pack = tuple[int, ...]


def packs(state: LeagueState, seat: int) -> list[Pack]:
    """Heroes first. A fighter with a dial of its own is a pack of one."""
    found = dict.fromkeys(map(state.pack_of, state.fighters_of(seat)))
    return sorted(found, key=lambda pack: state.fighters[pack[0]].role != "hero")


def spokesman(state: LeagueState, pack: Pack) -> int:
    """The member that stands for a pack: the last that is on the board, if any is."""
    return next((index for index in reversed(pack) if state.fighters[index].health), pack[0])


def on_board(state: LeagueState, pack: Pack) -> int:
    return sum(state.fighters[index].health > 0 for index in pack)


def pack_name(state: LeagueState, pack: Pack) -> str:
    """Without its owner's name, for where that shows already."""
    fighter = state.fighters[pack[0]]
    if len(pack) == 1:
        return fighter.label.removeprefix(f"{state.players[fighter.player].name}’s ")
    return plural(fighter.name)


def plural(name: str) -> str:
    if name.startswith("The ") or not name[-1].isascii() or not name[-1].islower() or name.endswith("s"):
        return name
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return f"{name[:-1]}ves" if name.endswith("lf") else f"{name}s"
