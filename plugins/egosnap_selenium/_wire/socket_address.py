"""Where a WebDriver session's BiDi socket may be reached, and with which credentials."""

import ssl
from urllib.parse import urlsplit

from egosnap import without_credentials
from egosnap_selenium._wire.connection import SocketAddress
from egosnap_selenium._wire.http import Wire, authorization


def socket_address(named: str, wire: Wire) -> SocketAddress:
    """Try the address that the driver names, then the same path at the server's own address.

    A Grid in a container, or behind a proxy, often names an address that only it can reach.
    """
    server, socket = urlsplit(wire.config.remote_server_addr), urlsplit(without_credentials(named))
    secure = server.scheme == "https"
    headers = {
        name: value
        for name, value in wire.config.extra_headers.items()
        if name not in ("Accept", "Content-Type")
    }
    prefix = server.path.rstrip("/").removesuffix("/wd/hub")
    own = socket._replace(
        scheme="wss" if secure else "ws",
        netloc=server.netloc,
        path=prefix + "".join(socket.path.rpartition("/session/")[1:]),
    )
    routes = {}
    # If the user connected over TLS, never fall back to an unencrypted socket.
    if socket.scheme == "wss" or not secure:
        trusted = headers if socket.netloc == server.netloc else {}
        routes[socket.geturl()] = trusted | authorization(named)
    routes[own.geturl()] = headers
    tls = (
        {"cert_reqs": ssl.CERT_NONE, "check_hostname": False}
        if wire.config.ignore_certificates
        else {"ca_certs": wire.config.ca_certs}
    )
    return SocketAddress(routes, tls, wire.is_dead)
