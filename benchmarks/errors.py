"""The one error that the benchmark commands report without a traceback."""


class BenchmarkError(Exception):
    """Something that the benchmark needs is missing or broken. The message says what to do."""
