"""Keywords: the signals of each candidate, the factors, and the results."""
