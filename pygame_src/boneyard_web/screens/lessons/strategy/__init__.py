"""Lessons in strategy: positions in which the learner chooses, and sees what comes of it."""
