"""A design: a variant kept whole, as a folder that reads well in git."""
