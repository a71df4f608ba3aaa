"""SAGS, the Scenario Auto-Generating System."""
