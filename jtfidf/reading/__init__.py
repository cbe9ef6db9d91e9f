"""Files to records. Readers undo markup and wrapped lines, and spans index the text they return."""
