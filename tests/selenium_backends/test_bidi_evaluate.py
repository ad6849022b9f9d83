"""`evaluate` holds a result in case it has a Proxy, and must let go of it again."""

import pytest

import egosnap
from egosnap_selenium._wire.connection import Connection
from egosnap_selenium._wire.errors import ProtocolError


@pytest.mark.parametrize("name", ["chrome", "firefox"])
def test_no_handle_outlives_its_call(name, site, monkeypatch):
    held, take = [], Connection._take

    def note(connection, message):
        reply = message.get("result", {})
        value = reply.get("result") or reply.get("exceptionDetails", {}).get("exception", {})
        if "realm" in reply and "handle" in value:
            held.append((connection, reply["realm"], value["handle"]))
        take(connection, message)

    monkeypatch.setattr(Connection, "_take", note)
    with egosnap.launch(name, backend="bidi") as browser:
        page = browser.open(site.url(site.add("<p>Tea")))
        assert page.evaluate("[1]") == page.evaluate("new Proxy([1], {})") == [1]
        assert page.evaluate("a = {}; a.a = new Proxy(a, {get: (_, k) => a[k]}); a.a") == {
            "a": None
        }
        for failing in ("nowhere", "new Proxy({}, {ownKeys: () => nowhere})"):
            with pytest.raises(egosnap.ScriptError, match="nowhere"):
                page.evaluate(failing)
        with pytest.raises(egosnap.DialogOpenError):
            page.evaluate("alert(); [1]")
        page.accept_dialog()
        page.evaluate("1")
        assert len(held) == 6
        for connection, realm, handle in held:
            use = {"functionDeclaration": "() => 1", "this": {"handle": handle}}
            with pytest.raises(ProtocolError, match="no such handle"):
                connection.send(
                    "script.callFunction",
                    {**use, "target": {"realm": realm}, "awaitPromise": False},
                )
