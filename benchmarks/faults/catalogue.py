"""The faults, and what each must end in."""

import signal
from collections.abc import Callable, Mapping

import attrs

from benchmarks.faults.processes import Process, spinning_renderer


@attrs.frozen
class Expected:
    """`endings` are error codes, or "ok:" and words that the snapshot or outcome must hold."""

    deadline: float
    endings: tuple[str, ...]


@attrs.frozen(kw_only=True)
class Fault:
    name: str
    moments: Mapping[str, Expected]
    """The calls that it strikes, with the seconds from the fault in which each must end."""
    page: str = "spin(6)"
    """What the page does once the call has reached it."""
    inject: Callable | None = None
    """What is done from outside meanwhile."""
    frame: str | None = None
    address: str = ""
    """Where a goto leads."""
    fatal: tuple[str, ...] = ()
    """The browsers whose session it ends. In the others, the tab and its neighbour must work on."""
    browsers: tuple[str, ...] = ("chrome", "firefox")
    places: tuple[str, ...] = ("local", "grid")
    own_grid: bool = False
    slow: bool = False


def within(deadline, *endings):
    return Expected(deadline, endings)


def kill_renderer(subject):
    spinning_renderer(subject.browser).signal(signal.SIGKILL)


def freeze(subject):
    subject.browser.signal(signal.SIGSTOP)


def cut_socket(subject):
    if subject.proxy:
        subject.proxy.cut()
    else:
        subject.send("cut", "bidi")


def signalling(number):
    return lambda subject: subject.worker.send_signal(number)


BOTH = ("chrome", "firefox")
GONE, UNKNOWN = "browser-gone", "unknown-result"
DEATH = {"snapshot": within(10, GONE), "click": within(10, UNKNOWN)}
SILENCE = {"snapshot": within(35, GONE), "click": within(20, UNKNOWN)}
ENDED = dict.fromkeys(("launch", "snapshot", "click"), within(5, "died"))
ACTED = {
    "click": within(10, "ok:clicked", UNKNOWN),
    "fill": within(10, "ok:could not be read back", UNKNOWN),
}
MOVED = {"snapshot": within(10, 'ok:[button] "Pay"'), **ACTED}
LOADING = "ok:still loading"

FAULTS = [
    Fault(
        name="browser-killed",
        inject=lambda subject: subject.browser.signal(signal.SIGKILL),
        moments=DEATH,
        fatal=BOTH,
    ),
    Fault(
        name="driver-killed",
        inject=lambda subject: subject.driver.signal(signal.SIGKILL),
        moments=DEATH,
        fatal=BOTH,
    ),
    Fault(
        name="renderer-killed",
        inject=kill_renderer,
        page="spin(20)",
        moments={"snapshot": within(10, "page-crashed", GONE), "click": within(10, UNKNOWN)},
        fatal=("firefox",),
    ),
    Fault(
        name="frame-renderer-killed",
        inject=kill_renderer,
        page="spin(20)",
        frame="other",
        moments={"snapshot": within(10, "ok:unread"), "click": within(10, UNKNOWN, "ok:unread")},
        browsers=("chrome",),
    ),
    Fault(
        name="browser-frozen",
        inject=freeze,
        page="spin(60)",
        moments=SILENCE,
        places=("local",),
        fatal=BOTH,
        slow=True,
    ),
    Fault(
        name="node-killed",
        inject=lambda subject: Process.of(subject.grid.node).signal(signal.SIGKILL),
        moments=DEATH,
        fatal=BOTH,
        places=("grid",),
        own_grid=True,
    ),
    Fault(
        name="session-ended",
        inject=lambda subject: subject.grid.end_session(subject.session, wait=False),
        moments={"snapshot": within(15, GONE, "page-closed"), "click": within(15, UNKNOWN)},
        page="spin(15)",
        fatal=BOTH,
        places=("grid",),
    ),
    Fault(
        name="session-expired",
        moments={"idle": within(10, GONE)},
        fatal=BOTH,
        places=("grid",),
        own_grid=True,
    ),
    Fault(name="socket-cut", inject=cut_socket, moments=DEATH, fatal=BOTH),
    Fault(
        name="socket-silent",
        inject=lambda subject: subject.proxy.mute(),
        moments=SILENCE,
        fatal=BOTH,
        places=("grid",),
        slow=True,
    ),
    Fault(
        name="devtools-socket-cut",
        inject=lambda subject: subject.send("cut", "devtools"),
        page="spin(2)",
        moments=MOVED,
        browsers=("chrome",),
        places=("local",),
    ),
    Fault(name="navigation", page="location.assign('/page'); spin(1.5)", moments=MOVED),
    Fault(name="reload", page="location.reload(); spin(1.5)", moments=MOVED),
    Fault(
        name="frame-removed",
        page="spin(1.5); frameElement.remove()",
        frame="same",
        moments={"snapshot": within(10, "ok:Outer"), **ACTED},
    ),
    Fault(
        name="page-loop",
        page="for (;;);",
        moments={
            # Firefox stops the script after 20 s.
            "snapshot": within(35, "timeout", 'ok:[button] "Pay"'),
            "click": within(20, UNKNOWN),
        },
        slow=True,
    ),
    Fault(
        name="timer-loop",
        page="setInterval(() => { for (;;); }); for (;;);",
        moments={"click": within(20, UNKNOWN)},
        browsers=("chrome",),
        slow=True,
    ),
    Fault(
        name="frame-loop",
        page="for (;;);",
        frame="other",
        moments={"snapshot": within(8, "ok:unread"), "click": within(20, UNKNOWN)},
        slow=True,
    ),
    Fault(
        name="no-response",
        page="location.assign('/silent')",
        address="/silent",
        moments={
            "goto": within(38, "navigation"),
            "click": within(40, LOADING, "ok:could not be read afterwards"),
        },
        slow=True,
    ),
    Fault(
        name="endless-response",
        page="location.assign('/endless')",
        address="/endless",
        moments={"goto": within(38, LOADING), "click": within(40, LOADING)},
        slow=True,
    ),
    Fault(
        name="download-cut",
        page="location.assign('/file')",
        moments={"click": within(15, "ok:cut off")},
    ),
    Fault(
        name="ctrl-c",
        inject=signalling(signal.SIGINT),
        page="spin(2)",
        moments=dict.fromkeys(("snapshot", "click"), within(5, "KeyboardInterrupt")),
    ),
    Fault(name="sigterm", inject=signalling(signal.SIGTERM), moments=ENDED, fatal=BOTH),
    Fault(
        name="sigkill",
        inject=signalling(signal.SIGKILL),
        moments={"click": ENDED["click"]},
        fatal=BOTH,
    ),
]
BY_NAME = {fault.name: fault for fault in FAULTS}
