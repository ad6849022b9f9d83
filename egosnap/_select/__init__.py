"""Choosing which lines to show: by search, by budget, or because they changed."""
