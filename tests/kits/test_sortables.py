"""A dragged item lands where it was asked to, in its own list or in another."""

import pytest

LIBRARIES = ["sortablejs-native", "sortablejs-fallback", "jquery-ui", "dnd-kit", "pangea"]

# The source, the destination and the place, then the initials in each list afterwards.
# The lists begin as ABCDE and XYZ.
MOVES = {
    "down": ("Bravo", "Delta", None, "ACDBE XYZ"),
    "up": ("Delta", "Bravo", None, "ADBCE XYZ"),
    "down-one": ("Bravo", "Charlie", None, "ACBDE XYZ"),
    "to-first": ("Echo", "Alpha", None, "EABCD XYZ"),
    "to-last": ("Alpha", "Echo", None, "BCDEA XYZ"),
    "down-before": ("Alpha", "Delta", "before", "BCADE XYZ"),
    "down-after": ("Alpha", "Delta", "after", "BCDAE XYZ"),
    "up-before": ("Echo", "Bravo", "before", "AEBCD XYZ"),
    "up-after": ("Echo", "Bravo", "after", "ABECD XYZ"),
    "across": ("Delta", "Yankee", None, "ABCE XDYZ"),
    "across-before": ("Zulu", "Alpha", "before", "ZABCDE XY"),
    "across-after": ("Alpha", "Zulu", "after", "BCDE XYZA"),
}


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("name", LIBRARIES)
def test_drag(kit, name, move):
    source, destination, place, initials = MOVES[move]
    items = {item[0]: item for each in kit.open(name).values() for item in each}
    todo, done = ([items[initial] for initial in each] for each in initials.split())
    options = {"place": place} if place else {}
    step = "drag", f"loc=text:{source}", f"loc=text:{destination}"
    kit.check(*step, expect={"todo": todo, "done": done}, **options)
