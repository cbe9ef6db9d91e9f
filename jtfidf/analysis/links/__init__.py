"""Evidence that two mentions of a document mean the same thing."""
