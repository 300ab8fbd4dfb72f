"""What a phone may send on its websocket: a heartbeat of ours, or a message of Flet's."""

import struct
from dataclasses import dataclass
from typing import Any

import msgpack
from flet.messaging.protocol import (
    ControlEventBody,
    InvokeMethodResponseBody,
    MessageAction,
    RegisterClientRequestBody,
    UpdateControlPropsBody,
)

HEARTBEAT = b"\x7f"  # assets/web/link.js writes these
_HEARTBEAT_LAYOUT = struct.Struct(">xdI")
_FLET_MESSAGE = b"\x00"
_BODIES = {
    MessageAction.REGISTER_CLIENT: RegisterClientRequestBody,
    MessageAction.CONTROL_EVENT: ControlEventBody,
    MessageAction.UPDATE_CONTROL_PROPS: UpdateControlPropsBody,
    MessageAction.INVOKE_METHOD: InvokeMethodResponseBody,
}


class GarbledFrameError(Exception):
    """No page of ours sends this."""


@dataclass(frozen=True)
class Heartbeat:
    sent: float  # seconds, by the phone's clock
    patience: float  # seconds the phone waits for the answer before it tells its player the link is down


@dataclass(frozen=True)
class FletMessage:
    action: MessageAction
    body: Any
    frame: bytes


def read_frame(frame: bytes) -> Heartbeat | FletMessage:
    try:
        if frame.startswith(HEARTBEAT):
            sent, patience = _HEARTBEAT_LAYOUT.unpack(frame)
            return Heartbeat(sent / 1000, patience / 1000)
        if frame.startswith(_FLET_MESSAGE):
            code, fields = msgpack.unpackb(frame[1:])
            action = MessageAction(code)
            return FletMessage(action, _read_body(action, fields), frame)
    except (ValueError, TypeError, KeyError, struct.error) as error:
        raise GarbledFrameError from error
    raise GarbledFrameError


def _read_body(action: MessageAction, fields: Any) -> Any:
    body = _BODIES[action](**fields)
    # Flet applies an event in a task of its own, where a fault is a traceback and not a hang-up.
    if isinstance(body, ControlEventBody) and not (isinstance(body.target, int) and isinstance(body.name, str)):
        raise GarbledFrameError
    return body
