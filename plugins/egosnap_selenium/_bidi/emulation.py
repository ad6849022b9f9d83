"""Giving a space its viewport, locale, position and the like."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from egosnap import EgosnapError, LaunchOnlyError, UnsupportedError, UsageError, printable
from egosnap.backend import Environment, origin_of
from egosnap_selenium._bidi.link import Link
from egosnap_selenium._bidi.passwords import Logins
from egosnap_selenium._wire.connection import Message
from egosnap_selenium._wire.errors import ProtocolError


def _commands(wanted: Environment) -> Iterator[tuple[str, str, Message]]:
    """Yield each setting's name, and the command that gives it its value."""
    size, place, scheme = wanted.viewport, wanted.geolocation, wanted.color_scheme
    features = scheme and {"prefers-color-scheme": scheme}
    viewport = size and {"width": size[0], "height": size[1]}
    coordinates = place and {"latitude": place[0], "longitude": place[1]}
    conditions = {"type": "offline"} if wanted.offline else None
    yield "color_scheme", "emulation.setMediaFeaturesOverride", {"features": features}
    yield "viewport", "browsingContext.setViewport", {"viewport": viewport}
    yield "locale", "emulation.setLocaleOverride", {"locale": wanted.locale}
    yield "timezone", "emulation.setTimezoneOverride", {"timezone": wanted.timezone}
    yield "user_agent", "emulation.setUserAgentOverride", {"userAgent": wanted.user_agent}
    yield "geolocation", "emulation.setGeolocationOverride", {"coordinates": coordinates}
    yield "offline", "emulation.setNetworkConditions", {"networkConditions": conditions}


@attrs.define
class Emulator:
    _link: Link
    _give_logins: Callable[[str, Logins], None]
    launched: Environment
    """What every space has without a command."""
    _given: dict[str, Environment] = attrs.Factory(dict)
    _allowed: set[tuple[str, str]] = attrs.Factory(set)
    """The spaces and origins that have been allowed to ask for the position."""

    def __attrs_post_init__(self) -> None:
        for event in ("navigationStarted", "navigationCommitted"):
            self._link.listen(f"browsingContext.{event}", self._on_navigation)

    def begin(self, space: str, ignore_certificates: bool) -> None:
        self._given[space] = attrs.evolve(self.launched, ignore_certificates=ignore_certificates)

    def given(self, space: str) -> Environment:
        return self._given.setdefault(space, self.launched)

    def emulate(self, space: str, wanted: Environment) -> None:
        was = self.given(space)
        if wanted.ignore_certificates != was.ignore_certificates:
            raise LaunchOnlyError("Give ignore_certificates to launch, or to a new space.")
        try:
            self._change(space, wanted)
        except EgosnapError:
            with contextlib.suppress(EgosnapError):
                self._change(space, was)
            raise

    def _change(self, space: str, wanted: Environment) -> None:
        for name, method, params in _commands(wanted):
            value = getattr(wanted, name)
            if value != getattr(self._given[space], name):
                self._send(name, value, method, params | {"userContexts": [space or "default"]})
                self._given[space] = attrs.evolve(self._given[space], **{name: value})
        self._give_logins(space, wanted.credentials)
        self._given[space] = wanted
        if wanted.geolocation:
            for tab in self._link.send("browsingContext.getTree", {"maxDepth": 0})["contexts"]:
                self.allow_position(tab["context"], tab["url"])
            return
        for allowed in [each for each in self._allowed.copy() if each[0] == space]:
            self._allowed.discard(allowed)
            self._link.send("permissions.setPermission", _permission(*allowed, "prompt"))

    def _send(self, name: str, value: Any, method: str, params: Message) -> None:
        try:
            self._link.connection.send(method, params, 20)
        except ProtocolError as error:
            cause = printable(error.message).rstrip(".")
            if error.code == "invalid argument":
                raise UsageError(f"The browser knows no {name} {value!r}: {cause}.") from error
            if name == "color_scheme" and not self._link.devtools:
                raise LaunchOnlyError(
                    "Firefox takes color_scheme only at launch. Give it there."
                ) from error
            is_lacking = error.code in ("unknown command", "unsupported operation")
            unsupported = UnsupportedError(f"This browser cannot set {name}: {cause}.")
            raise unsupported from None if is_lacking else error

    def allow_position(self, tab: str, url: str) -> None:
        """Call this before sending a tab off: a page may ask before its navigation is heard of."""
        if permission := self._permission_for({"context": tab, "url": url}):
            self._link.send("permissions.setPermission", permission)

    def _on_navigation(self, event: Message) -> None:
        if permission := self._permission_for(event):
            self._link.connection.post("permissions.setPermission", permission)

    def _permission_for(self, visit: Message) -> Message | None:
        """A permission is for one origin, so each is allowed as a tab goes to it."""
        context = self._link.contexts.known.get(visit["context"])
        given = self._given.get(context.space) if context else None
        if not (context and given and given.geolocation and (origin := origin_of(visit["url"]))):
            return None
        if (context.space, origin) in self._allowed:
            return None
        self._allowed.add((context.space, origin))
        return _permission(context.space, origin, "granted")

    def forget(self, space: str) -> None:
        self._given.pop(space, None)
        self._allowed -= {each for each in self._allowed.copy() if each[0] == space}
        self._give_logins(space, {})

    def restore(self) -> None:
        """Leave an attached browser as it was."""
        for space in [space for space in self._given if space]:
            self.forget(space)
        if "" in self._given:
            self._change("", self.launched)


def _permission(space: str, origin: str, state: str) -> Message:
    asked = {"descriptor": {"name": "geolocation"}, "state": state, "origin": origin}
    return asked | {"userContext": space or "default"}
