"""Files and plain data: reading them forgivingly, checking them, and writing them with care."""
