"""Count a run's wins. As is usual for MiniWoB++, a win is a raw reward above 0."""

from benchmarks.miniwob.ledger import Ledger


def score(ledger: Ledger) -> str:
    rewards, total = ledger.rewards, len(ledger.tasks)
    ended = sorted(rewards.items())
    won = sum(reward > 0 for _, reward in ended)
    partial = [f"{task} ({reward:.3g})" for task, reward in ended if 0 < reward < 1]
    lists = {
        "Won with a reward under 1": partial,
        "Lost": [f"{task} ({reward:.3g})" for task, reward in ended if reward <= 0],
        "Opened and never ended": sorted(ledger.started - rewards.keys()),
        "Untried": [task for task in ledger.tasks if task not in ledger.started],
        "Refused a second load": sorted(set(ledger.refused)),
    }
    return "\n".join(
        [
            f"Won {won} of {total} ({won / total:.1%}) with seed {ledger.seed}: raw reward above 0",
            f"Won in full {won - len(partial)} of {total}: raw reward of 1",
            *(f"{title}, {len(of)}: {', '.join(of)}" for title, of in lists.items() if of),
        ]
    )
