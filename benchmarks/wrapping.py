"""How often unwrapping joins lines that stand alone, and how often it mends wrapped ones.

python benchmarks/wrapping.py ANSWERS ARTICLES
"""

import argparse
import random
import re
import unicodedata

import jtfidf
from jtfidf.reading.wrapping import wrapped_lines

LINE_COUNTS = (3, 4, 5, 8, 12, 20, 50, 100, 300, 1000)
NEVER_FIRST = "、。，．）」』！？ーっゃゅょッャュョ"
TWO_LETTERS = re.compile("[一-鿿ァ-ヶーA-Za-z0-9]{2}")
PHRASE = re.compile(r".+?(?:[、。]+|[をがはにでとの](?=[一-鿿ァ-ヶ])|$)")


def columns(text):
    return sum(1 + (unicodedata.east_asian_width(character) in "WFA") for character in text)


def wrap(pieces, margin, width):
    lines = [""]
    for piece in pieces:
        if lines[-1] and width(lines[-1] + piece) > margin:
            lines.append("")
        lines[-1] += piece
    return lines


def with_kinsoku(paragraph):
    return re.findall(f"[「『（]*.[{NEVER_FIRST}]*", paragraph)


def by_hand(paragraph, margin):
    sentences = re.findall(r"[^。]+。*", paragraph)
    return [line for each in sentences for line in wrap(PHRASE.findall(each), margin // 2, len)]


WRAPPERS = {
    "At 20–80 characters": lambda text, margin: wrap(text, margin, len),
    "The same with kinsoku": lambda text, margin: wrap(with_kinsoku(text), margin, len),
    "At 20–80 columns": lambda text, margin: wrap(text, margin, columns),
    "The same, with kinsoku": lambda text, margin: wrap(with_kinsoku(text), margin, columns),
    "Between phrases, as in mail": by_hand,
}


def lists_joined(items, files, chance, *, alike):
    items = sorted(items, key=len)
    joined = 0
    for number in range(files):
        count = LINE_COUNTS[number % len(LINE_COUNTS)]
        # Neighbours in order of length differ by a few characters, or by none.
        span = min(count * chance.choice((1, 10, 100)), len(items)) if alike else len(items)
        start = chance.randrange(len(items) - span + 1)
        joined += any(wrapped_lines(chance.sample(items[start : start + span], count)))
    return joined


def breaks_joined(texts, wrapper, chance):
    """The shares joined of the breaks inside sentences, and of the ends of paragraphs.

    A paragraph that ends in 、 or before を is rightly joined, so the joins that put two words
    together are counted apart.
    """
    inside, between, glued = [], [], []
    for text in texts:
        margin = chance.randint(20, 80)
        paragraphs = [wrapper(line, margin) for line in text.split("\n") if line.strip()]
        joins = iter(wrapped_lines([line for lines in paragraphs for line in lines]))
        for lines, following in zip(paragraphs, [*paragraphs[1:], [""]], strict=True):
            for line, is_joined in zip(lines[:-1], joins, strict=False):
                if not line.endswith(tuple("。！？!?")):
                    inside.append(is_joined)
            between.append(next(joins))
            meeting = lines[-1].rstrip()[-1:] + following[0].lstrip()[:1]
            glued.append(between[-1] and bool(TWO_LETTERS.match(meeting)))
    return [sum(each) / len(each) for each in (inside, between, glued)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", help="A file of survey answers.")
    parser.add_argument("articles", help="A file of articles with titles.")
    parser.add_argument("--files", type=int, default=60, help="How many of each kind.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    articles = list(jtfidf.read(options.articles))
    answers = [each.text.strip().removesuffix("。") for each in jtfidf.read(options.answers)]
    lists = {"Answers": answers, "Headlines": [each.title for each in articles]}

    print("| One a line | Files with a join |\n|---|---|")
    for name, items in lists.items():
        for alike in (False, True):
            joined = lists_joined(items, options.files, chance, alike=alike)
            print(f"| {name}{' of similar length' * alike} | {joined} of {options.files} |")
    print("\n| Wrapped articles | Breaks mended | Paragraph ends joined | Between two words |")
    print("|---|---|---|---|")
    for name, wrapper in WRAPPERS.items():
        texts = [each.text for each in chance.sample(articles, options.files)]
        shares = (f"{share:.1%}" for share in breaks_joined(texts, wrapper, chance))
        print(f"| {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
