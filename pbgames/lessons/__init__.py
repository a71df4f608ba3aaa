"""Exercises that run on the real engines, and advice on a position."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.lessons.advice import rank_moves
from pbgames.lessons.course_files import open_course, save_course
from pbgames.lessons.courses import exercises

__all__ = ["Exercise", "exercises", "open_course", "rank_moves", "save_course"]
