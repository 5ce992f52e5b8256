"""The pieces of what a notebook shows. Whatever is given as text stays text."""

from collections.abc import Iterable
from html import escape


def output(parts: Iterable[str]) -> str:
    # MathJax would take the `\(` of a type, or the word `$`, for the start of a formula.
    return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(parts)}</div>'


def paragraph(message: str) -> str:
    """A message, with what is between backticks as code."""
    pieces = [escape(piece) for piece in message.split("`")]
    pieces[1::2] = [f"<code>{piece}</code>" for piece in pieces[1::2]]
    return f"<p>{''.join(pieces)}</p>"


def preformatted(text: str) -> str:
    # An exported notebook would give it the font of the page.
    return f'<pre style="font-family: monospace">{escape(text)}</pre>'


def picture(svg: str) -> str:
    """Inside the page it takes the colour of the theme's text, and a wide one scrolls."""
    return f'<div style="overflow-x: auto"><div style="width: max-content">{svg}</div></div>'


def table(headings: Iterable[str], rows: Iterable[Iterable[str | int]]) -> str:
    def row(tag: str, cells: Iterable[str | int]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{escape(str(it))}</{tag}>' for it in cells) + "</tr>"

    return f"<table><thead>{row('th', headings)}</thead><tbody>{''.join(row('td', it) for it in rows)}</tbody></table>"
