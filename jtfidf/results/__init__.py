"""What users get back: plain values with a `repr`, an HTML view and `to_pandas`."""
