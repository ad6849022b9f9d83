"""An action, as plugins see it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from egosnap._act.setting import Setting
from egosnap._model.snapshot import Node

if TYPE_CHECKING:
    from egosnap._page import Page


@attrs.frozen(kw_only=True)
class Action:
    """One call of a method of `Page`."""

    name: str
    """The method of `Page`: click, fill, goto and so on."""
    page: Page = attrs.field(repr=False)
    target: str | None = None
    """The target as the caller wrote it."""
    node: Node | None = None
    """The element that it resolved to."""
    arguments: Mapping[str, Any] = attrs.field(factory=dict)
    """Text that is meant for a secret field is masked."""
    secret: str | None = attrs.field(default=None, repr=False)
    """The text that `arguments` masks, so that a plugin can keep its echoes out of a record."""
    number: int = attrs.field(factory=itertools.count(1).__next__)
    """The same in every hook call for one action, and different for the next."""
    _read_setting: Callable[[bool], Setting] | None = attrs.field(
        default=None, repr=False, eq=False
    )

    def setting(self, fresh: bool = False) -> Setting:
        """Ask the page what the action would set off. Call it in `egosnap_before_action`.

        With `fresh` the page is read again first, and `StaleRefError` is raised if the element is
        no longer the one that the action resolved to.
        """
        return self._read_setting(fresh) if self._read_setting else Setting()
