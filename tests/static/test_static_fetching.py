import contextlib
import gzip
import socket
import threading

import pytest

import egosnap
from egosnap_conformance.helpers import lines
from egosnap_static import _backend
from egosnap_static._fetch.fetcher import MAX_BYTES


@pytest.fixture
def private(tmp_path):
    (path := tmp_path / "private.html").write_text("<p>PRIVATE")
    return path


@contextlib.contextmanager
def raw_server(*replies, drip=b""):
    """Answer one connection with each reply, and yield the URL and the requests."""
    requests, done = [], threading.Event()

    def serve(server):
        with contextlib.suppress(OSError):
            for reply in replies:
                with server.accept()[0] as connection:
                    requests.append(connection.recv(65536).decode())
                    connection.sendall(reply)
                    while drip and not done.wait(0.02):
                        connection.sendall(drip)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, args=[server], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.getsockname()[1]}/", requests
        finally:
            done.set()


LURES = {
    "iframe": "<iframe src='{url}'></iframe>",
    "upper case": "<iframe src=' FI\nLE://{path}'></iframe>",
    "object": "<object data='{url}'></object>",
    "embed": "<embed src='{url}'>",
    "frame": "<frameset><frame src='{url}'></frameset>",
    "base": "<base href='{url}'><iframe src=private.html></iframe>",
    "srcdoc": """<iframe srcdoc="<iframe src='{url}'></iframe>"></iframe>""",
    "data": """<iframe src="data:text/html,<iframe src='{url}'></iframe>"></iframe>""",
    "refresh": "<meta http-equiv=refresh content='0; url={url}'>",
}


@pytest.mark.parametrize("lure", LURES)
def test_a_remote_page_cannot_embed_a_local_file(show, private, lure):
    text = str(show(LURES[lure].format(url=private.as_uri(), path=private)).snapshot())
    assert "PRIVATE" not in text
    assert "only a local page may lead to a local file" in text


@pytest.mark.parametrize("lure", [name for name in LURES if name != "data"])
def test_a_local_page_can(static, private, lure):
    page = private.with_name("page.html")
    page.write_text(LURES[lure].format(url=private.as_uri(), path=private))
    assert "PRIVATE" in str(static.open(page).snapshot())


@pytest.mark.parametrize("target", ["_self", "_top", "_blank"])
def test_a_remote_link_cannot_open_a_local_file_even_inside_one(static, site, private, target):
    remote = site.add(f"<base href={private.as_uri()}><a href=private.html target={target}>Go</a>")
    (outer := private.with_name("outer.html")).write_text(f"<iframe src={remote}></iframe>")
    for address in (remote, outer):
        with pytest.raises(egosnap.NavigationError, match="only a local page"):
            static.open(address).click("loc=text:Go")
    assert len(static.pages) == 2


def test_a_redirect_cannot_reach_a_local_file(show, private):
    with pytest.raises(egosnap.NavigationError, match="not on the web"):
        show(b"", status=302, headers={"Location": private.as_uri()})


@pytest.mark.parametrize("kind", ["text/html", "application/xhtml+xml"])
def test_entities_read_no_file(show, private, kind):
    html = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{private.as_uri()}">]><html><p>&x;</p></html>'
    assert lines(show(html, headers={"Content-Type": kind}).snapshot())[-1] == "&x;"


def test_redirects_and_refreshes_are_followed(static, site):
    goal = site.add("<p>Arrived")
    moved = site.add(b"", status=301, headers={"Location": goal})
    assert static.open(f"{moved}#part").snapshot().url == f"{goal}#part"
    refresh = site.add(f"<META HTTP-EQUIV=Refresh CONTENT='0;URL={moved}'>")
    assert static.open(refresh).snapshot().url == goal


def test_endless_redirects_end(show):
    with pytest.raises(egosnap.NavigationError, match="too many times"):
        show(b"", status=302, headers={"Location": "?again"})


def test_cookies_and_credentials_go_to_their_own_site_alone(static):
    page = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>In"
    moved = "HTTP/1.0 302 Found\r\nSet-Cookie: k=v\r\nLocation: {}\r\n\r\n"
    with raw_server(page) as (other, foreign):
        other = other.replace("127.0.0.1", "localhost")
        with raw_server(*(moved.format(to).encode() for to in ("/b", other))) as (url, own):
            static.open(url.replace("//", "//me:p%40ss@"))
    assert "Authorization: Basic bWU6cEBzcw==" in own[1]
    assert "Cookie: k=v" in own[1]
    assert "Authorization" not in foreign[0]
    assert "Cookie" not in foreign[0]


def test_an_error_page_is_read_with_its_status(show):
    assert "note: the server answered 404" in str(show("<p>Lost", status=404).snapshot())


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"HTTP/1.0 200 OK\r\nContent-Type: image/png\r\n\r\n", "image/png.*only HTML"),
        (b"HTTP/1.0 200 OK\r\n\r\n{}", "does not look like HTML"),
        (b"HTTP/1.0 500 Oops\r\n\r\n", "answered 500"),
        (b"HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n<p>", "ended before"),
        (b"hello\r\n", "does not speak HTTP"),
        (b"", "closed the connection"),
    ],
)
def test_a_bad_reply_is_explained(static, reply, cause):
    with raw_server(reply) as (url, _), pytest.raises(egosnap.NavigationError, match=cause):
        static.open(url)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.4", "application/pdf"),
        ("a.json", b"{}", "does not look like HTML"),
        ("a.html", "<p>No mark here".encode("utf-16-le"), "save it as UTF-8"),
    ],
)
def test_a_file_that_is_not_html_is_explained(static, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(egosnap.NavigationError, match=cause):
        static.open(tmp_path / name)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n<p>"])
def test_a_server_that_drips_meets_the_deadline(start):
    backend = _backend.StaticBackend()
    with (
        raw_server(start, drip=b"x") as (url, _),
        pytest.raises(egosnap.NavigationError, match="did not arrive in time"),
    ):
        backend.navigate(backend.tabs()[0], url, timeout=0.2)


def test_size_is_limited_even_when_compressed(show, static, tmp_path):
    large = b"<p>" + b" " * MAX_BYTES
    zipped = {"Content-Encoding": "gzip"}
    (tmp_path / "large.html").write_bytes(large)
    for attempt in (
        lambda: show(large),
        lambda: show(gzip.compress(large, 1), headers=zipped),
        lambda: static.open(tmp_path / "large.html"),
    ):
        with pytest.raises(egosnap.NavigationError, match="limit of 20 MB"):
            attempt()
    assert lines(show(gzip.compress(b"<p>Small"), headers=zipped).snapshot()) == ["Small"]


def test_an_unreadable_frame_leaves_its_reason(show, site):
    refusing = site.add("<p>Bank", headers={"X-Frame-Options": "DENY"})
    frame, after = lines(show(f"<iframe src={refusing}></iframe><p>After").snapshot())
    assert "does not allow it to be framed" in frame
    assert after == "After"


def test_offline_contacts_no_other_host(static, monkeypatch):
    attempts = []

    def refuse(address, *_, **__):
        attempts.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    with pytest.raises(egosnap.NavigationError, match="EGOSNAP_OFFLINE"):
        static.open("http://shop.invalid/")
    assert not attempts
