"""A corporation's campaign sheet, to print."""

from collections.abc import Iterable
from html import escape

from pbgames import Error
from pbgames.living_planet import Campaign
from pbgames.living_planet.campaign.ranking import WON
from pbgames.living_planet.campaign.records import Discovery, spelling
from pbgames.living_planet.rules.achievements import ACHIEVEMENTS
from pbwidgets.printout import Printout

_BLANKS = 2  # Empty planet sections, for games played away from the notebook.


def campaign_sheet(campaign: Campaign, corporation: str) -> Printout:
    """Every planet of one corporation, with its running total of Trophies."""
    if not isinstance(campaign, Campaign):
        raise Error(f"Expected a campaign, such as Campaign('ours.json'), not {campaign!r}.")
    heads = {head.name: head for head in campaign.corporations}
    head = heads[spelling(corporation, heads)]
    total, sections = head.trophies, []
    for result in campaign.results:
        if head.name in result.ranks and head.name not in result.guests:
            total += result.trophies[head.name]
            sections.append(_filled(result, head.name, total, campaign.solo))
    brought = f"<small>{head.trophies} from an earlier sheet</small>" if head.trophies else ""
    top = _boxes(
        _box("Corporation's name", f"<b>{escape(head.name)}</b>", 4),
        _box("Player's name", escape(head.player), 3),
        _box("Date of creation", str(head.created), 2),
        _box("Number of Trophies", f'<span class="pb-big">{total}</span>{brought}', 3),
    )
    title = f"Living Planet {'solo ' if campaign.solo else ''}campaign sheet"
    blanks = _section("", "", "", "", "", "", "", "<br>" * 4) * _BLANKS
    body = f'<div class="pb-head">{title}</div>{top}{"".join(sections)}{blanks}'
    return Printout(f"{head.name}'s campaign sheet", body)


def placings(result: Discovery, solo: bool) -> list[str]:
    """Each corporation's rank and Trophies, the winner first."""
    return [
        f"{('Won' if rank == WON else 'Lost') + ':' if solo else f'{rank}.'} "
        f"{name} ({'a guest' if name in result.guests else f'+{result.trophies[name]}'})"
        for name, rank in sorted(result.ranks.items(), key=lambda item: item[1])
    ]


def _filled(result: Discovery, name: str, total: int, solo: bool) -> str:
    fame = f"{result.achievement}: {ACHIEVEMENTS.get(result.achievement)}"
    return _section(
        escape(result.planet),
        str(result.date),
        f"+{result.trophies[name]}, making <b>{total}</b>",
        escape(fame) if result.achiever == name else "",
        escape(result.code),
        escape(result.description),
        escape("; ".join(result.conditions)),
        _lines(placings(result, solo)),
    )


def _section(
    planet: str, date: str, trophies: str, fame: str, code: str, about: str, rules: str, ranks: str
) -> str:
    return _boxes(
        _box("Planet's name or scenario", f"<b>{planet}</b>", 6),
        _box("Date of discovery", date, 3),
        _box("Trophies", trophies, 3),
        _box("Involved corporations and ranking", ranks, 4),
        _box("SAGS conditions and special rules", f"{rules}<small>{code}</small>", 8),
        _box("Famous Achievement", fame, 4),
        _box("Planet's description", about, 8),
    )


def _lines(texts: Iterable[str]) -> str:
    return "<br>".join(map(escape, texts))


def _boxes(*boxes: str) -> str:
    return f'<div class="pb-boxes">{"".join(boxes)}</div>'


def _box(label: str, html: str, columns: int) -> str:
    span = f"grid-column: span {columns}"
    return f'<div class="pb-box" style="{span}"><small>{label.upper()}</small>{html}</div>'
