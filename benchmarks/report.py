"""Lay measurements out as a Markdown table or as JSON."""

import json
from collections.abc import Mapping, Sequence
from statistics import geometric_mean

from benchmarks.measure import Measurement

Results = Mapping[str, Mapping[str, Measurement]]
"""Measurements by page, then by tool. Ratios set the first tool against each of the others."""


def as_table(results: Results) -> str:
    """Return a row for each page and a last row of geometric means."""
    pages = list(results.values())
    tools = list(pages[0])
    subject, *others = tools
    columns = [["page", *results, "geometric mean"]]

    def add(title: str, values: Sequence[float], style: str) -> None:
        columns.append([title, *map(style.format, [*values, geometric_mean(values)])])

    for tool in tools:
        add(f"{tool} ms", [page[tool].median_ms for page in pages], "{:,.1f}")
    for other in others:
        speeds = [page[other].median_ms / page[subject].median_ms for page in pages]
        add(f"speed vs {other}", speeds, "{:.2f}x")
    for tool in tools:
        add(f"{tool} tokens", [page[tool].tokens for page in pages], "{:,.0f}")
    for other in others:
        shares = [page[subject].tokens / page[other].tokens for page in pages]
        add(f"tokens vs {other}", shares, "{:.3f}")
    return _markdown(columns)


def as_json(results: Results, setup: Mapping[str, str]) -> str:
    """Return the set-up and every single timing."""
    pages = {
        page: {
            tool: {"tokens": it.tokens, "median_ms": it.median_ms, "times_ms": it.times_ms}
            for tool, it in measurements.items()
        }
        for page, measurements in results.items()
    }
    return json.dumps({"setup": dict(setup), "pages": pages}, indent=2)


def _markdown(columns: Sequence[Sequence[str]]) -> str:
    """Align the first column left and the others right."""
    padded = []
    for index, column in enumerate(columns):
        width = max(map(len, column))
        title, *cells = (cell.rjust(width) if index else cell.ljust(width) for cell in column)
        padded.append([title, (":" if index else "").rjust(width, "-"), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))
