"""How many tokens a snapshot takes, and how much of the page it holds."""

import re
from collections import Counter

from benchmarks.loading import load
from benchmarks.pages import OTHER_SCRIPTS, PAGES
from benchmarks.parts.comparing import by_tool, token_table
from benchmarks.peers import LIMIT, PEERS
from benchmarks.peers.libraries import as_peer, egosnap_page
from benchmarks.results import Result, Table, Target
from benchmarks.run import Run
from benchmarks.tokens import count_tokens

_BUDGET = 500
_LEAST = 300


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.casefold()))


def whole_pages(run: Run) -> Result:
    tokens: dict[str, dict[str, float]] = {}
    held: dict[str, dict[str, float]] = {}
    missing = {}
    for page, url in run.visit():
        tokens[page.name], held[page.name] = {}, {}
        # New browsers for each page: refs grow longer, and cost more tokens, as a tool is used.
        with run.peers(PEERS.keys() - {LIMIT}) as peers:
            load(peers, url, page.site.started)
            for tool, peer in peers.items():
                text = peer.snapshot().text
                shown = _words(peer.evaluate("document.body.innerText"))
                lost = shown - _words(text)
                tokens[page.name][tool] = count_tokens(text)
                held[page.name][tool] = 1 - lost.total() / shown.total()
                if tool == "egosnap":
                    missing[page.name] = dict(lost.most_common())
    sizes, shares = by_tool(tokens), by_tool(held, "{:.1%}")
    targets = [Target.at_least("Words of innerText held", shares["egosnap"].mean, 0.98, "{:.1%}")]
    if "playwright" in sizes:
        ratio = sizes["egosnap"].mean / sizes["playwright"].mean
        targets.insert(0, Target.at_most("Tokens, with Playwright's as 1", ratio, 0.28, "{:.3f}"))
    words = Table("Words of `innerText` that the snapshot holds", list(held), [*shares.values()])
    return Result([token_table("The whole page", tokens), words], targets, {"missing": missing})


def budget(run: Run) -> Result:
    sizes: dict[str, dict[str, float]] = {}
    texts = {}
    kept = 0
    with egosnap_page(run.venue) as tab:
        for page, url in run.visit([*PAGES, *OTHER_SCRIPTS]):
            load({"egosnap": as_peer(tab)}, url, page.site.started)
            texts[page.name] = fitted = str(tab.snapshot(max_tokens=_BUDGET))
            whole = str(tab.snapshot())
            size = count_tokens(fitted)
            sizes[page.name] = {"whole": count_tokens(whole), f"`max_tokens={_BUDGET}`": size}
            kept += size <= _BUDGET and (size >= _LEAST or fitted == whole)
    columns = [*by_tool(sizes).values()]
    figure = f"Pages at {_LEAST}–{_BUDGET} tokens, or whole, with `max_tokens={_BUDGET}`"
    return Result(
        [Table("Real tokens under a budget", list(sizes), columns, has_mean=False)],
        [Target(figure, f"{kept} of {len(sizes)}", "all", kept == len(sizes))],
        {"texts": texts},
    )
