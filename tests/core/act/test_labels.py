"""The placing of ref labels on a screenshot."""

import itertools
import random

import pytest

from egosnap._act.labels import Rect, place_labels

HEIGHT = 14


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def scattered(rng, count, size):
    """Return controls whose middles are in the picture, many of them in the same few places."""
    spots = [(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(rng.randint(1, count))]
    halves = [(rng.choice([0, 8, 8, 200]), rng.choice([0, 8, 8, 90])) for _ in range(count)]
    middles = rng.choices(spots, k=count)
    return [
        Rect(x - w, y - h, x + w, y + h) for (x, y), (w, h) in zip(middles, halves, strict=True)
    ]


@pytest.mark.parametrize("seed", range(60))
def test_labels_never_overlap_and_leave_only_a_picture_that_is_too_small(seed):
    rng = random.Random(seed)
    size = rng.choice([(1, 1), (16, 16), (300, 10), (20, 400), (200, 200), (800, 600), (1280, 720)])
    controls = scattered(rng, rng.choice([1, 5, 40, 200]), size)
    widths = [rng.randint(20, 45) for _ in controls]
    labels = place_labels(controls, widths, HEIGHT, size)
    assert [(r.right - r.left, r.bottom - r.top) for r in labels] == [(w, HEIGHT) for w in widths]
    assert not any(itertools.starmap(overlap, itertools.combinations(labels, 2)))
    assert all(label.left >= 0 and label.top >= 0 for label in labels)
    if min(size) >= 200 and sum(widths) * HEIGHT <= size[0] * size[1] / 2:
        assert all(label.right <= size[0] and label.bottom <= size[1] for label in labels)


def test_a_label_with_room_sits_on_its_controls_corner():
    assert place_labels([Rect(50, 50, 150, 80)], [20], HEIGHT, (400, 300)) == [Rect(50, 36, 70, 50)]


def test_a_toolbars_labels_stay_close_and_hide_no_icon():
    icons = [Rect(x, 100, x + 16, 116) for x in range(100, 420, 16)]
    for icon, label in zip(icons, place_labels(icons, [28] * 20, HEIGHT, (800, 600)), strict=True):
        assert abs(label.left - icon.left) <= 28
        assert abs(label.top - icon.top) <= 3 * HEIGHT
        assert not any(overlap(label, other) for other in icons)


def test_a_thousand_controls_in_one_place_all_fit():
    labels = place_labels([Rect(600, 300, 616, 316)] * 1000, [30] * 1000, HEIGHT, (1280, 720))
    assert len(set(labels)) == 1000
    assert all(label.right <= 1280 and label.bottom <= 720 for label in labels)
