"""Tests of input, navigation and what is told of them."""
