"""Counts to weights. Nothing here knows Japanese."""
