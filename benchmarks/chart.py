"""Draw tokens and time as bars, with Playwright's as 1."""

from collections.abc import Iterator, Mapping
from html import escape

from benchmarks.peers import LIMIT, PEERS
from benchmarks.results import Result

PANELS = {
    "tokens": "Tokens of the whole page",
    "repeat": "Time of a repeat snapshot",
    "first": "Time of a first snapshot",
}

_WIDTH, _BARS_LEFT, _LONGEST_BAR, _ROW = 640, 140, 430, 24


def as_svg(results: Mapping[str, Result]) -> str:
    """The chart brings its own background, so it reads the same on a light or a dark page."""
    panels = {title: _shares(results[part]) for part, title in PANELS.items()}
    scale = _LONGEST_BAR / max(share for panel in panels.values() for share in panel.values())
    shapes: list[str] = []
    top = 32
    for title, shares in panels.items():
        shapes += _panel(title, shares, top, scale)
        top += _ROW * len(shares) + 44
    note = "Geometric means over the pages, with Playwright's as 1. Shorter is better."
    height = top + 8
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
            f' viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif" font-size="14"'
            ' fill="#1f2328">',
            f"<title>{note}</title>",
            f'<rect width="{_WIDTH}" height="{height}" rx="8" fill="#f6f8fa"/>',
            *shapes,
            f'<text x="20" y="{top - 10}" font-size="12" fill="#59636e">{note}</text>',
            "</svg>\n",
        ]
    )


def _shares(result: Result) -> dict[str, float]:
    means = {it.title: it.mean for it in result.tables[0].columns if it.title in PEERS}
    return {tool: mean / means["playwright"] for tool, mean in means.items()}


def _panel(title: str, shares: Mapping[str, float], top: int, scale: float) -> Iterator[str]:
    yield f'<text x="20" y="{top}" font-weight="bold">{escape(title)}</text>'
    for row, (tool, share) in enumerate(shares.items(), 1):
        y, length = top + row * _ROW, share * scale
        colour = {"egosnap": "#0969da", LIMIT: "#c8d1da"}.get(tool, "#818b98")
        yield f'<text x="{_BARS_LEFT - 10}" y="{y}" text-anchor="end">{escape(tool)}</text>'
        box = f'x="{_BARS_LEFT}" y="{y - 13}" width="{length:.1f}" height="16"'
        yield f'<rect {box} fill="{colour}"/>'
        yield f'<text x="{_BARS_LEFT + length + 8:.1f}" y="{y}">{share:.2f}</text>'
