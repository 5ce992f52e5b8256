"""How much of what children say can be learned from what their parents say?

Learns from more and more of the parents' speech in a CHILDES treebank, and tests each grammar on the children's own
sentences. Universal Dependencies has such a treebank, UD_English-CHILDES.

    pip install pandas
    python childes_curve.py en_childes-ud-train.conllu --plot curve.svg
"""

import argparse
from pathlib import Path

import pandas as pd

import abgram

PARENTS = ["speaker_role=Mother", "speaker_role=Father"]
CHILDREN = "speaker_role=Target_Child"


def learning_curve(treebank: Path, sizes: int) -> abgram.Evaluation:
    heard = abgram.convert(treebank, where=PARENTS, lowercase=True, no_punctuation=True)
    said = abgram.convert(treebank, where=CHILDREN, lowercase=True, no_punctuation=True)
    # Two words say little about order.
    return abgram.evaluate(heard, test=said, min_length=3, sizes=sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebank", type=Path, help="CoNLL-U whose sentences have the comment `speaker_role`")
    parser.add_argument("--sizes", type=int, default=10, help="how many points the curve has")
    parser.add_argument("--plot", type=Path, help="draw the curve in this SVG file")
    arguments = parser.parse_args()
    try:
        evaluation = learning_curve(arguments.treebank, arguments.sizes)
    except abgram.Error as error:
        parser.error(str(error))

    curve = pd.DataFrame(evaluation.curve)
    columns = ["samples", "words", "judged", "strings", "shuffled", "usual", "shuffles_usual", "usual_margin"]
    print(curve[columns].round(1).to_string(index=False))
    if arguments.plot:
        arguments.plot.write_text(evaluation.svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
