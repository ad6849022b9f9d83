"""Faults that users have reported against other snapshot tools. The cases are model-labelled.

Each is a page in pages/cases, with its steps beside it as JSON:

- `text_has`, `text_lacks`: a new snapshot holds each of these strings, or none;
- `ref`: a new snapshot offers this ref, which is remembered `as` something; `no_ref`: it does not;
- `do`: act `on` a remembered ref, with no new snapshot; with `fails`, it must be refused;
- `js`: run these statements; `js_true`: this expression becomes true.
"""

import json

import pytest

from egosnap import Capability, NotActionableError, StaleRefError
from egosnap_conformance.helpers import ref, refused, run, until
from egosnap_conformance.site import PAGES

QUICK = {"cross-origin-form", "password-in-snapshot"}


def cases():
    for file in sorted((PAGES / "cases").glob("*.json")):
        case = json.loads(file.read_text("utf-8"))
        marks = [pytest.mark.needs(*map(Capability, case["needs"]))]
        marks += [pytest.mark.quick] * (file.stem in QUICK)
        yield pytest.param(file.stem, case["steps"], id=file.stem, marks=marks)


@pytest.mark.parametrize(("name", "steps"), list(cases()))
def test_case(open_page, name, steps):
    page = open_page(f"cases/{name}.html")
    refs = {}
    for step in steps:
        match step:
            case {"text_has": wanted}:
                text = str(page.snapshot())
                assert all(part in text for part in wanted), f"{wanted} in:\n{text}"
            case {"text_lacks": unwanted}:
                text = str(page.snapshot())
                assert [part for part in unwanted if part in text] == []
            case {"ref": wanted, "as": key}:
                refs[key] = ref(page, **wanted)
            case {"no_ref": unwanted}:
                assert [node for node in page.snapshot().find(**unwanted) if node.ref] == []
            case {"do": _, "fails": True}:
                with refused(page, (NotActionableError, StaleRefError)):
                    act(page, refs, step)
            case {"do": _}:
                act(page, refs, step)
            case {"js": statements}:
                run(page, statements)
            case {"js_true": expression}:
                until(page, expression)
            case _:
                pytest.fail(f"unknown step: {step}")


def act(page, refs, step):
    values = [step["value"]] if "value" in step else []
    getattr(page, step["do"])(refs[step["on"]], *values)
