"""Everything that a program can rely on, as one fact to a line. `record.py` stores a release's.

A callable's line holds its parameters, with `...` for a default. Other lines are plain words.
"""

import enum
import importlib
import inspect
import re
from types import SimpleNamespace

import attrs
import click

import egosnap
from egosnap import hookspecs
from egosnap_cli._main import group
from egosnap_cli.session import Session, Settings
from egosnap_mcp._tools import Tools
from egosnap_pytest import plugin

MODULES = (
    "egosnap", "egosnap.aio", "egosnap.backend", "egosnap.errors", "egosnap_cli",
    "egosnap_cli.session", "egosnap_guard", "egosnap_mcp", "egosnap_pytest", "egosnap_script",
    "egosnap_session", "egosnap_trace",
)  # fmt: skip
MADE_ONLY_BY_EGOSNAP = ("Browser", "Node", "Page", "Snapshot")
SPECIAL = re.compile(r"__(a?enter|a?exit|call|iter|len|getitem|contains)__")


def surface():
    return sorted({*_names(), *_codes(), *_hooks(), *_commands(), *_pytest(), *_tools()})


def broken(released, current):
    """Return the released facts that no longer hold. Whatever was added is allowed."""
    calls = dict(fact[:-1].split("(", 1) for fact in current if fact.endswith(")"))

    def holds(fact):
        name, _, parameters = fact[:-1].partition("(")
        return name in calls and _accepts(_parsed(parameters), _parsed(calls[name]))

    return [fact for fact in sorted({*released} - {*current}) if not holds(fact)]


def _parsed(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None")).parameters


def _accepts(old, new):
    """Whether every call that fitted the `old` parameters means the same with the `new`."""
    for at, (name, was) in enumerate(old.items()):
        now = new.get(name)
        if now is None or now.kind != was.kind or (_required(now) and not _required(was)):
            return False
        if was.kind <= was.VAR_POSITIONAL and list(new).index(name) != at:
            return False
    return not any(_required(new[name]) for name in new.keys() - old.keys())


def _required(parameter):
    variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not variadic


def _call(name, function, private=()):
    parameters = [
        it.replace(annotation=it.empty, default=it.empty if it.default is it.empty else ...)
        for it in inspect.signature(function).parameters.values()
        if it.name not in ("self", "cls", *private)
    ]
    yield name + str(inspect.Signature(parameters)).replace("Ellipsis", "...")
    if inspect.iscoroutinefunction(function):
        yield f"{name} is async"


def _names():
    described = []
    for module in map(importlib.import_module, MODULES):
        ours = [name for name, it in vars(module).items() if inspect.getmodule(it) is module]
        for name in getattr(module, "__all__", filter(_is_public, ours)):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if inspect.isfunction(value):
                yield from _call(path, value)
            elif inspect.isclass(value) and value not in described:
                described.append(value)
                yield from _class(path, value)


def _class(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("egosnap")]
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
        return
    if issubclass(cls, BaseException):
        bases = [base.__name__ for base in cls.__mro__[1:-2] if _is_public(base.__name__)]
        yield from (f"{path} is caught as {base}" for base in bases)
    if issubclass(cls, egosnap.EgosnapError):
        yield f"{path}.code = {cls.code!r}"
    made = any("__init__" in vars(base) for base in ours) and not getattr(cls, "_is_protocol", 0)
    if made and cls.__name__ not in MADE_ONLY_BY_EGOSNAP:
        yield from _call(path, cls.__init__, [it.alias for it in fields if it.name[0] == "_"])
    for base in ours:
        assigned = re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(base))
        for name in filter(_is_public, {*vars(base), *inspect.get_annotations(base), *assigned}):
            member = getattr(cls, name, None)
            # Python passes the arguments of the other special methods, by position.
            if inspect.isroutine(member) and (name == "__call__" or name[0] != "_"):
                yield from _call(f"{path}.{name}", member)
            else:
                yield f"{path}.{name}"


def _is_public(name):
    return not name.startswith("_") or bool(SPECIAL.fullmatch(name))


def _codes(error=egosnap.EgosnapError):
    """Private errors count too, since a command prints their codes."""
    if error.__module__.startswith("egosnap"):
        yield f"error code {error.code}"
    for subclass in error.__subclasses__():
        yield from _codes(subclass)


def _hooks():
    """A hook may gain arguments, since a plugin takes only those that it names."""
    for name, hook in vars(hookspecs).items():
        if spec := getattr(hook, "egosnap_spec", None):
            yield f"hook {name} uses {'one result' if spec['firstresult'] else 'every plugin'}"
            yield from (f"hook {name} has {it}" for it in inspect.signature(hook).parameters)


def _commands():
    for name, command in {"": group, **group.commands}.items():
        start = f"command egosnap {name}".rstrip()
        yield start
        arguments = [it for it in command.params if isinstance(it, click.Argument)]
        for it in command.params:
            flags = [*it.opts, *it.secondary_opts]
            for flag in [f"argument {arguments.index(it) + 1}"] if it in arguments else flags:
                subject = f"{start} {flag}"
                yield f"{subject} {'is a switch' if getattr(it, 'is_flag', 0) else 'is a value'}"
                yield from [f"{subject} is optional"] * (not it.required)
                yield from [f"{subject} repeats"] * (it.multiple or it.nargs < 0)
                yield from [f"{subject} reads {it.envvar}"] * bool(it.envvar)
                yield from (f"{subject} may be {c}" for c in getattr(it.type, "choices", ()))


def _pytest():
    facts = []

    def addoption(flag, action="store", **_):
        facts.append(f"pytest option {flag} does {action}")

    options = SimpleNamespace(addoption=addoption)
    plugin.pytest_addoption(SimpleNamespace(getgroup=lambda _: options))
    return facts + [f"pytest fixture {it}" for it in vars(plugin) if it.startswith("egosnap_")]


def _tools():
    for tool in Tools(Session(Settings(headed=True)), ["SECRET"]).listed():
        yield f"tool {tool.name}"
        for name, schema in tool.input_schema["properties"].items():
            subject, item = f"tool {tool.name} {name}", schema.get("items", schema)
            yield f"{subject} is {'array of ' * ('items' in schema)}{item['type']}"
            yield from [f"{subject} is optional"] * (name not in tool.input_schema["required"])
            yield from (f"{subject} may be {choice}" for choice in item.get("enum", ()))
