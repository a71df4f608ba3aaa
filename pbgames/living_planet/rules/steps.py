"""Every step of the game, by the name that its tasks use."""

from pbgames.authoring import Steps
from pbgames.living_planet.rules import cards, cataclysms, deals, production, recruiting, turns
from pbgames.living_planet.rules.action_phase import acting
from pbgames.living_planet.rules.sags import draft, law
from pbgames.living_planet.rules.setup import landing, surveying
from pbgames.living_planet.rules.twists import maelstrom

STEPS = Steps(
    *(draft.STEPS, surveying.STEPS, landing.STEPS),
    *(turns.STEPS, cards.STEPS, production.STEPS, recruiting.STEPS, acting.STEPS),
    *(cataclysms.STEPS, maelstrom.STEPS, deals.STEPS, law.STEPS),
)
