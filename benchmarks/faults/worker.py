"""The program that faults happen to. It takes calls as lines of JSON, and answers likewise."""

import json
import os
import queue
import signal
import socket
import sys
import threading
from pathlib import Path

import egosnap
from egosnap_selenium._wire.connection import Connection


class Program:
    def __init__(self):
        self.browser = None
        self.pages = {}

    def launch(self, browser, remote, downloads):
        self.browser = egosnap.launch(browser, remote=remote, downloads=downloads, timeout=10)
        driver = self.browser._backend._driver.selenium
        named = driver.capabilities
        return {
            "backend": self.browser.backend,
            "session": driver.session_id,
            "pid": named.get("goog:processID") or named.get("moz:processID"),
        }

    def open(self, name, url):
        self.pages[name] = self.browser.open(url)

    def page(self, name, method, *arguments):
        return str(getattr(self.pages[name], method)(*arguments))

    def close(self):
        """Return the threads and sockets that are left."""
        self.browser.close()
        threads = [each for each in threading.enumerate() if each.name not in OWN_THREADS]
        links = [os.path.realpath(fd) for fd in Path("/proc/self/fd").iterdir()]
        return [f"thread {each.name}" for each in threads] + [
            "an open socket" for link in links if "socket:" in link
        ]

    def hurry(self, seconds):
        """Shorten the deadline of every command."""
        send = Connection.send
        Connection.send = lambda self, method, params, timeout=10.0, check=None: send(
            self, method, params, min(timeout, seconds), check
        )

    def cut(self, which):
        """Shut a TCP connection down under the library. This runs while another call waits."""
        backend = self.browser._backend
        direct = which == "devtools"
        for each in (
            backend._shortcut._connections.values() if direct else [backend._link.connection]
        ):
            each._socket.sock.shutdown(socket.SHUT_RDWR)


OWN_THREADS = ("MainThread", "listener")


def main():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    program, calls = Program(), queue.Queue()

    def listen():
        for line in sys.stdin:
            name, *arguments = call = json.loads(line)
            if name == "cut":
                program.cut(*arguments)
            else:
                calls.put(call)
        calls.put(None)

    threading.Thread(target=listen, name="listener", daemon=True).start()
    for name, *arguments in iter(calls.get, None):
        try:
            answer = {"kind": "ok", "value": getattr(program, name)(*arguments)}
        except egosnap.EgosnapError as error:
            answer = {"kind": error.code, "value": str(error)}
        except KeyboardInterrupt:
            answer = {"kind": "KeyboardInterrupt", "value": ""}
        except Exception as error:
            answer = {"kind": "untyped", "value": repr(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
