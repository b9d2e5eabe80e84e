"""The path, rounds, sprints and a learner's own progress."""
