"""The bots: one way of playing, at different weights."""
