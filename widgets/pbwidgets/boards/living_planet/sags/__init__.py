"""The SAGS charts, the draft's board, and the set-up sheet."""
