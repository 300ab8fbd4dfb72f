"""The event's name and settings, and who may enter it."""

from collections.abc import Iterable, Sequence

from models.core import Amount, Count, Malformed, Name, Refusal, Setup
from models.core.words import same_name_key
from models.highlander.setup import Contender, check_contender

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 256
FINALISTS = 4
BYE_GLORY = 3
ROUND_MINUTES = 40


class TournamentSetup(Setup):
    name: Name
    players: tuple[Contender, ...] = ()
    rounds: Amount | None = None
    """Absent, the size of the field decides when round 1 is paired."""
    bye_glory: Count = BYE_GLORY
    minutes: Amount = ROUND_MINUTES


def rounds_for(entrants: int) -> int:
    """ceil(log2(entrants)): enough to leave one unbeaten entrant at most."""
    return (max(entrants, FEWEST_ENTRANTS) - 1).bit_length()


def is_taken(name: str, names: Iterable[str]) -> bool:
    return same_name_key(name) in map(same_name_key, names)


def name_taken(name: str) -> str:
    return f"Someone called {name} has already entered. Add a surname or an initial."


def check_registration(contender: Contender) -> None:
    check_contender(contender)
    if contender.carried is not None:
        raise Malformed(f"{contender.name}: an entrant registers starting upgrades, and earns carried ones in play.")


def check_entries(contenders: Sequence[Contender], entered: Sequence[str], fault: type[Refusal]) -> None:
    """No room or a name in use is a `fault`: malformed in a set-up, and against the rules later."""
    if len(entered) + len(contenders) > MOST_ENTRANTS:
        raise fault(f"A tournament takes at most {MOST_ENTRANTS} entrants.", "full")
    names = set(map(same_name_key, entered))
    for contender in contenders:
        check_registration(contender)
        if same_name_key(contender.name) in names:
            raise fault(name_taken(contender.name), "name_taken")
        names.add(same_name_key(contender.name))


def check_setup(setup: TournamentSetup) -> None:
    check_entries(setup.players, (), Malformed)
