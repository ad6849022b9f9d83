"""Loading plugins, so that a broken one stops nothing else."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from importlib.metadata import entry_points

import pluggy

from egosnap import hookspecs
from egosnap.backend import Backend, BackendSpec, CaptureRequest, Document, Element, Query
from egosnap.errors import EgosnapWarning, UsageError
from egosnap.hookspecs import hookimpl


class _AskTheBackend:
    @hookimpl(trylast=True)
    def egosnap_capture(self, backend: Backend, request: CaptureRequest) -> Document:
        return backend.capture(request)

    @hookimpl(trylast=True)
    def egosnap_resolve(self, backend: Backend, query: Query) -> Sequence[Element] | None:
        return backend.resolve(query)


def load_plugins(extra: Iterable[object] = ()) -> pluggy.PluginManager:
    """Return a new manager with the installed plugins, then the caller's own."""
    manager = pluggy.PluginManager("egosnap")
    manager.add_hookspecs(hookspecs)
    manager.register(_AskTheBackend())
    for entry in entry_points(group="egosnap"):
        source = f"{entry.name} (from {entry.dist.name})" if entry.dist else entry.name
        try:
            _register(manager, entry.load(), source)
        except Exception as error:
            _skip(source, error)
    for plugin in extra:
        if not manager.is_registered(plugin):
            try:
                _register(manager, plugin, None)
            except pluggy.PluginValidationError as error:
                raise UsageError(f"A plugin does not fit egosnap's hooks: {error}") from error
    return manager


def _register(manager: pluggy.PluginManager, plugin: object, name: str | None) -> None:
    """Register all of a plugin's hooks or none."""
    trial = pluggy.PluginManager("egosnap")
    trial.add_hookspecs(hookspecs)
    trial.register(plugin, name)
    trial.check_pending()
    manager.register(plugin, name)


def _skip(source: str, error: Exception) -> None:
    cause = f"{type(error).__name__}: {error}"
    warnings.warn(f"The plugin {source} was skipped. {cause}", EgosnapWarning, stacklevel=2)


def backend_specs(manager: pluggy.PluginManager) -> dict[str, BackendSpec]:
    """Return the backends by name, best first. A later plugin's replaces an earlier one's."""
    specs: dict[str, BackendSpec] = {}
    for implementation in manager.hook.egosnap_backends.get_hookimpls():
        try:
            offered: Sequence[BackendSpec] = implementation.function() or ()  # type: ignore[assignment]
            specs.update({spec.name: spec for spec in offered})
        except Exception as error:
            _skip(implementation.plugin_name, error)
    return dict(sorted(specs.items(), key=lambda item: (-(item[1].priority or 0), item[0])))


def transformed(manager: pluggy.PluginManager, document: Document) -> Document:
    for implementation in manager.hook.egosnap_transform.get_hookimpls():
        result = implementation.function(document)
        if isinstance(result, Document):
            document = result
    return document
