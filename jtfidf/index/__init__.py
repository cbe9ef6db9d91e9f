"""Analysed documents: their batches, counts, vocabulary and saved file."""
