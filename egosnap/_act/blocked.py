"""Telling the caller of requests that a plugin's filter kept from being sent."""

import contextlib
from collections.abc import Iterator, Sequence

import attrs

from egosnap._model.outcome import Outcome
from egosnap._read.reader import Reader
from egosnap.backend import Blocked, RequestFilter
from egosnap.errors import NavigationError

_MAX_TOLD = 3


def with_blocked(outcome: Outcome, reader: Reader) -> Outcome:
    reasons = tuple(dict.fromkeys(str(each.error) for each in _taken(reader)))
    notes = [f"blocked: {reason}" for reason in reasons[:_MAX_TOLD]]
    if len(reasons) > _MAX_TOLD:
        notes.append(f"blocked: {len(reasons) - _MAX_TOLD} more requests")
    return attrs.evolve(outcome, notes=(*outcome.notes, *notes), blocked=reasons)


@contextlib.contextmanager
def loading(reader: Reader) -> Iterator[None]:
    """If a navigation fails because it was blocked, raise the filter's own error."""
    try:
        yield
    except NavigationError as failure:
        stopped = [each.error for each in _taken(reader) if each.request.navigation]
        if stopped:
            raise stopped[-1] from failure
        raise


def _taken(reader: Reader) -> Sequence[Blocked]:
    backend = reader.backend
    return backend.blocked_requests(reader.tab) if isinstance(backend, RequestFilter) else ()
