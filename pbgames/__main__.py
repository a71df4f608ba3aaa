"""`python -m pbgames` is the `pbgames` command."""

from pbgames.cli import main

raise SystemExit(main())
