"""What a part of the benchmark found, and its file in the folder of results."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean
from typing import Any


@dataclass(frozen=True)
class Column:
    title: str
    values: list[float]
    style: str = "{:,.0f}"

    @property
    def mean(self) -> float:
        return geometric_mean(self.values) if all(self.values) else 0.0

    def over(self, other: "Column", title: str, style: str = "{:.2f}") -> "Column":
        """Return this column divided by *other*, row by row."""
        return Column(title, [a / b for a, b in zip(self.values, other.values, strict=True)], style)


@dataclass(frozen=True)
class Table:
    caption: str
    rows: list[str]
    columns: list[Column]
    corner: str = "page"
    has_mean: bool = True


@dataclass(frozen=True)
class Target:
    """A figure, beside what it should be."""

    figure: str
    value: str
    wanted: str
    met: bool

    @classmethod
    def at_most(cls, figure: str, value: float, limit: float, style: str = "{:.2f}") -> "Target":
        return cls(figure, style.format(value), f"at most {style.format(limit)}", value <= limit)

    @classmethod
    def at_least(cls, figure: str, value: float, limit: float, style: str = "{:.2f}") -> "Target":
        return cls(figure, style.format(value), f"at least {style.format(limit)}", value >= limit)


@dataclass(frozen=True)
class Result:
    tables: list[Table]
    targets: list[Target] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """What the tables sum up, such as every single timing. Only the JSON file shows it."""
    setup: dict[str, str] = field(default_factory=dict)

    def save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(dataclasses.asdict(self), indent=1), "utf-8")

    @classmethod
    def read(cls, file: Path) -> "Result":
        data = json.loads(file.read_text("utf-8"))
        tables = [
            Table(**table | {"columns": [Column(**column) for column in table["columns"]]})
            for table in data["tables"]
        ]
        targets = [Target(**target) for target in data["targets"]]
        return cls(tables, targets, data["details"], data["setup"])
