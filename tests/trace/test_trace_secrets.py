"""What is taken for a secret, and what is not."""

from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from egosnap import Secrets
from egosnap._model.text import collapse, defused, quoted


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("https://asha:pw@a.example/", "https://a.example/"),
        ("/cb?code=abc&state=1#id_token=xyz", "/cb?code=(hidden)&state=1#id_token=(hidden)"),
        ("/a;jsessionid=77?apiKey=k", "/a;jsessionid=(hidden)"),
        ("/f?X-Amz-Signature=0a&authKey=1", "/f?X-Amz-Signature=(hidden)&authKey=(hidden)"),
        ("/in?next=%2Fcb%3Ftoken%3Dabc&a=1", "/in?next=(hidden)&a=1"),
        ("/in?next=%2Fcb%3FaccessKey%3Dabc", "/in?next=(hidden)"),
        ("/in?next=/cb?token=abc", "/in?next=(hidden)"),
        ("http://a.example/reset/9f86d081884c7d659a2feaa0c55ad015", "http://a.example/reset/(hidden)"),
        ('link[href="r/Zk3xQ9vLmB7tYw2NcR5hJd"]', 'link[href="r/(hidden)"]'),
        ("Bearer eyJhbGciOiJIUzI1NiJ9.e30.c2ln", "Bearer (hidden)"),
        ("/?token=t0k3n-4711 is t0k3n-4711", "/?token=(hidden) is (hidden)"),
    ],
)  # fmt: skip
def test_a_token_in_an_address_is_hidden(text, scrubbed):
    assert Secrets().scrub(text) == scrubbed


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example/search?q=token&author=asha&keywords=tea&zipcode=110001&shipping=1",
        "https://a.example/blog/release-notes-for-python3-2026-03-01",
        "https://a.example/api/AbstractSingletonProxyFactory.html#module-urllib.parse",
        "Write to asha@a.example about the password reset",
    ],
)
def test_ordinary_text_is_kept(text):
    assert Secrets().scrub(text) == text


@pytest.mark.parametrize(
    ("secret", "text", "scrubbed"),
    [
        ("4242424242424242", "Card 4242 4242-4242 4242.", "Card (hidden)."),
        ("123", "Code 123 for order #1234", "Code (hidden) for order #1234"),
        ("hunter2-hunter3", 'clicked "Use HUNTER2-h…"', 'clicked "Use (hidden)…"'),
        ("k9x2", "id=Ak9x2B, or K9-X2", "id=A(hidden)B, or (hidden)"),
        ("k9//x@z", "<k9//x@z>", "<(hidden)>"),
        ("a     b c", "<a     b c>", "<(hidden)>"),
        ("-" * 40 + "x", "-" * 200, "-" * 200),
        ("hidden", "value=(hidden) hidden", "value=(hidden) (hidden)"),
    ],
)
def test_an_echo_is_hidden(secret, text, scrubbed):
    secrets = Secrets()
    secrets.add(secret)
    assert secrets.scrub(text) == scrubbed


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from('aZ9 "\\@[]=&%+/?#;.*(|é字😀'), max_size=20))
def test_a_secret_is_hidden_in_each_spelling(middle):
    secret = f"qx{middle}xq"
    secrets = Secrets()
    secrets.add(secret)
    for spell in (str, str.upper, collapse, quoted, defused, quote, quote_plus):
        for hide in (secrets.scrub, secrets.mask):
            assert hide(f"< {spell(secret)} >").replace('"', "") == "< (hidden) >"


def test_masking_keeps_what_an_agent_works_from():
    secrets = Secrets()
    for secret in ("1234", "12", "hunter2"):
        secrets.add(secret)
    needed = "@1234 Page 12 http://a/9f86d081884c7d659a2feaa0c55ad015?key=k"
    data = {"text": needed, "lines": ["PIN 1234", "asha@hunter2"], "count": 1234}
    assert secrets.mask(data) == data | {"lines": ["PIN (hidden)", "asha@(hidden)"]}
    assert secrets.scrub(needed) == "@(hidden) Page (hidden) http://a/(hidden)?key=(hidden)"
