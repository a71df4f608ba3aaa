"""Pieces of HTML that the table and the boards share. Each escapes the text that it is given."""

from html import escape

from pbgames import Rule
from pbwidgets.drawing import palette

_OURS = {
    "ruling": "Our reading, where the rules are unclear or silent.",
    "stand-in": "Our invention: the printed component was not available to us.",
    "mod": "Not in the book: a mod adds this.",
    "overridden": "Not as in the book: an override decides this.",
}


def basis_mark(basis: str) -> str:
    """A quiet tag on whatever is not the printed game."""
    if basis not in _OURS:
        return ""
    return f' <span class="pb-basis" title="{_OURS[basis]}">{basis}</span>'


def rule_mark(rule: Rule) -> str:
    return basis_mark("overridden" if rule.replaces else rule.basis)


def bases_of(rule: Rule) -> list[str]:
    """Its own basis, and that of each clause of ours in a printed rule."""
    clauses = [basis for basis in _OURS if _clause(basis) in rule.text]
    return list(dict.fromkeys([rule.basis, *clauses]))


def _clause(basis: str) -> str:
    return f"Our {basis}:"


def rule_text(rule: Rule, source: bool = True) -> str:
    words = escape(rule.text)
    for basis, meaning in _OURS.items():
        tag = f'<span class="pb-basis" title="{meaning}">{_clause(basis)}</span>'
        words = words.replace(_clause(basis), tag)
    text = f"<b>{escape(rule.title)}.</b> {words}{rule_mark(rule)}"
    if rule.replaces and source:
        text += f' <span class="pb-source">Without the override: {escape(rule.replaces)}</span>'
    cited = f' <span class="pb-source"><code>{escape(rule.id)}</code> {escape(rule.source)}</span>'
    return text + cited if source else text


def seat_badge(seat: int) -> str:
    return f'<span class="pb-badge" style="background: {palette.SEATS[seat]}">{seat + 1}</span>'


def seat_name(seat: int, name: str) -> str:
    return f'{seat_badge(seat)}<b class="pb-name">{escape(name)}</b>'


def card(kind: str, title: str, text: str, foot: str = "", basis: str = "book") -> str:
    return (
        f'<div class="pb-card"><small>{escape(kind)}{basis_mark(basis)}</small>'
        f"<b>{escape(title)}</b><span>{escape(text)}</span><em>{escape(foot)}</em></div>"
    )


def card_back(kind: str) -> str:
    return f'<div class="pb-card pb-back"><small>{escape(kind)}</small><b>Face down</b></div>'
