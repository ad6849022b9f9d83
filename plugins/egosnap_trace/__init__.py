"""A record of what was done in a browser, and a report of it. See docs/reference/trace.md."""

from egosnap_trace._export import as_test, write_test
from egosnap_trace._recorder import Trace
from egosnap_trace._report import write_report

__all__ = ["Trace", "as_test", "write_report", "write_test"]
