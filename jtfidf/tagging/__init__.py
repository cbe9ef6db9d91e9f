"""Tags in a user's own vocabulary: from a list, or learnt from an archive."""
