"""What a game is made of before play: its rules, options and pack, and what may override them."""
