"""Serve a folder on loopback, under a policy that keeps its pages from calling other hosts."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CONTENT_SECURITY_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # A browser drops its connections when it leaves a page.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        self.send_header("X-DNS-Prefetch-Control", "off")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Keep requests out of the report."""


@contextlib.contextmanager
def serve_folder(folder: Path) -> Iterator[str]:
    """Serve *folder* on a free port and yield its URL, which ends in a slash."""
    handler = functools.partial(Handler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
            thread.join()
