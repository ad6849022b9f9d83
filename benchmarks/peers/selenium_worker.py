"""The process that `selenium_snapshot` starts. It ends when its standard input does."""

import json
import sys
from collections.abc import Callable

import selenium
from selenium.common.exceptions import WebDriverException

from benchmarks.peers.interface import Venue, timed
from benchmarks.peers.webdriver import start_driver


def serve(venue: Venue) -> None:
    with start_driver(venue, bidi=False) as driver:
        commands: dict[str, Callable[..., object]] = {
            "version": lambda: selenium.__version__,
            "evaluate": lambda expression: driver.execute_script(f"return {expression}"),
            "snapshot": lambda: timed(lambda: driver.accessibility_snapshot().to_text()),
        }
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            try:
                reply = {"value": commands[name](*arguments)}
            except WebDriverException as error:
                reply = {"error": error.msg}
            print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(Venue(**json.loads(sys.argv[1])))
