"""How well a grammar does on phrases that it was not learned from."""

from __future__ import annotations

from dataclasses import InitVar, dataclass, field
from itertools import starmap

from _abgram import native

from . import _html
from ._results import Printable


@dataclass(frozen=True)
class Score:
    """The measures of one grammar, under their names in the JSON of `abgram eval`.

    The first three are means over the folds. The margins are in points, and the rest are percentages. A measure is
    `None` if there was nothing to count.
    """

    samples: int
    words: int
    entries: int
    margin: float | None
    """`strings` less `shuffled`."""
    usual_margin: float | None
    """`usual` less `shuffles_usual`."""
    learned: float | None
    """The training samples that the grammar covers."""
    unknown_words: float | None
    """The held-out tokens that it lacks."""
    judged: float | None
    """The held-out phrases whose words are all known. The next seven measures are of these."""
    seen: float | None
    """Their string is a training sample's too."""
    structures: float | None
    """They are accepted with their brackets and marks."""
    strings: float | None
    """They are accepted with any structure."""
    shuffled: float | None
    """They are accepted in another order, drawn at random."""
    usual: float | None
    """They score as usual."""
    shuffles_usual: float | None
    """They score as usual in another order."""
    swaps_preferred: float | None
    """They score no higher than with two neighbours swapped."""
    phrases_found: float | None
    """The held-out brackets that are in the likeliest structures of their strings."""
    gold_precision: float | None
    """The learned entries that agree with a gold one."""
    gold_recall: float | None
    """The gold entries that agree with a learned one."""


@dataclass(frozen=True, slots=True)
class Share:
    """The counts behind a percentage, added up over the folds."""

    measure: str
    count: int
    of: int
    percent: float | None


@dataclass(frozen=True)
class Evaluation(Printable, Score):
    """The `Score` with all the training samples. `str()` is the table of `abgram eval`."""

    cls: str
    shares: list[Share] = field(repr=False)
    curve: list[Score] = field(repr=False)
    """The score at each size of training set, the smallest first."""
    forms: InitVar[native.Forms]

    def svg(self) -> str:
        """The learning curve."""
        return self._forms["svg"]

    def _repr_html_(self) -> str:
        parts = [_html.preformatted(str(self))]
        if len(self.curve) > 1:
            parts.append(_html.picture(self.svg()))
        return _html.output(parts)


def make_evaluation(row: native._Evaluation) -> Evaluation:
    cls, scores, forms = row
    curve = []
    for (samples, words, entries, margin, usual_margin), shares in scores:
        percentages = {name: percent for name, _, _, percent in shares}
        curve.append(Score(samples, words, entries, margin, usual_margin, **percentages))
    _, last_shares = scores[-1]
    return Evaluation(**vars(curve[-1]), cls=cls, shares=list(starmap(Share, last_shares)), curve=curve, forms=forms)
