"""Sending commands with deadlines, by HTTP or socket, and the formats that both backends use."""
