"""The rules that say which words make a noun phrase, applied to whole arrays of tokens."""
