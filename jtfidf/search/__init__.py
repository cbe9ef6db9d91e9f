"""Finding documents by a query, or by another document."""
