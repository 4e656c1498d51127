"""Keeps each table's messages in step with its newest state.

A table gives the `desired` messages, each of those gives its next `request`, and the `scheduler`
has the `sender` make it at the time that `timing` and the `rate_limiter` allow.
"""
