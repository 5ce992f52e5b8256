"""Says `yes` or `no` for each string, by NLTK's chart parser with application alone: `chart.py LEXICON < strings`."""

import sys
from pathlib import Path

from nltk.ccg import chart, lexicon


def main() -> None:
    parser = chart.CCGChartParser(lexicon.fromstring(Path(sys.argv[1]).read_text()), chart.ApplicationRuleSet)
    for line in sys.stdin:
        print("no" if next(iter(parser.parse(line.split())), None) is None else "yes")


if __name__ == "__main__":
    main()
