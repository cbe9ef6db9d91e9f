"""score = tf × idf × named factors."""
