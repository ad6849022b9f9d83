"""Lay results out as Markdown."""

from collections.abc import Mapping, Sequence

from benchmarks.results import Result, Table


def as_markdown(results: Mapping[str, Result]) -> str:
    """Return the set-up, the targets, and the tables of each part."""
    blocks = [_setup(results)]
    if targets := [target for result in results.values() for target in result.targets]:
        rows = [(it.figure, it.value, it.wanted, "yes" if it.met else "**no**") for it in targets]
        blocks += ["### Targets", _grid([("figure", "measured", "target", "met"), *rows])]
    for part, result in results.items():
        blocks.append(f"### `{part}`")
        for table in result.tables:
            blocks += [f"{table.caption}:", _table(table)]
    return "\n\n".join(blocks)


def _setup(results: Mapping[str, Result]) -> str:
    """Name the parts beside a value only where they differ in it."""
    facts: dict[str, dict[str, list[str]]] = {}
    for part, result in results.items():
        for key, value in result.setup.items():
            facts.setdefault(key, {}).setdefault(value, []).append(part)
    lines = []
    for key, values in facts.items():
        told = [f"{value} ({', '.join(parts)})" for value, parts in values.items()]
        lines.append(f"- {key}: {'; '.join(told if len(values) > 1 else values)}")
    return "\n".join(lines)


def _table(table: Table) -> str:
    rows = [[table.corner, *(column.title for column in table.columns)]]
    for index, label in enumerate(table.rows):
        rows.append([label, *(it.style.format(it.values[index]) for it in table.columns)])
    if table.has_mean and len(table.rows) > 1:
        rows.append(["geometric mean", *(it.style.format(it.mean) for it in table.columns)])
    return _grid(rows)


def _grid(rows: Sequence[Sequence[str]]) -> str:
    """Align the first column left and the others right."""
    padded = []
    for index, column in enumerate(zip(*rows, strict=True)):
        width = max(map(len, column))
        title, *cells = (cell.rjust(width) if index else cell.ljust(width) for cell in column)
        padded.append([title, (":" if index else "").rjust(width, "-"), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))
