"""Printing the counts, and each finding."""

from collections.abc import Sequence

import egosnap
from benchmarks.exactness.compare import is_figure_or_sign
from benchmarks.exactness.survey import Survey

_COLUMNS = ("Figures and signs", "differ", "moved", "marked", "All tokens", "differ", "moved")


def print_counts(surveys: Sequence[Survey]) -> None:
    rows = [(egosnap.printable(survey.name), _counts(survey)) for survey in surveys]
    totals = [sum(column) for column in zip(*(counts for _, counts in rows), strict=True)]
    width = max(len("Total"), *(len(name) for name, _ in rows))
    for name, cells in [("Page", _COLUMNS), *rows, ("Total", totals)]:
        padded = (f"{cell:>{len(title)}}" for cell, title in zip(cells, _COLUMNS, strict=True))
        print(name.ljust(width), *padded, sep="  ")


def print_findings(survey: Survey, every_token: bool) -> None:
    for finding in survey.findings:
        token = finding.token
        if every_token or is_figure_or_sign(token):
            for line in (
                f"{survey.name}: {finding.verdict} {token.text} in {' > '.join(token.place.path)}",
                f"  drawn:   {finding.drawn}",
                f"  printed: {finding.printed}",
            ):
                print(egosnap.printable(line))


def _counts(survey: Survey) -> list[int]:
    exact = [finding for finding in survey.findings if is_figure_or_sign(finding.token)]
    return [
        sum(map(is_figure_or_sign, survey.drawn)),
        sum(finding.differs for finding in exact),
        sum(finding.verdict == "moved" for finding in exact),
        sum(finding.verdict == "marked" for finding in exact),
        len(survey.drawn),
        sum(finding.differs for finding in survey.findings),
        sum(finding.verdict == "moved" for finding in survey.findings),
    ]
