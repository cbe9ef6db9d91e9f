"""Names: their kinds, and which mentions are one thing."""
