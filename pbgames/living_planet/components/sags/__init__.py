"""The SAGS charts, and the planets that their markers make."""
