"""What a session leaves on disk, so that it can be listed, and started again as it was."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import attrs

from egosnap import UsageError

_HEAD = {"format": "egosnap-session", "version": 1}
_ENDINGS = {"idle": "ended because it was idle", "signal": "was stopped by a signal"}


@attrs.frozen(kw_only=True)
class Record:
    pid: int
    settings: dict[str, Any]
    """The flags that it was started with."""
    max_tokens: int
    last_ref: int
    url: str
    waiting: str | None
    """What a person is needed for."""
    ended: str | None

    @property
    def fate(self) -> str:
        """What became of a session that does not answer."""
        return _ENDINGS.get(self.ended or "", "crashed")

    def write(self, socket: Path) -> None:
        draft = socket.with_suffix(".draft")
        draft.write_text(json.dumps(_HEAD | attrs.asdict(self)), "utf-8")
        draft.replace(socket.with_suffix(".json"))

    @classmethod
    def read(cls, socket: Path) -> Record | None:
        path = socket.with_suffix(".json")
        try:
            data = json.loads(path.read_bytes())
            if {key: data.pop(key) for key in _HEAD} == _HEAD:
                return cls(**data)
        except FileNotFoundError:
            return None
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        # Ignoring the file could restart the session without the policy that it had.
        raise UsageError(
            f"{path} is damaged, or from another version of egosnap. "
            f"Forget it with `egosnap close --session {socket.stem}`."
        )
