"""The rules that SAGS adds: the draft, and Corporation Law Enforcement."""
