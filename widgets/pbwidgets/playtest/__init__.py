"""Playtests on the screen: controls for a variant, and a report with its charts."""
