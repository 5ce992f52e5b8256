"""Says `yes` or `no` for each string, by NLTK's chart parser: `chart.py LEXICON [all] < strings`.

It uses application alone, or with `all`, composition, substitution and type raising too.
"""

import sys
from pathlib import Path

from nltk.ccg import chart, lexicon


def main() -> None:
    rules = chart.DefaultRuleSet if sys.argv[2:] == ["all"] else chart.ApplicationRuleSet
    parser = chart.CCGChartParser(lexicon.fromstring(Path(sys.argv[1]).read_text()), rules)
    for line in sys.stdin:
        print("no" if next(iter(parser.parse(line.split())), None) is None else "yes")


if __name__ == "__main__":
    main()
