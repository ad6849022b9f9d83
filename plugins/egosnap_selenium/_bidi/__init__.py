"""The bidi backend, and the parts that it is composed of."""
