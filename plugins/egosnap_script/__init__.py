"""The injected script, for any backend that can run JavaScript in a frame.

Subclass `ScriptBackend`, and give it a way to run the script and a way to send input.
"""

from egosnap_script._backend import Reply, ScriptBackend, Stroke
from egosnap_script._source import evaluation, installer, new_channel, preload, tables

__all__ = [
    "Reply", "ScriptBackend", "Stroke", "evaluation", "installer", "new_channel", "preload",
    "tables",
]  # fmt: skip
