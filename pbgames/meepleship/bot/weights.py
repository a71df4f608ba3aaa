"""The weights of Meepleship's bots. A cost is in Meeples on Mars."""

from pbgames.core.judging.strategy import Weights


class MeepleshipWeights(Weights, frozen=True):
    # Switches.
    reckless: float = 0.0  # It Searches and walks into fights, whatever the danger.
    plans: float = 0.0  # When time is short, it plans by the odds. The rest are for that alone.
    # What a round costs, as a share of what the clock takes.
    haste: float = 1.0  # To the runner.
    errand: float = 0.3  # To one who has only a timer to set.
    # What a card saves, and so what playing it must save.
    hyper_action: float = 1.0
    luck: float = 2.0
    laser: float = 1.0
    teleport: float = 1.6
    set_back: float = 0.4  # What holding one costs.
    horizon: float = 5.0  # With less than this still to lose, cards are played more freely.
    overflow: float = 0.4  # What entering a Named Room saves while Mars is nearly full.
    patience: float = 0.5  # What it adds to enter at another time, for one who could wait.
    doubt: float = 2.5  # How far luck may move the cost of the whole plan.
    gloom: float = 0.0  # Added to that cost. One who is behind gambles on a Search.

    spreads = {"reckless": 0, "plans": 0, "gloom": 2}  # noqa: RUF012 (a ClassVar of Weights)


HEURISTIC = MeepleshipWeights()
