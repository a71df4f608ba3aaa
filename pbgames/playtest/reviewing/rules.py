"""The chapter on rules that never come up."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from pbgames.core.machine.engine import CAP
from pbgames.core.mods.rules import Ban
from pbgames.core.teaching import examples
from pbgames.core.words import count
from pbgames.playtest.reviewing.records import Item
from pbgames.playtest.reviewing.study import Study
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.statistics import share_of
from pbgames.playtest.summaries import some

_SIZE, _OF_A_MOD = 0.02, 0.1
_TELLING = 200  # In fewer games, it is no surprise that a rule for a rare case never came up.
_DEAD, _SECOND_ONLY = "Never came up", "Came up only with the second bot"


def look(study: Study) -> None:
    game = study.game
    unseen = [rule for rule in game.rules if not rule.startswith("play.") and rule != CAP]
    seen = _came_up(study.ordinary)
    reasons = {rule: _why(study, rule) for rule in unseen if rule not in seen}
    if _DEAD in reasons.values():
        later = _came_up(study.seconds)
        reasons |= {rule: _SECOND_ONLY for rule in later if reasons.get(rule) == _DEAD}
    if study.session.stopped or not reasons:
        return
    dead = [rule for rule, why in reasons.items() if why == _DEAD]
    for rule in (rule for rule in dead if rule in game._mod_rules):
        _report(study, [rule], _OF_A_MOD)
    if own := [rule for rule in dead if rule not in game._mod_rules]:
        _report(study, own, _SIZE)
    items = [
        Item(game.rules[rule].title, counts={"Rule": rule, "Why": why})
        for rule, why in sorted(reasons.items(), key=lambda pair: _order(pair[1]))
    ]
    about = "Rules that the log of ordinary play never named."
    study.chart("Rules", about, "", items, shape="list")


def _order(why: str) -> tuple[bool, bool, str]:
    return why != _DEAD, why != _SECOND_ONLY, why


def _came_up(games: Sequence[Seen]) -> set[str]:
    rows = [seen.row for seen in games]
    return {rule for row in rows for rule in (*row.fired, *row.overridden, row.ending)}


def _why(study: Study, rule: str) -> str:
    game, subjects = study.game, study.game._subjects
    if (
        isinstance(game._mod_rules.get(rule), Ban)
        or examples.is_a_refusal(game, rule)
        or _fits(rule, subjects.limits)
        or any(rule in seen.refusing for seen in study.ordinary)
    ):
        return "It forbids, and bots play legally"
    if rule not in game._mod_rules and _fits(rule, subjects.occasional):
        return "It holds in only some set-ups"
    if rule in subjects.unlogged(game, set().union(*(seen.played for seen in study.ordinary))):
        return "It may act without a line in the log"
    return _DEAD


def _fits(rule: str, patterns: Collection[str]) -> bool:
    return any(fnmatchcase(rule, pattern) for pattern in patterns)


def _report(study: Study, rules: Sequence[str], size: float) -> None:
    found = share_of([False] * len(study.ordinary))
    titles = some([f"“{study.game.rules[rule].title}”" for rule in rules])
    text = (
        f"{count(len(rules), 'rule') if rules[1:] else 'A rule'} never came up in {found.games} "
        f"games, so {'each' if rules[1:] else 'it'} comes up in under {found.high:.1%}: {titles}."
    )
    longest = max(study.ordinary, key=lambda seen: seen.row.steps)
    study.add(
        "dead rule",
        ", ".join(rules),
        text,
        found,
        study.example(longest, f"Even this, the longest game, never came to {titles}."),
        size=size,
        is_fault=size == _OF_A_MOD or found.games >= _TELLING,
        agrees=True,
    )
