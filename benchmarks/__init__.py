"""Snapshot time and tokens, beside other tools. Run ``python -m benchmarks``."""
