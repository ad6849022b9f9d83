"""One fault at one moment: inject it, and judge how the call ends and what works afterwards."""

import time

from benchmarks.faults.processes import children, descendants
from benchmarks.faults.site import Site
from benchmarks.faults.subject import PATIENCE, FailedError

SESSION_TIMEOUT = 10
"""The shortest that a Grid node accepts."""
RECOVERY_DEADLINE = 35.0
ACTIONS = {"click": ("button",), "fill": ("input", "Ada")}


def strike(subject, fault, moment, hurry=None):
    """Return how the call ended, and the seconds from the fault. Raise if it ended wrongly.

    `hurry` shortens every deadline in the worker to that many seconds.
    """
    expected = fault.moments[moment]
    with Site() as site:
        if moment == "launch":
            _begin_launch(subject)
        else:
            subject.call("open", "neighbour", site.page())
            subject.call("open", "victim", site.page(fault.page, fault.frame))
            subject.call("page", "victim", "snapshot")
            if hurry:
                subject.call("hurry", hurry)
            _begin_call(subject, site, fault, moment)
        subject.note_processes()
        if fault.inject:
            if not subject.answers.empty():
                raise FailedError(f"the call ended before the fault: {subject.answers.get()}")
            fault.inject(subject)
        start = time.monotonic()
        kind, text = subject.answer(expected.deadline)
        seconds = time.monotonic() - start
        ending = next((each for each in expected.endings if _fits(each, kind, text)), None)
        if ending is None:
            raise FailedError(f"ended in {kind}: {text!r}")
        if kind == "died":
            subject.worker.wait()
        elif subject.name not in fault.fatal:
            _check_recovery(subject, site)
            site.hits -= 1
        elif not fault.slow:
            _check_gone(subject)
        if site.hits != (moment in ACTIONS):
            raise FailedError(f"the action reached the page {site.hits} times")
        if kept := [path.name for path in subject.downloads.glob("*")]:
            raise FailedError(f"kept a partial download: {kept}")
        return ending, seconds


def _fits(ending, kind, text):
    wanted, _, words = ending.partition(":")
    return kind == wanted and words in text


def _begin_launch(subject):
    """Return once the driver has started a browser, which is long before that is ready."""
    parent = subject.grid.node if subject.grid else subject.worker.pid
    subject.begin_launch()
    deadline = time.monotonic() + PATIENCE
    while not any(descendants(driver.pid) for driver in children(parent)):
        if time.monotonic() > deadline:
            raise FailedError("no browser was started")
        time.sleep(0.01)


def _begin_call(subject, site, fault, moment):
    """Return with the call waiting on a page that is busy."""
    if moment == "goto":
        subject.send("page", "victim", "goto", site.origin + fault.address)
    elif moment == "idle":
        time.sleep(SESSION_TIMEOUT + 2)
        # A node looks for expired sessions every 30 s.
        if subject.grid.sessions(wait=45):
            raise FailedError("the session did not expire")
        subject.send("page", "victim", "snapshot")
    elif moment == "snapshot":
        window = "frames[0]" if fault.frame else "window"
        script = f"void setTimeout(() => {window}.postMessage('', '*'), 300)"
        subject.call("page", "victim", "evaluate", script)
        _await_page(site)
        subject.send("page", "victim", "snapshot")
        time.sleep(0.2 * bool(fault.inject))
    else:
        target, *rest = ACTIONS[moment]
        subject.send("page", "victim", moment, "iframe >> " * bool(fault.frame) + target, *rest)
        _await_page(site)


def _await_page(site):
    if not site.began.wait(PATIENCE):
        raise FailedError("the call never reached the page")
    time.sleep(0.3)


def _check_recovery(subject, site):
    for name, method, *arguments in [
        ("neighbour", "snapshot"),
        ("victim", "goto", site.page()),
        ("victim", "snapshot"),
        ("victim", "click", "button"),
    ]:
        text = subject.call("page", name, method, *arguments, deadline=RECOVERY_DEADLINE)
        if method == "snapshot" and '[button] "Pay"' not in text:
            raise FailedError(f"afterwards the {name} tab read {text!r}")
    for name in ("victim", "neighbour"):
        subject.call("page", name, "close", deadline=RECOVERY_DEADLINE)


def _check_gone(subject):
    """A browser that is quitting may first close its tabs."""
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        subject.send("page", "neighbour", "snapshot")
        if (answer := subject.answer(10)).kind == "browser-gone":
            return
        if answer.kind != "page-closed":
            break
        time.sleep(0.1)
    raise FailedError(f"the next call ended in {answer}")
