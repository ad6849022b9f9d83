"""Tables that set egosnap beside the other tools."""

from collections.abc import Mapping
from statistics import median

from benchmarks.measure import Times
from benchmarks.peers import LIMIT
from benchmarks.results import Column, Table


def by_tool(pages: Mapping[str, Mapping[str, float]], style: str = "{:,.0f}") -> dict[str, Column]:
    """Turn values by page and tool into a column for each tool."""
    tools = next(iter(pages.values()))
    return {tool: Column(tool, [page[tool] for page in pages.values()], style) for tool in tools}


def medians(pages: Mapping[str, Times]) -> dict[str, Column]:
    middles = {
        page: {tool: median(each) for tool, each in times.items()} for page, times in pages.items()
    }
    return by_tool(middles, "{:,.1f}")


def speed_table(what: str, pages: Mapping[str, Times]) -> Table:
    """Return median times, egosnap's speed against each peer, and its distance to the limit."""
    times = medians(pages)
    ours = times["egosnap"]
    ratios = [
        ours.over(theirs, "times the limit")
        if tool == LIMIT
        else theirs.over(ours, f"speed vs {tool}")
        for tool, theirs in times.items()
        if theirs is not ours
    ]
    return Table(f"{what}, in milliseconds", list(pages), [*times.values(), *ratios])


def token_table(what: str, pages: Mapping[str, Mapping[str, float]]) -> Table:
    tokens = by_tool(pages)
    ours = tokens["egosnap"]
    ratios = [ours.over(it, f"vs {tool}", "{:.3f}") for tool, it in tokens.items() if it != ours]
    return Table(f"{what}, in tokens", list(pages), [*tokens.values(), *ratios])
