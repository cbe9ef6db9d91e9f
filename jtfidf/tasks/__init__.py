"""Keywords, summaries, search and comparison: functions from arrays to plain values."""
