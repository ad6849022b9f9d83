"""The pages that faults happen on, and the server that counts what they are sent."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, urlsplit

# The page tells the server that a call has reached it, and then does `then` without yielding.
PAGE = """<!doctype html><title>Faults</title><h1>Order</h1>
<script>
function spin(seconds) { for (const end = Date.now() + 1000 * seconds; Date.now() < end; ); }
function begin(what) {
  const request = new XMLHttpRequest();
  request.open("POST", "/" + what, false);
  request.send();
  %s;
}
addEventListener("message", () => begin("began"));
</script>
<button onclick="begin('hit')">Pay</button> <input aria-label="Name" oninput="begin('hit')">"""
FRAMED = (
    '<!doctype html><title>Faults</title><h1>Outer</h1><iframe title="Inner" src="%s"></iframe>'
)


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.other_origin = f"http://localhost:{self.server_port}"
        self.hits = 0
        """How many times an action has reached the page."""
        self.began = threading.Event()
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def page(self, then="", frame=None):
        """Return the page's address. `frame` puts it in one of the "same" or an "other" site."""
        inner = f"{self.other_origin if frame == 'other' else self.origin}/page?with={quote(then)}"
        return f"{self.origin}/framed?with={quote(inner)}" if frame else inner

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        self.server.hits += self.path == "/hit"
        self.answer(b"")
        self.server.began.set()

    def do_GET(self):
        address = urlsplit(self.path)
        given = parse_qs(address.query).get("with", [""])[0]
        if address.path == "/silent":
            self.server.closing.wait()
        elif address.path == "/endless":
            self.answer((PAGE % "" + " " * 4096).encode(), missing=1)
            self.server.closing.wait()
        elif address.path == "/file":
            self.answer(b"x" * 100_000, missing=100_000, kind="application/zip")
            self.server.closing.wait(0.5)
        else:
            self.answer(((FRAMED if address.path == "/framed" else PAGE) % given).encode())

    def answer(self, body, missing=0, kind="text/html; charset=utf-8"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body) + missing))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
