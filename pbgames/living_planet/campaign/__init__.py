"""Campaign mode: trophies, handicaps, Famous Achievements, and the sheets that keep them."""
