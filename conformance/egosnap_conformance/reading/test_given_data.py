"""The data that `evaluate` gives."""

import pytest

from egosnap import Capability, ScriptError

pytestmark = pytest.mark.needs(Capability.SCRIPTS)
REACTIVE = """<script>
  const reactive = (data) => new Proxy(data, {
    get: (target, key) => typeof target[key] === "object" && target[key] !== null
      ? reactive(target[key]) : target[key],
  });
  var state = reactive({boxes: 4, teas: [{name: "चाय", sold: null}]});
  var runs = 0;
</script>"""
STATE = {"boxes": 4, "teas": [{"name": "चाय", "sold": None}]}


def test_a_proxy_gives_its_data(show):
    page = show(REACTIVE)
    assert page.evaluate("state") == STATE
    assert page.evaluate("Promise.resolve(state.teas)") == STATE["teas"]
    nested = page.evaluate("({runs: ++window.runs, all: [state, state], on: new Date(0)})")
    assert nested == {"runs": 1, "all": [STATE, STATE], "on": "1970-01-01T00:00:00.000Z"}
    assert page.evaluate("runs") == 1


def test_a_proxy_that_cannot_be_read_is_an_error(show):
    page = show("<script>var gone = Proxy.revocable({}, {}); gone.revoke()</script>")
    for expression in ("gone.proxy", "[gone.proxy]"):
        with pytest.raises(ScriptError, match="revoked"):
            page.evaluate(expression)
    with pytest.raises(ScriptError, match="locked"):
        page.evaluate("[new Proxy({}, {ownKeys() { throw new Error('locked') }})]")
