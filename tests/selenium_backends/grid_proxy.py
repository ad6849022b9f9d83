"""A loopback proxy in front of a Grid: it can ask for a password, speak TLS and mangle BiDi."""

import base64
import contextlib
import http.client
import json
import select
import socket
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


def make_certificate(folder):
    """Return a self-signed certificate for 127.0.0.1 alone, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return certificate, key


class Proxy(ThreadingHTTPServer):
    """`socket_origin` replaces the scheme and address of `webSocketUrl`; False removes it all."""

    def __init__(self, grid, *, login=None, tls=None, socket_origin=None, sockets=True):
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream = urlsplit(grid.url)
        self.expected = login and "Basic " + base64.b64encode(login.encode()).decode()
        self.socket_origin = socket_origin
        self.sockets = sockets
        self.handshakes = []
        """The Authorization header of each request for a socket."""
        self.sessions_asked = 0
        self.tunnels = []
        self.muted = False
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.address}"
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def cut(self):
        """Break each open socket off, with no closing handshake."""
        for tunnel in self.tunnels:
            tunnel.shutdown(socket.SHUT_RDWR)

    def mute(self):
        """Keep each socket open but pass nothing on, as a firewall does that has forgotten it."""
        self.muted = True

    def handle_error(self, request, address):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, address)

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        upgrade, authorization = "Upgrade" in self.headers, self.headers["Authorization"]
        if upgrade:
            proxy.handshakes.append(authorization)
        if proxy.expected and authorization != proxy.expected:
            self.answer(401, b"Who are you?")
        elif upgrade and proxy.sockets:
            self.tunnel()
        elif upgrade:
            self.answer(404, b"No sockets here.")
        else:
            self.forward(body)

    do_GET = do_POST = do_DELETE = relay

    def forward(self, body):
        proxy = self.server
        with contextlib.closing(http.client.HTTPConnection(proxy.upstream.netloc)) as upstream:
            headers = {"Content-Type": "application/json; charset=utf-8"}
            upstream.request(self.command, self.path, body or None, headers)
            response = upstream.getresponse()
            content = response.read()
        if (self.command, self.path, response.status) == ("POST", "/session", 200):
            proxy.sessions_asked += 1
            reply = json.loads(content)
            capabilities = reply["value"]["capabilities"]
            named = capabilities.pop("webSocketUrl", None)
            if named and proxy.socket_origin is not False:
                origin = proxy.socket_origin or proxy.url.replace("http", "ws")
                capabilities["webSocketUrl"] = origin + urlsplit(named).path
            content = json.dumps(reply).encode()
        self.answer(response.status, content)

    def answer(self, status, content):
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def tunnel(self):
        self.close_connection = True
        self.server.tunnels.append(self.connection)
        target = self.server.upstream
        with socket.create_connection((target.hostname, target.port)) as upstream:
            lines = [self.requestline, *(f"{k}: {v}" for k, v in self.headers.items()), "", ""]
            upstream.sendall("\r\n".join(lines).encode())
            other = {self.connection: upstream, upstream: self.connection}
            with contextlib.suppress(OSError):
                while True:
                    for source in select.select(list(other), [], [])[0]:
                        if not (data := source.recv(1 << 16)):
                            return
                        if not self.server.muted:
                            other[source].sendall(data)

    def log_message(self, *arguments):
        pass
