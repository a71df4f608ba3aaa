"""The subcommands. Each has `add_to(commands)` for its arguments, and `run`, giving a status."""
