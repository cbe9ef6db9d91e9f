"""Extractive summaries: the sentences that cover the most keyword weight, after Seki (2002)."""
