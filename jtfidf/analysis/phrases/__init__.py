"""Tokens to mentions. `rules.py` lists every rule, with its examples."""
