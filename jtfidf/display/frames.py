"""A value for each document, as a column for the frame that the documents came from."""

from typing import Any

from jtfidf.core.errors import import_extra


def as_column(
    name: str, values: list[Any], library: str, index: Any, *, of_lists: bool = False
) -> Any:
    """The values are strings or None, or else lists of strings. With no frame, they stay a list."""
    if library == "polars":
        polars = import_extra("polars", "all")
        return polars.Series(
            name, values, polars.List(polars.String) if of_lists else polars.String
        )
    if library == "pandas":
        return import_extra("pandas", "pandas").Series(values, index, object, name)
    return values
