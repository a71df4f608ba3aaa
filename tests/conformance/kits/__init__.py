"""What the conformance suite needs to know of each game: one module each, named after its id.

SETTINGS                  keyword arguments for `load`: every player count, and odd options
census(state)             a value that never changes in a game: its conserved components
stray_actions(state, rng) actions to try that may well be illegal
rare_rules()              events or refusals, from set scenes, for the rules that seeded games miss
open_action(state, rng)   optional: an action of a kind in `state.open_actions()`, legal or not
soak_settings(rng, n)     optional: the settings for the nth game of a long soak
"""
