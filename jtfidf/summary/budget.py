"""How long a summary or a chunk may be."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Real
from typing import TypeAlias

from jtfidf.core.errors import check_count

CountTokens: TypeAlias = Callable[[str], int]


@dataclass(frozen=True)
class Budget:
    """Every limit that is given holds."""

    sentences: int | None = None
    chars: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    count_tokens: CountTokens | None = None

    @classmethod
    def of(
        cls,
        sentences: int | None = None,
        chars: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: CountTokens | None = None,
    ) -> "Budget":
        """With no limit at all, it is three sentences."""
        for option, value in (("sentences", sentences), ("chars", chars), ("tokens", tokens)):
            if value is not None:
                check_count(option, value)
        if ratio is not None and not (_is_number(ratio) and 0 < ratio <= 1):
            raise ValueError(f"ratio must be above 0 and at most 1, such as 0.2, not {ratio!r}.")
        if (tokens is None) != (count_tokens is None):
            raise ValueError(
                "tokens and count_tokens go together, since each model counts in its own way:"
                " tokens=500, count_tokens=lambda text: len(tokenizer.encode(text))."
            )
        if count_tokens is not None and not callable(count_tokens):
            raise TypeError("count_tokens must be a function from a text to its number of tokens.")
        if (sentences, chars, ratio, tokens) == (None,) * 4:
            sentences = 3
        return cls(sentences, chars, ratio, tokens, count_tokens)

    def for_text(self, size: int) -> "Budget":
        """The same budget for a text of `size` characters, with its ratio as `chars`."""
        if self.ratio is None:
            return self
        # 0.29 * 100 is 28.999…
        share = max(int(self.ratio * size + 1e-9), 1)
        return replace(self, chars=min(share, self.chars or share), ratio=None)

    def fits(self, text: str) -> bool:
        """Whether it keeps within `chars` and `tokens`. Call `for_text` first, for a ratio."""
        if self.chars is not None and len(text) > self.chars:
            return False
        if self.tokens is None or self.count_tokens is None:
            return True
        count = self.count_tokens(text)
        if not _is_number(count):
            raise TypeError(
                f"count_tokens must return a number, not {type(count).__name__}."
                " For a tokenizer, pass lambda text: len(tokenizer.encode(text))."
            )
        return bool(count <= self.tokens)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
