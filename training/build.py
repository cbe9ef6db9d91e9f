"""Rebuild everything fitted in jtfidf/data/ from a folder of data sets, byte for byte."""

import argparse
from pathlib import Path

import known
import meanings
import names
import ranker
import sets
import summaries

from jtfidf.data import loader

# In order: a step may rely on what those above it wrote. Each is a function(folder, output).
STEPS = {
    "known": known.build,
    "meanings": meanings.build,
    "names": names.build,
    "ranker": ranker.build,
    "summaries": summaries.build,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the sets, as NAME.jsonl or NAME.jsonl.xz")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to run")
    parser.add_argument(
        "--output", type=Path, default=loader.FOLDER, help="a folder other than jtfidf/data/"
    )
    arguments = parser.parse_args()
    sets.verify(arguments.folder)
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, build in STEPS.items():
        if name in arguments.only:
            print(f"Building {name} in {arguments.output}", flush=True)
            build(arguments.folder, arguments.output)


if __name__ == "__main__":
    main()
