"""A record of what was done in a browser, and a report of it. See docs/reference/trace.md."""

from egosnap_trace._recorder import Trace
from egosnap_trace._report import write_report
from egosnap_trace._secrets import Secrets

__all__ = ["Secrets", "Trace", "write_report"]
