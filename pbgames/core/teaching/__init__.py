"""What lessons are made of: exercises, and the stored example of each rule."""
