"""The word lists and fitted models that ship with the package."""
