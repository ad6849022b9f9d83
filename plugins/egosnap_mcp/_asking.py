"""Putting a yes-or-no question to the person, in any version of the protocol.

Older versions send the client a request during the tool call. Newer ones return the question as
the call's result, and the client calls again with the answer.
"""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

import egosnap
from egosnap_session import DeclinedError

Result = types.CallToolResult | types.InputRequiredResult
Context = ServerRequestContext[Any]
Step = Callable[[Context], Awaitable[Result]]

_KEY = "answer"


class Asker:
    def __init__(self) -> None:
        self._open: dict[str, tuple[Step, Result]] = {}
        """How to finish the latest question, by the `request_state` that its answer will carry."""

    async def ask(
        self, context: Context, message: str, label: str, on_yes: Step, unanswered: Result
    ) -> Result:
        """Go on with `on_yes`, or raise `DeclinedError`, or return `unanswered`."""
        capabilities = context.session.client_capabilities
        modes = capabilities.elicitation if capabilities else None
        if modes is None or (modes.form is None and modes.url is not None):
            return unanswered
        field = {"type": "boolean", "title": label, "default": False}
        schema = {"type": "object", "properties": {_KEY: field}, "required": [_KEY]}
        if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            state = secrets.token_urlsafe()
            self._open = {state: (on_yes, unanswered)}
            form = types.ElicitRequestFormParams(message=message, requested_schema=schema)
            requests: types.InputRequests = {_KEY: types.ElicitRequest(params=form)}
            return types.InputRequiredResult(input_requests=requests, request_state=state)
        try:
            answer = await context.session.elicit_form(message, schema, context.request_id)
        except MCPError:
            return unanswered
        return await _finish(context, answer, on_yes, unanswered)

    async def resume(self, context: Context, retry: types.CallToolRequestParams) -> Result:
        """Finish a call with the answer that the client brings. A question is answered once."""
        endings = self._open.pop(retry.request_state or "", None)
        if endings is None:
            raise egosnap.UsageError("That question is no longer open. Take a snapshot.")
        return await _finish(context, (retry.input_responses or {}).get(_KEY), *endings)


async def _finish(context: Context, answer: object, on_yes: Step, unanswered: Result) -> Result:
    if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
        return unanswered
    if answer.action == "accept" and (answer.content or {}).get(_KEY) is True:
        return await on_yes(context)
    raise DeclinedError
