"""The widgets of component kits take the value that was asked for, and no other field changes."""

import pytest

from tests.kits.steps import control

SELECTS = ["antd", "radix", "mui", "vuetify", "react-select", "select2"]
MULTIPLES = [name for name in SELECTS if name != "radix"]
SLIDERS = ["antd", "radix", "mui", "vuetify", "nouislider"]
RATINGS = ["antd", "mui", "vuetify"]
SWITCHES = ["antd", "radix", "mui", "vuetify"]
TREES = ["antd", "vuetify"]
CODES = ["antd", "radix", "vuetify"]

# Ant Design adds a colon to a label.
TARGETS = {
    "fruit": control("combobox", "Fruit.*"),
    "city": control("combobox", "City.*"),
    "colours": control("combobox", "Colours.*"),
    "tags": control("combobox", "Tags.*"),
    "size": control("combobox"),
    "dialog": control("button", "Choose a size"),
    "date": control("textbox|combobox", "Date.*"),
    "due": control("textbox|combobox", "Due"),
    "day": control(None, ".*March 14, 2024"),
    "volume": control("slider", "Volume"),
    "low": control("slider", nth=1),
    "high": control("slider", nth=2),
    "rating": control(None, "Rating"),
    "alerts": control("switch|checkbox", "Alerts.*"),
    "branch": control("treeitem", ".*Documents"),
    "leaf": control("treeitem", "Letters"),
    "code": control("textbox", "(?i).*character 1.*"),
}
OWN_TARGETS = {
    "antd": {"day": "loc=text:14"},
    "vuetify": {"fruit": control("combobox")},
    # Select2 names a box after its value, and not after its label.
    "select2": {
        "fruit": control("combobox"),
        "city": control("combobox", nth=1),
        "colours": control("combobox", nth=2),
        "tags": control("combobox", nth=3),
    },
}

REFUSED = object()
OPEN_DIALOG = ("click", "dialog", None)

# A step is a verb, a target, any arguments, and then the fields that change, REFUSED, or None if
# the step only prepares for the next.
CASES = {
    "select": (SELECTS, ("select", "fruit", "Blueberry", {"fruit": "Blueberry"})),
    "select-prefix": (SELECTS, ("select", "fruit", "Cher", {"fruit": "Cherry"})),
    "select-missing": (SELECTS, ("select", "fruit", "Durian", REFUSED)),
    "search": (
        SELECTS,
        ("select", "city", "Westhaven", {"city": "Westhaven"}),
        ("select", "city", "Birchford", {"city": "Birchford"}),
    ),
    "search-prefix": (SELECTS, ("select", "city", "Thornwi", {"city": "Thornwick"})),
    "search-missing": (
        SELECTS,
        ("select", "city", "Atlantis", REFUSED),
        ("select", "city", "Oakdale", {"city": "Oakdale"}),
        ("select", "city", "Atlantis", REFUSED),
    ),
    "multiple": (MULTIPLES, ("select", "colours", ["Red", "Blue"], {"colours": ["Red", "Blue"]})),
    "multiple-again": (
        MULTIPLES,
        ("select", "colours", ["Red", "Green"], {"colours": ["Red", "Green"]}),
        ("select", "colours", ["Green", "Yellow"], {"colours": ["Green", "Yellow"]}),
    ),
    "multiple-missing": (MULTIPLES, ("select", "colours", ["Mauve"], REFUSED)),
    "dialog": (SELECTS, OPEN_DIALOG, ("select", "size", "Large", {"size": "Large"})),
    "dialog-missing": (SELECTS, OPEN_DIALOG, ("select", "size", "Huge", REFUSED)),
    "date-iso": (["antd"], ("fill", "date", "2025-11-23", {"date": "2025-11-23"})),
    "date-day-first": (["flatpickr"], ("fill", "date", "23/11/2025", {"date": "2025-11-23"})),
    "day": (
        ["antd", "flatpickr"],
        ("click", "date", None),
        ("click", "day", {"date": "2024-03-14"}),
    ),
    "day-read-only": (
        ["flatpickr"],
        ("click", "due", None),
        ("click", "day", {"due": "2024-03-14"}),
    ),
    "day-inline": (["vuetify"], ("click", "day", {"date": "2024-03-14"})),
    "slider": (
        SLIDERS,
        ("fill", "volume", "35", {"volume": 35}),
        ("fill", "volume", "0", {"volume": 0}),
    ),
    "two-thumbs": (
        SLIDERS,
        ("fill", "low", "35", {"price": [35, 80]}),
        ("fill", "high", "62", {"price": [35, 62]}),
    ),
    "rating": (
        RATINGS,
        ("fill", "rating", "4", {"rating": 4}),
        # In some kits, a second click on a star clears the rating.
        ("fill", "rating", "4", {"rating": 4}),
        ("fill", "rating", "1", {"rating": 1}),
    ),
    "switch": (
        SWITCHES,
        ("check", "alerts", {"alerts": True}),
        ("check", "alerts", {"alerts": True}),
        ("uncheck", "alerts", {"alerts": False}),
    ),
    "tree-leaf": (
        TREES,
        ("check", "leaf", {"folders": ["Letters"]}),
        ("uncheck", "leaf", {"folders": []}),
    ),
    "tree-branch": (TREES, ("check", "branch", {"folders": ["Invoices", "Letters"]})),
    "code": (CODES, ("fill", "code", "493817", {"code": "493817"})),
    "tags": (
        MULTIPLES,
        ("type", "tags", "urgent", None),
        ("press", "Enter", {"tags": ["urgent"]}),
        ("type", "tags", "later", None),
        ("press", "Enter", {"tags": ["urgent", "later"]}),
    ),
}


@pytest.mark.parametrize(
    ("name", "case"), sorted((name, case) for case, (names, *_) in CASES.items() for name in names)
)
def test_a_widget(kit, name, case):
    model = kit.open(name)
    targets = TARGETS | OWN_TARGETS.get(name, {})
    for verb, first, *arguments, change in CASES[case][1:]:
        step = verb, first if verb == "press" else targets[first], *arguments
        if change is None:
            kit.do(*step)
        elif change is REFUSED:
            kit.check_refusal(*step)
        else:
            model |= change
            kit.check(*step, expect=model)
