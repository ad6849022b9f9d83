"""Put saved results into the documentation."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks import chart, report
from benchmarks.errors import BenchmarkError
from benchmarks.results import Result

DOCS = Path(__file__).resolve().parents[1] / "docs" / "measurements"

_START, _END = "<!-- results: written by --write-docs -->", "<!-- end of results -->"
_PICTURE = "![Tokens and time of each tool, with Playwright's as 1](benchmarks.svg)"


def write_docs(results: Mapping[str, Result], folder: Path = DOCS) -> None:
    """Replace the text between the markers in benchmarks.md, and draw benchmarks.svg."""
    for part in chart.PANELS:
        if part not in results or "playwright" not in results[part].setup:
            raise BenchmarkError(f"The chart needs the part {part}, with Playwright. Run it first.")
    page = folder / "benchmarks.md"
    before, _, rest = page.read_text("utf-8").partition(_START)
    _, end, after = rest.partition(_END)
    if not end:
        raise BenchmarkError(f"{page} has lost a marker. Put back {_START} and {_END}.")
    blocks = before + _START, _PICTURE, report.as_markdown(results), _END + after
    (folder / "benchmarks.svg").write_text(chart.as_svg(results), "utf-8")
    page.write_text("\n\n".join(blocks), "utf-8")
