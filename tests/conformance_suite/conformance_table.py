"""Write the results of `pytest --all` into docs/reference/conformance.md."""

import json
import sys

from tests.conformance_suite.conformance_runs import ROOT, RUNS

START, END = "<!-- matrix: written by scripts/test --all -->\n", "<!-- end of matrix -->\n"


def cell(result, row):
    counts = result["counts"][row]
    if row not in ("(always)", "total", *result["capabilities"]):
        return "no"
    others = [
        f"{counts[kind]} {kind}" for kind in ("failed", "expected", "skipped") if counts[kind]
    ]
    return ", ".join([str(counts["passed"]), *others])


def table(results):
    """Return Markdown for the matrices of several runs, by name."""
    rows = [["Tests that need", *results], ["---"] * (len(results) + 1)]
    for row in next(iter(results.values()))["counts"]:
        rows.append([row, *(cell(result, row) for result in results.values())])
    failures = [
        f"- {name}, `{test}`: {cause}\n"
        for name, result in results.items()
        for test, cause in result["expected_failures"].items()
    ]
    text = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return text + ("\nExpected failures:\n\n" + "".join(failures) if failures else "")


def main():
    results = {run.name: json.loads(run.matrix.read_text()) for run in RUNS if run.matrix.exists()}
    if lacking := [run.name for run in RUNS if results.get(run.name, {"quick": True})["quick"]]:
        sys.exit(f"There is no full result for {', '.join(lacking)}. Run scripts/test --all.")
    page = ROOT / "docs" / "reference" / "conformance.md"
    before, _, rest = page.read_text("utf-8").partition(START)
    page.write_text(before + START + table(results) + END + rest.partition(END)[2], "utf-8")


if __name__ == "__main__":
    main()
