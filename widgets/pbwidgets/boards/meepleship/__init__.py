"""The board of Meepleship from Mars."""
