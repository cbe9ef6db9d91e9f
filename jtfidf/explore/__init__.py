"""Questions about many documents at once, one a file."""
