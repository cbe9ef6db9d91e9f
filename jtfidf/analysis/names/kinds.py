"""What a mention refers to."""

KINDS = ("term", "person", "organization", "place", "name")
"""As users know them. A "name" is that of a work, a product, an event or a law."""


class Kind:
    TERM, PERSON, ORGANIZATION, PLACE, NAME = range(len(KINDS))
