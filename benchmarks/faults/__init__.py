"""Faults injected for real into a running program, and what each ends in."""
