"""Text to phrase occurrences and sentences. Everything that knows Japanese is here."""
