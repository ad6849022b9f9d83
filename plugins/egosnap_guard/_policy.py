"""A policy: checking it, and reading it from a file."""

import difflib
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from egosnap_guard._addresses import Origin, RequestPattern
from egosnap_guard._errors import PolicyError
from egosnap_guard._words import Rule

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT_VERSION = 1
FLAGS = ("captcha", "payment", "login-code", "permission")
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_BLANK = ("about:blank", "about:srcdoc")


@attrs.frozen(kw_only=True)
class Policy:
    forbid: tuple[Rule, ...]
    confirm: tuple[Rule, ...]
    origins: tuple[Origin, ...]
    read_only: bool
    allow_requests: tuple[RequestPattern, ...]
    allow_scripts: bool
    allow_keys: frozenset[str]
    stop_at: frozenset[str]

    def __attrs_post_init__(self) -> None:
        if self.allow_requests and not self.read_only:
            raise PolicyError("allow_requests lists exceptions to read_only. Turn that on too.")
        if unknown := sorted(self.stop_at.difference(FLAGS)):
            raise PolicyError(f"stop_at has {unknown[0]!r}. Choose from {', '.join(FLAGS)}.")

    def allows_address(self, url: str) -> bool:
        unlimited = not self.origins or url.partition("#")[0] in _BLANK
        return unlimited or any(origin.covers(url) for origin in self.origins)

    def allows_method(self, method: str, url: str) -> bool:
        unlimited = not self.read_only or method in _SAFE_METHODS
        return unlimited or any(pattern.covers(method, url) for pattern in self.allow_requests)


def checked_texts(key: str, value: object) -> list[str]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise PolicyError(f'{key} is a list, as in {key} = ["…"], not {value!r}.')
    items = list(value)
    if wrong := [item for item in items if not (isinstance(item, str) and item.strip())]:
        raise PolicyError(f"{key} has {wrong[0]!r}. Give each entry as some text in quotes.")
    return [item.strip() for item in items]


def checked_switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise PolicyError(f"{key} is true or false, with no quotes, not {value!r}.")
    return value


def read_policy(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Return a file's keys, whose values are yet to be checked."""
    try:
        given = tomllib.loads(Path(path).expanduser().read_text("utf-8-sig"))
    except OSError as error:
        raise PolicyError(f"{error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise PolicyError("It is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise PolicyError(f"It is not valid TOML: {error}.") from error
    if not given:
        # A failed save can leave an empty file, which must not be read as "no limits".
        raise PolicyError(
            f"It has no keys. Add some, or for the defaults write version = {FORMAT_VERSION}."
        )
    keys = [*attrs.fields_dict(Policy), "version"]
    for key in given:
        if key not in keys:
            close = difflib.get_close_matches(key.lower(), keys, 1)
            advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(keys)}."
            raise PolicyError(f"There is no key {key!r}. {advice}")
    if given.get("origins") == []:
        raise PolicyError("origins is empty. List some, or leave the key out to allow them all.")
    version = given.pop("version", FORMAT_VERSION)
    if isinstance(version, str | bool):
        raise PolicyError(f"version is a number, with no quotes, not {version!r}.")
    if version != FORMAT_VERSION:
        raise PolicyError(f"Its version is {version!r}; this egosnap reads {FORMAT_VERSION}.")
    return given
