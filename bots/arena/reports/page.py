"""One HTML page that needs no other file, and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from math import sqrt
from pathlib import Path

from ....game.text import printable
from ..standings import Results, Standing
from . import wording

_PLOT_WIDTH, _PLOT_HEIGHT = 200, 60


def as_html(results: Results) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    seed = "" if results.seed is None else f" Seed {results.seed}."
    basis = _text(wording.basis(results).replace("\n", ". "))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Throwdown arena</title>
<style>{style}</style>
<main>
<h1>Throwdown arena</h1>
<p>{basis}. Net wins are wins less losses.{seed}</p>
<h2>Standings</h2>
<p>≈ means that {wording.LUCK}.</p>
{_table("standings", ("rank", "bot", "net wins", "source"), _standings(results))}
{_faults(results)}
<h2>Cross table</h2>
<p>Each row against the rank in each column. Leads beyond luck are coloured, and each figure links
to its plot.</p>
{_cross_table(results)}
<h2>Pairings</h2>
<p>The higher rank's mean lead, from the first round to the last. Each plot has its own scale.</p>
{"".join(_pairings(results))}
</main>
</html>
"""


def _standings(results: Results) -> Iterator[str]:
    for rank, row in enumerate(results.standings, 1):
        yield (
            f'<td>{"≈ " * row.luck}{rank}</td><th scope="row">{_text(row.name)}</th>'
            f"<td>{wording.figure(row.overall) if row.against else '-'}</td>"
            f"<td>{_text(row.source)}</td>"
        )


def _faults(results: Results) -> str:
    if not results.faults:
        return ""
    rows = (
        f'<th scope="row">{_text(fault.name)}</th><td>{_text(fault.cause)}</td>'
        for fault in results.faults
    )
    table = _table("faults", ("bot", "cause"), rows)
    return f"<h2>Set aside</h2>\n<p>Their matches count for nobody.</p>\n{table}"


def _cross_table(results: Results) -> str:
    ranked = list(enumerate(results.standings, 1))

    def cell(rank: int, row: Standing, rival_rank: int, rival: Standing) -> str:
        if not (result := row.against.get(rival.name)):
            return "<td></td>"
        kind = ("won" if result.mean > 0 else "lost") if results.beyond_luck(result) else "even"
        title = _text(f"{row.name} against {rival.name}: {wording.figure(result)}")
        link = f"#plot-{min(rank, rival_rank)}-{max(rank, rival_rank)}"
        return f'<td class="{kind}"><a href="{link}" title="{title}">{result.mean:+z.0f}</a></td>'

    rows = (
        f'<th scope="row">{rank}. {_text(row.name)}</th>'
        + "".join(cell(rank, row, *rival) for rival in ranked)
        for rank, row in ranked
    )
    return _table("cross", ("bot", *(str(rank) for rank, _ in ranked)), rows)


def _pairings(results: Results) -> Iterator[str]:
    for rank, row in enumerate(results.standings, 1):
        rivals = list(enumerate(results.standings, 1))[rank:]
        figures = [
            f'<figure id="plot-{rank}-{rival_rank}">{_plot(results, row.name, rival.name)}'
            f"<figcaption><b>{wording.figure(row.against[rival.name])}</b> against "
            f"{_text(rival.name)}</figcaption></figure>\n"
            for rival_rank, rival in rivals
            if rival.name in row.against
        ]
        if figures:
            yield f'<h3>{rank}. {_text(row.name)}</h3>\n<div class="plots">{"".join(figures)}</div>'


def _plot(results: Results, name: str, rival: str) -> str:
    leads = results.plots.get((name, rival)) or [-lead for lead in results.plots[rival, name]]
    # Never so fine a scale that luck looks like a trend.
    reach = max(2 * sqrt(results.rounds), *map(abs, leads))
    middle = _PLOT_HEIGHT / 2
    points = " ".join(
        f"{_PLOT_WIDTH * step / (len(leads) - 1):.0f},{middle - (middle - 2) * lead / reach:.1f}"
        for step, lead in enumerate(leads)
    )
    return (
        f'<svg viewBox="0 0 {_PLOT_WIDTH} {_PLOT_HEIGHT}" role="img" '
        f'aria-label="The lead runs between {min(leads):+.0f} and {max(leads):+.0f}">'
        f'<path d="M0 {middle:g}H{_PLOT_WIDTH}"/><polyline points="{points}"/></svg>'
    )


def _table(kind: str, headings: Iterable[str], rows: Iterable[str]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    table = f'<table class="{kind}"><tr>{head}</tr>\n{body}</table>'
    return f'<div class="wide" tabindex="0">{table}</div>'


def _text(text: str) -> str:
    return escape(printable(text))
