"""The pytest plugin. docs/reference/pytest.md describes it.

pytest loads it in every run, so it imports egosnap only when a test asks for a page.
"""

from egosnap_pytest._assertion import SnapshotAssertion

__all__ = ["SnapshotAssertion"]
