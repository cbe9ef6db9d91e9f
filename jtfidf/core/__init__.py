"""What any layer may use: errors, NumPy idioms, keys, safe writing and the process pool."""
