"""The tree of a page, and the values that callers get."""
