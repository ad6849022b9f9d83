"""Running a verb, and judging what it said by the library's own model."""

import re
import time

import pytest

from egosnap import EgosnapError, NotAcceptedError

RIGHT = "right"
FALSE_SUCCESS = "FALSE SUCCESS"
FALSE_ERROR = "FALSE ERROR"
HONEST_FAILURE = "honest failure"
REFUSAL = "expected refusal"
VERDICTS = (RIGHT, FALSE_SUCCESS, FALSE_ERROR, HONEST_FAILURE, REFUSAL)
PROPERTY = "kit step"
GRACE = 1.0
"""Seconds that a model may lag, as when it is saved at the end of an animation."""

MODEL_AND_LEFTOVERS = """(() => {
  const all = (css) => [...document.querySelectorAll(css)];
  const shown = (css) => all(css).filter((e) => e.checkVisibility({ visibilityProperty: true }));
  return {
    model: model(),
    typed: all("input").map((input) => input.value).filter(Boolean),
    open: all("[role=combobox][aria-expanded=true]").length + shown("[role=listbox]").length,
    dialogs: shown("dialog, [role=dialog]").length,
  };
})()"""


class NotOfferedError(Exception):
    """The snapshot lacks what a step needs."""


def control(role=None, name=".*", nth=0):
    """Return a target that is looked up when it is used. `role` and `name` are whole patterns."""

    def find(page):
        snapshot = page.snapshot()
        nodes = [
            node
            for node in snapshot.find(None, None)
            if re.fullmatch(role or ".*", node.role) and re.fullmatch(name, node.name)
        ]
        found = [node.ref for node in nodes if node.ref] or nodes
        if not -len(found) <= nth < len(found):
            raise NotOfferedError(f"no {role} {name!r} at index {nth} in:\n{snapshot}")
        return found[nth]

    return find


class Kit:
    """A page of the site. A step is a verb's name and its arguments."""

    def __init__(self, page, url, record):
        self.page, self._url, self._record = page, url, record

    def open(self, name):
        self.page.goto(f"{self._url}{name}.html")
        deadline = time.monotonic() + 20
        while not self.page.evaluate("'model' in window"):
            assert time.monotonic() < deadline, f"{name} did not start"
            time.sleep(0.02)
        return self.page.evaluate("model()")

    def do(self, verb, *arguments, **options):
        """Run a step that only prepares for another, and is not counted."""
        arguments = [each(self.page) if callable(each) else each for each in arguments]
        return getattr(self.page, verb)(*arguments, **options)

    def check(self, *step, expect, read="model()", refuse=False, **options):
        """Run a step, and fail unless both its answer and the value of `read` are as expected.

        `expect` is that value, or a test of the value and the outcome.
        """
        outcome = error = None
        try:
            outcome = self.do(*step, **options)
        except (EgosnapError, NotOfferedError) as raised:
            error = raised
        deadline = time.monotonic() + GRACE
        while True:
            model = self.page.evaluate(read)
            matches = expect(model, outcome) if callable(expect) else model == expect
            if matches or time.monotonic() > deadline:
                break
            time.sleep(0.05)

        if error is None:
            verdict = RIGHT if matches and not refuse else FALSE_SUCCESS
        elif refuse:
            verdict = REFUSAL if matches and isinstance(error, NotAcceptedError) else HONEST_FAILURE
        else:
            verdict = FALSE_ERROR if matches else HONEST_FAILURE
        self._record(PROPERTY, verdict)
        if verdict not in (RIGHT, REFUSAL):
            said = f"{type(error).__name__}: {error}" if error else str(outcome)
            wanted = expect.__doc__ if callable(expect) else _short(expect)
            pytest.fail(
                f"{verdict} in {step[0]}\nmodel:    {_short(model)}\nexpected: {wanted}\n"
                f"said:     {said[:2000]}",
                pytrace=False,
            )

    def check_refusal(self, *step):
        """Expect a step to raise, and to leave the model and the page as they were."""
        before = self.page.evaluate(MODEL_AND_LEFTOVERS)
        self.check(*step, expect=before, read=MODEL_AND_LEFTOVERS, refuse=True)


def _short(value):
    text = repr(value)
    return text if len(text) < 600 else f"{text[:300]} … {text[-200:]} ({len(text)} characters)"
