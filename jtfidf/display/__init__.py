"""Plain values to HTML, text tables and plots. Whatever came from a user stays text."""
