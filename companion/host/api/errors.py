"""Every failure as `{"error": {"code", "message"}}`."""

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from models.core.refusals import Malformed, Refusal, TooFast, TooLarge, Unavailable, Unknown, WeakKey, WrongKey

_STATUSES: dict[type[Exception], int] = {
    WrongKey: 401,
    WeakKey: 403,
    Unknown: 404,
    Refusal: 409,
    TooLarge: 413,
    Malformed: 422,
    TooFast: 429,
    Unavailable: 503,
}


def explain_errors(app: FastAPI) -> None:
    for kind in (Refusal, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, Refusal):
        status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
        return _error(status, error.code, error.message)
    if isinstance(error, HTTPException):
        return _error(404, "not_found", "There is no such route.")
    if isinstance(error, ClientDisconnect):
        return _error(422, "malformed", "The request was cut off.")
    return _error(500, "host_fault", "Something went wrong on the host. Nothing was changed.")


def _error(status: int, code: str, message: str) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": {"code": code, "message": message}}, status, headers)
