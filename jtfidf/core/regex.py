"""Regular expressions that are compiled when they are first used.

The package has hundreds, with large classes of kanji. Compiling them all would take a third of the
time of one article from the shell.
"""

import re
from typing import Any, AnyStr, cast


class _Pending:
    def __init__(self, pattern: Any, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Use its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Pending(pattern, flags))
