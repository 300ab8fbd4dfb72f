"""The routes under /api. docs/api.md is their reference."""

from dataclasses import replace
from datetime import UTC
from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response, StreamingResponse

from companion.host.api.visit import Visit
from companion.modes import FILE_READERS, SCREENS
from companion.tables.table import Table
from companion.ui.review.keeping import recap_of
from models.core import Malformed, Right
from models.core.entry import stamp
from models.core.game import Game
from models.core.lines import line_of_entry
from models.core.parsing import quoted
from models.core.refusals import Unknown
from models.review.bg_stats import bg_stats_link
from models.review.log import as_it_stands, log_csv
from models.review.review import review_of
from models.review.times import day_bounds, read_day
from models.storage.listing import Search
from models.storage.schema import GameRow
from models.storage.summary import ABANDONED, FINISHED, PLAYING

router = APIRouter(prefix="/api")

_GAMES_A_PAGE, _MOST_GAMES_A_PAGE = 50, 200
_LINES_WITHOUT_A_PAUSE = 200


@router.post("/games")
async def create_game(visit: Visit) -> Response:
    return _new_game(visit, await visit.lobby.create(await visit.json("A set-up"), visit.caller))


@router.post("/import")
async def import_game(visit: Visit) -> Response:
    return _new_game(visit, await visit.lobby.import_file(await visit.file(), visit.caller))


@router.get("/games")
async def list_games(visit: Visit) -> Response:
    visit.lobby.check_owner(visit.key, visit.caller)
    offset, limit = visit.number("offset") or 0, min(visit.number("limit", 1) or _GAMES_A_PAGE, _MOST_GAMES_A_PAGE)
    rows = visit.lobby.games(replace(_search(visit), offset=offset, limit=limit + 1), {}, visit.key)
    games = [_listed(row) for row in rows[:limit]]
    return JSONResponse({"games": games, "next_offset": offset + limit if len(rows) > limit else None})


@router.get("/games/{game_id}")
async def read_game(visit: Visit) -> Response:
    table = await visit.table()
    game, right, at = table.game, table.right(visit.key), visit.number("at")
    if at is not None and at > game.seq:
        raise Malformed(f"“at” is {at}, but the game is only at {game.seq}.")
    seq = game.seq if at is None else at
    return JSONResponse({"id": table.id, "seq": seq, "state": game.view(seq), **_about(visit, table, right)})


@router.patch("/games/{game_id}")
async def describe_game(visit: Visit) -> Response:
    visit.lobby.admit(visit.game_id, visit.key, visit.caller, Right.HOST)
    row = await visit.lobby.describe(visit.game_id, visit.key, visit.caller, await visit.json("A description"))
    return JSONResponse(_listed(row))


@router.delete("/games/{game_id}")
async def delete_game(visit: Visit) -> Response:
    await visit.lobby.delete(visit.game_id, visit.key, visit.caller)
    return Response(status_code=204)


@router.post("/games/{game_id}/actions")
async def act(visit: Visit) -> Response:
    table = await visit.table(Right.PLAYER)
    game = table.game
    entry = await table.act(visit.key, game.mode.read_action(await visit.json("An action")))
    warnings = line_of_entry(game, entry.seq).warnings if entry else ()
    return JSONResponse({"seq": game.seq, "state": game.view(), "warnings": warnings})


@router.get("/games/{game_id}/stream")
async def stream(visit: Visit) -> Response:
    events = visit.request.app.state.streams.follow(await visit.table(), visit.key)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events, media_type="text/event-stream", headers=headers)


@router.get("/games/{game_id}/log")
async def read_log(visit: Visit) -> Response:
    game = (await visit.table()).game
    seqs = range((visit.number("after") or 0) + 1, game.seq + 1)[: visit.number("limit", 1)]
    if len(seqs) <= _LINES_WITHOUT_A_PAUSE:
        return _log(game, seqs)
    return await visit.lobby.desk.aside(_log, game, seqs)


@router.get("/games/{game_id}/export")
async def export_game(visit: Visit) -> Response:
    return _download(
        visit, await visit.lobby.export(visit.game_id, visit.key, visit.caller), "json", "application/json"
    )


@router.get("/games/{game_id}/log.csv")
async def export_log(visit: Visit) -> Response:
    game = as_it_stands((await visit.table()).game)
    return _download(visit, await visit.lobby.desk.aside(log_csv, game, UTC), "csv", "text/csv")


@router.get("/games/{game_id}/recap.html")
async def export_recap(visit: Visit) -> Response:
    table = await visit.table()
    page = await visit.lobby.desk.aside(recap_of, as_it_stands(table.game), table.row, SCREENS[table.row.mode], UTC)
    return _download(visit, page, "html", "text/html")


@router.get("/games/{game_id}/bgstats")
async def link_to_bg_stats(visit: Visit) -> Response:
    table = await visit.table()
    review = await visit.lobby.desk.aside(review_of, as_it_stands(table.game))
    return JSONResponse({"link": bg_stats_link(review, table.id)})


@router.post("/games/{game_id}/keys")
async def renew_keys(visit: Visit) -> Response:
    row = await visit.lobby.renew_keys(visit.game_id, visit.key, visit.caller)
    links = visit.links(row, Right.HOST)
    return JSONResponse({"keys": visit.keys(row, Right.HOST), "links": links, "join_code": row.join_code})


@router.post("/games/{game_id}/matches/{number}")
async def open_match(visit: Visit) -> Response:
    table = await visit.table(Right.PLAYER)
    match, key = await visit.lobby.open_match(table, visit.key, visit.number("number") or 0)
    return _new_game(visit, match, match.right(key))


@router.post("/games/{game_id}/rematch")
async def rematch(visit: Visit) -> Response:
    table, key = await visit.lobby.rematch(await visit.table(), visit.key, visit.caller)
    return _new_game(visit, table, table.right(key))


@router.post("/join/{code}")
async def join_by_code(visit: Visit, code: str) -> Response:
    row = visit.lobby.join_by_code(code, visit.caller)
    return JSONResponse({"id": row.id, "keys": visit.keys(row, Right.PLAYER), "links": visit.links(row, Right.PLAYER)})


@router.post("/read/{kind}")
async def read_file(visit: Visit, kind: str) -> Response:
    if kind not in FILE_READERS:
        raise Unknown(f"There is no reader for {quoted(kind)}.")
    return JSONResponse(await visit.lobby.desk.aside(FILE_READERS[kind], await visit.file()))


def _new_game(visit: Visit, table: Table, right: Right = Right.HOST) -> Response:
    answer = {"id": table.id, "seq": table.game.seq, "state": table.game.view(), "keys": visit.keys(table.row, right)}
    return JSONResponse(answer | _about(visit, table, right), 201)


def _about(visit: Visit, table: Table, right: Right) -> dict[str, Any]:
    about = {"title": table.title, "notes": table.row.notes, "links": visit.links(table.row, right)}
    return about | {"join_code": table.row.join_code} if right >= Right.PLAYER else about


def _search(visit: Visit) -> Search:
    query = visit.request.query_params
    first, last = (read_day(query[name]) if name in query else None for name in ("from", "to"))
    since, before = day_bounds(first, last, UTC)
    if (status := query.get("status")) not in (None, PLAYING, FINISHED, ABANDONED):
        raise Malformed(f"“status” must be {PLAYING}, {FINISHED} or {ABANDONED}.")
    words, mode, player = query.get("q", ""), query.get("mode"), query.get("player")
    return Search(status, words=words, mode=mode, player=player, since=since, before=before)


def _download(visit: Visit, file: bytes, extension: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="game-{visit.game_id}.{extension}"'}
    return Response(file, media_type=media_type, headers=headers)


def _listed(row: GameRow) -> dict[str, Any]:
    shown = row.model_dump(include={"id", "mode", "notes", "status", "standing", "started_at", "ended_at", "parent_id"})
    return shown | {"title": row.title or row.heading}


def _log(game: Game[Any], seqs: range) -> Response:
    entries = [(game.entry(seq), line_of_entry(game, seq)) for seq in seqs]
    lines = [
        {"seq": entry.seq, "at": stamp(entry.at), "by": entry.by, "text": line.sentence, "kind": line.kind}
        for entry, line in entries
    ]
    return JSONResponse({"entries": lines})
