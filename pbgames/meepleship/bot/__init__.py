"""The bots: one by rule of thumb, and one that plans."""
