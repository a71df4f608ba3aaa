"""What can be clicked on the board, besides actions themselves."""

from pbwidgets.boards.pointing import Target


class OnRivalBoard(Target):
    """A target on the board of anyone who is not acting at this screen."""
