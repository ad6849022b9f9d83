"""The static backend."""
