"""A class: its learners, their progress and their tables, kept where every page can reach them."""
