"""Reading a policy, and matching its words and addresses."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from egosnap import Action, Setting
from egosnap_guard import Guard, PolicyError
from egosnap_guard._addresses import Origin, RequestPattern
from egosnap_guard._judging import judge
from egosnap_guard._kinds import KINDS
from egosnap_guard._words import Rule

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)
LISTS = ("forbid", "confirm", "origins", "allow_requests", "allow_keys", "stop_at")
KEYS = (*LISTS, "read_only", "allow_scripts", "version")
words = st.lists(st.sampled_from([*KINDS, "Transfer ownership", "रद्द करें", "删除"]), max_size=3)
policies = st.fixed_dictionaries(
    {},
    optional={
        "forbid": words,
        "confirm": words,
        "origins": st.sampled_from([["https://*.shop.example"], ["file://", "http://[::1]:80"]]),
        "read_only": st.booleans(),
        "allow_scripts": st.booleans(),
    },
)
scalars = st.booleans() | st.integers(-1, 2) | st.text(max_size=12)


def toml(policy):
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in policy.items())


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "policy.toml"

    def load(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Guard.from_file(path)

    return load


@seeded
@given(policies.filter(bool), st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n"]))
def test_a_file_means_what_the_same_keywords_do_however_it_was_saved(load, policy, mark, ending):
    assert load(mark + toml(policy).replace("\n", ending))._policy == Guard(**policy)._policy


@seeded
@given(policies, st.from_regex(r"[a-z_-]{1,10}", fullmatch=True).filter(lambda k: k not in KEYS))
def test_an_unknown_key_is_named(load, policy, key):
    with pytest.raises(PolicyError, match=f"policy.toml.*no key '{key}'"):
        load(toml({**policy, key: True}))


@seeded
@given(
    st.binary(max_size=30)
    | st.dictionaries(st.sampled_from(KEYS), scalars | st.lists(scalars), max_size=2).map(toml)
)
def test_any_file_gives_a_guard_or_a_policy_error(load, content):
    try:
        result = load(content)
    except PolicyError as error:
        result = str(error)
    assert isinstance(result, Guard) or result.startswith("Cannot use the policy")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("read-only = true", "Did you mean read_only"),
        ("approve = true", "no key 'approve'"),
        ('forbid = "delete"', "forbid is a list"),
        ('forbid = ["delete, archive"]', "not one word or phrase"),
        ('read_only = "false"', "true or false"),
        ('origins = ["shop.example"]', "not an origin"),
        ('origins = ["https://shop.example/admin"]', "no path"),
        ("origins = []", "origins is empty"),
        ('allow_requests = ["POST /search"]', "exceptions to read_only"),
        ('read_only = true\nallow_requests = ["/search"]', "a method and an address"),
        ('stop_at = ["otp"]', "Choose from captcha"),
        ("version = 2", "reads 1"),
        ('version = "1"', "a number, with no quotes"),
        ("", "no keys"),
        ('# forbid = ["pay"]\n', "no keys"),
        ("forbid = [delete]", "line 1"),
        ("forbid = []".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_explained(load, content, message):
    with pytest.raises(PolicyError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("entry", "commands", "others"),
    [
        (
            "delete",
            "DELETE|Yes, remove it|Move 3 items to Trash|हटाएँ|मिटायें|🗑️",
            "Deleted items|Undelete",
        ),
        ("archive", "Archive all|Save & archive|संग्रहित करें", "Archives|View archive|संग्रह"),
        ("mark", "Mark|Mark all as read|पढ़ा हुआ चिह्नित करें", "Bookmarks|Mark Otto|Markdown"),
        (
            "publish",
            "Save and publish|Post|Post comment|प्रकाशित करें",
            "Published|Edit post|Post title",
        ),
        (
            "pay",
            "Pay ₹790|Buy now|Place your order|भुगतान करें|ख़रीदें",
            "Payments|PayPal|Purchase history",
        ),
        ("send", "Send|Schedule send|संदेश भेजें|भेजिये", "Sent|Sender|Don’t send|Send date|भेजे गए"),
        ("Close account", "close  account|Yes, close account", "Close|Close accounts"),
        ("删除", "删除邮件", "删"),
    ],
)
def test_commands_are_whole_words(entry, commands, others):
    labels = f"{commands}|{others}".split("|")
    assert list(filter(Rule.parse(entry).is_in, labels)) == commands.split("|")


@pytest.mark.parametrize(
    ("origin", "url", "covered"),
    [
        ("https://Shop.example/", "https://shop.example:443/a?b", True),
        ("https://shop.example", "http://shop.example/", False),
        ("https://shop.example", "https://shop.example:8443/", False),
        ("https://shop.example", "https://shop.example.other.example/", False),
        ("https://shop.example", "https://shop.example@other.example/", False),
        ("https://*.shop.example", "https://a.b.shop.example/", True),
        ("https://*.shop.example", "https://myshop.example/", False),
        ("https://bücher.example", "https://xn--bcher-kva.example/", True),
        ("http://[::1]:8000", "http://[::1]:8000/", True),
        ("file://", "file:///tmp/page.html", True),
    ],
)
def test_an_origin_is_a_scheme_a_host_and_a_port(origin, url, covered):
    assert Origin.parse(origin).covers(url) == covered


def test_a_shortcut_with_the_space_bar_can_be_allowed():
    press = Action(name="press", page=None)
    setting = Setting(keys=(("Control", " "),), receivers=(SimpleNamespace(role="document"),))
    assert judge(Guard()._policy, press, setting)
    assert not judge(Guard(allow_keys=["Control+Space"])._policy, press, setting)


def test_an_exception_covers_its_method_and_its_whole_path():
    covers = RequestPattern.parse("post https://shop.example/खोज").covers
    url = "https://shop.example/%E0%A4%96%E0%A5%8B%E0%A4%9C"
    assert covers("POST", f"{url}?q=1")
    assert not covers("DELETE", url)
    assert not covers("POST", f"{url}/delete")
    assert not covers("POST", url.replace("shop", "other"))
