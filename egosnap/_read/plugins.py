"""Loading plugins, so that a broken one stops nothing else."""

import inspect
import warnings
from collections.abc import Iterable, Sequence
from importlib.metadata import entry_points
from typing import Any

import pluggy

from egosnap import hookspecs
from egosnap.backend import Backend, BackendSpec, CaptureRequest, Document, Element, Query
from egosnap.errors import EgosnapWarning, UsageError
from egosnap.hookspecs import hookimpl

_HOOKS = sorted(name for name in vars(hookspecs) if name.startswith("egosnap_"))
_CALLED_IN_TURN = ("egosnap_backends", "egosnap_transform")
"""These are called one plugin at a time, so there is no joint result to wrap."""


class _AskTheBackend:
    @hookimpl(trylast=True)
    def egosnap_capture(self, backend: Backend, request: CaptureRequest) -> Document:
        return backend.capture(request)

    @hookimpl(trylast=True)
    def egosnap_resolve(self, backend: Backend, query: Query) -> Sequence[Element] | None:
        return backend.resolve(query)


def load_plugins(extra: Iterable[object] = ()) -> pluggy.PluginManager:
    """Return a new manager with the installed plugins, by name, then the caller's own."""
    manager = _new_manager()
    for entry in sorted(entry_points(group="egosnap"), key=lambda entry: entry.name):
        source = f"{entry.name} (from {entry.dist.name})" if entry.dist else entry.name
        try:
            _register(manager, entry.load(), source)
        except (Exception, SystemExit) as error:
            _skip(source, error)
    for number, plugin in enumerate(extra):
        source = f"{getattr(plugin, '__name__', type(plugin).__name__)} (plugins[{number}])"
        try:
            _register(manager, plugin, source)
        except (pluggy.PluginValidationError, UsageError) as error:
            raise UsageError(f"The plugin {source} does not fit the hooks. {error}") from error
    # Registered last, so that it also runs after any plugin that is marked `trylast`.
    manager.register(_AskTheBackend())
    return manager


def _new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager("egosnap")
    manager.add_hookspecs(hookspecs)
    return manager


def _register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    """Register all of a plugin's hooks or none."""
    if manager.is_registered(plugin):
        return
    trial = _new_manager()
    trial.register(plugin, name)
    implemented = {
        caller.name: caller.get_hookimpls() for caller in trial.get_hookcallers(plugin) or ()
    }
    for hook, implementations in implemented.items():
        if hook not in _HOOKS and not all(each.optionalhook for each in implementations):
            raise UsageError(f"There is no hook {hook}. Choose from {', '.join(_HOOKS)}.")
        if hook in _CALLED_IN_TURN and any(i.wrapper or i.hookwrapper for i in implementations):
            raise UsageError(f"{hook} cannot be a wrapper. Make it a plain function.")
        # Nothing would await it, so a check written this way would let every action through.
        if any(inspect.iscoroutinefunction(each.function) for each in implementations):
            raise UsageError(f"{hook} is async. Make it a plain function.")
    for hook in _HOOKS:
        if hook not in implemented and hasattr(plugin, hook):
            raise UsageError(f"{hook} is not marked. Put @egosnap.hookimpl above it.")
    manager.register(plugin, name)


def _skip(source: str, error: BaseException) -> None:
    cause = f"{type(error).__name__}: {error}"
    warnings.warn(f"The plugin {source} was skipped. {cause}", EgosnapWarning, stacklevel=2)


def _call(implementation: pluggy.HookImpl, **arguments: object) -> Any:
    """Call one implementation with those of the arguments that it takes."""
    return implementation.function(*(arguments[name] for name in implementation.argnames))


def backend_specs(manager: pluggy.PluginManager) -> dict[str, BackendSpec]:
    """Return the backends by name, best first. A later plugin's replaces an earlier one's."""
    specs: dict[str, BackendSpec] = {}
    for implementation in manager.hook.egosnap_backends.get_hookimpls():
        try:
            offered = _call(implementation) or ()
            if not isinstance(offered, Sequence) or not all(
                isinstance(spec, BackendSpec) for spec in offered
            ):
                raise TypeError("egosnap_backends must return a list of BackendSpec.")
            specs.update({spec.name: spec for spec in offered})
        except Exception as error:
            _skip(implementation.plugin_name, error)
    return dict(sorted(specs.items(), key=lambda item: (-(item[1].priority or 0), item[0])))


def transformed(manager: pluggy.PluginManager, document: Document) -> Document:
    """Pass a document through each plugin, in the order that pluggy calls them: latest first."""
    for implementation in reversed(manager.hook.egosnap_transform.get_hookimpls()):
        result = _call(implementation, document=document)
        if isinstance(result, Document):
            document = result
        elif result is not None:
            raise UsageError(
                f"egosnap_transform of the plugin {implementation.plugin_name} returned a "
                f"{type(result).__name__}. Return a Document, or None."
            )
    return document
