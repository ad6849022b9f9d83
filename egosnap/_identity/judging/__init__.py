"""Deciding whether a difference between two contexts means another record."""
