"""Judges an action against a game: rights, staleness, undo and the mode's rules. It changes nothing."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from models.core import limits
from models.core.actions import Action, EndGame, Note, Redo, Rewind, TakeOver, Undo
from models.core.dice import Dice
from models.core.entry import FORMAT_VERSION, Entry
from models.core.events import Ended, Event, Noted, Redone, Reopened, TakenOver, Undone
from models.core.game import Game
from models.core.mode import Occasion
from models.core.parsing import pick
from models.core.position import check_position
from models.core.refusals import Malformed, Refusal, WeakKey
from models.core.rights import Right
from models.core.words import counted


def propose(game: Game[Any], action: Action, right: Right, by: str, at: datetime, dice: Dice | None = None) -> Entry:
    """The entry that the action would add, or a Refusal."""
    check_right(action.needs, right)
    _check_fresh(game, action)
    if game.seq >= limits.ACTIONS_A_GAME and not isinstance(action, EndGame) and right is not Right.APP:
        raise Refusal(f"This game has reached {limits.ACTIONS_A_GAME:,} actions. The host can end it.", "log_full")
    occasion = Occasion(dice or Dice(), at, game.left_behind + game.seq + 1)
    events = tuple(_decide(game, action, right, occasion))
    return Entry(game.seq + 1, at, by, action.stored(), events, action.id, occasion.dice.used_seed)


def already_applied(game: Game[Any], action: Action) -> bool:
    earlier = game.entry_with_id(action.id)
    if earlier and earlier.action != action.stored():
        raise Refusal("That id was already used for a different action.", "id_reused")
    return earlier is not None


def check_right(needs: Right, right: Right) -> None:
    if right >= needs:
        return
    if right is Right.WATCH:
        raise WeakKey("This link is for watching. Ask for the player link to play.")
    raise WeakKey("Only the host can do that." if needs is Right.HOST else "Only the app itself does that.")


def could_have_happened(game: Game[Any], entry: Entry) -> bool:
    """Whether an entry from a file follows by the rules. It may also raise the rule's own Refusal."""
    action = game.mode.read_action(entry.action)
    occasion = Occasion(Dice(entry.seed), entry.at, game.left_behind + game.seq + 1)
    if entry.seq != game.seq + 1 or game.entry_with_id(entry.action_id):
        return False
    match action, entry.events:
        case TakeOver(), (TakenOver(position=position),) if not game.entries:
            check_position(game.mode, game.state, position)
            return True
    if isinstance(action, TakeOver) or any(isinstance(event, TakenOver) for event in entry.events):
        return False
    if isinstance(action, Rewind | Note | EndGame) or (action.needs is Right.APP and game.state.result):
        return tuple(_decide(game, action, Right.HOST, occasion)) == entry.events
    _check_unfinished(game)
    # An older version's rules may have decided otherwise, and its facts stand.
    return entry.version < FORMAT_VERSION or game.mode.could_follow(game.state, action, entry.events, occasion)


def _decide(game: Game[Any], action: Action, right: Right, occasion: Occasion) -> Sequence[Event]:
    if isinstance(action, Undo):
        return [Undone(entries=_rewound(game, game.standing, action, right))]
    if isinstance(action, Redo):
        return [Redone(entries=_rewound(game, game.undone, action, right))]
    if isinstance(action, Note):
        return [Noted(text=action.text)]
    if action.needs is Right.APP and game.state.result:
        return [Reopened(), *game.mode.decide(game.state, action, occasion)]
    _check_unfinished(game)
    if isinstance(action, EndGame):
        for seat in action.winners:
            pick(game.mode.seats(game.state), seat, "seat")
        if len(set(action.winners)) < len(action.winners):
            raise Malformed("Name each winner once.")
        return [Ended(result=game.mode.name_result(game.state, action.winners))]
    return game.mode.decide(game.state, action, occasion)


def _check_unfinished(game: Game[Any]) -> None:
    if game.state.result:
        raise Refusal("The game is over. Undo takes back its end.", "game_over")


def _rewound(game: Game[Any], stack: list[int], action: Rewind, right: Right) -> tuple[int, ...]:
    if not stack:
        raise Refusal(f"There is nothing to {action.type}.", f"nothing_to_{action.type}")
    if action.count > len(stack):
        raise Refusal(f"There is only room to {action.type} {counted(len(stack), 'action')}.")
    entries = tuple(reversed(stack[-action.count :]))
    for seq in entries:
        if game.entry(seq).action["type"] == TakeOver.type:
            raise Refusal("What came before this stayed on the other phone. Use a correction instead.", "left_behind")
        needs = game.mode.action_types[game.entry(seq).action["type"]].needs
        if needs is Right.APP and right >= Right.HOST:
            raise Refusal("That result reported itself. Undo it in its match, or enter it again.", "self_reported")
        if right < needs:
            raise WeakKey(f"Only the host can {action.type} that.")
    return entries


def _check_fresh(game: Game[Any], action: Action) -> None:
    if action.seen is None or action.seen == game.seq:
        return
    if action.seen > game.seq:
        raise Malformed(f"“seen” is {action.seen}, but the game is only at {game.seq}.")
    if isinstance(action, Rewind):
        raise Refusal("Something has just happened. Look at the last line, then try again.", "stale")
    if game.moved_at > action.seen and (action.moves_play or game.mode.credits_active(game.state, action)):
        raise Refusal("Play has just moved on. Look again before you repeat that.", "stale")
