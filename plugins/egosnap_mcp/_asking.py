"""Putting a yes-or-no question to the person, in either era of the protocol."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

import egosnap

Result = types.CallToolResult | types.InputRequiredResult
Context = ServerRequestContext[Any]
Sequel = Callable[[Context, bool | None], Awaitable[Result]]
"""Finishes a tool call, given yes, no, or None if the person gave no answer."""

_KEY = "answer"


class Asker:
    def __init__(self) -> None:
        self._open: dict[str, Sequel] = {}
        """The latest question that went out as a result, by the state that its retry brings."""

    async def ask(self, context: Context, message: str, label: str, sequel: Sequel) -> Result:
        capabilities = context.session.client_capabilities
        modes = capabilities.elicitation if capabilities else None
        if modes is None or (modes.form is None and modes.url is not None):
            return await sequel(context, None)
        field = {"type": "boolean", "title": label, "default": False}
        schema = {"type": "object", "properties": {_KEY: field}, "required": [_KEY]}
        if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            state = secrets.token_urlsafe()
            self._open = {state: sequel}
            form = types.ElicitRequestFormParams(message=message, requested_schema=schema)
            requests: types.InputRequests = {_KEY: types.ElicitRequest(params=form)}
            return types.InputRequiredResult(input_requests=requests, request_state=state)
        try:
            answer = await context.session.elicit_form(message, schema, context.request_id)
        except MCPError:
            return await sequel(context, None)
        return await sequel(context, _meaning(answer))

    async def resume(self, context: Context, retry: types.CallToolRequestParams) -> Result:
        """Take the answer that a client brings. Each question takes one."""
        sequel = self._open.pop(retry.request_state or "", None)
        if sequel is None:
            raise egosnap.UsageError("That question is no longer open. Take a snapshot.")
        return await sequel(context, _meaning((retry.input_responses or {}).get(_KEY)))


def _meaning(answer: object) -> bool | None:
    if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
        return None
    return answer.action == "accept" and (answer.content or {}).get(_KEY) is True
