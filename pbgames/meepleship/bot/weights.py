"""The weights of Meepleship's bots. A cost is in Meeples on Mars."""

from pbgames.core.judging.strategy import Weights


class MeepleshipWeights(Weights, frozen=True):
    # Switches.
    reckless: float = 0.0  # It Searches and walks into fights, whatever the danger.
    plans: float = 0.0  # When time is short, it plans by the odds. The rest are for that alone.
    # What a round costs, as a share of what the clock takes.
    haste: float = 1.0  # To the runner.
    errand: float = 0.1  # To one who has only a timer to set.
    # What a card saves, and so what playing it must save.
    hyper_action: float = 1.0
    luck: float = 2.0
    laser: float = 1.0
    teleport: float = 1.6
    set_back: float = 0.4  # What holding one costs.
    horizon: float = 5.0  # With less than this still to lose, cards are played more freely.
    caution: float = 0.3  # How much of the others' errands the runner allows for.

    spreads = {"reckless": 0, "plans": 0, "caution": 0.3}  # noqa: RUF012 (a ClassVar of Weights)


HEURISTIC = MeepleshipWeights()
