"""What a learner does: practice, progress, sprints and their own games."""
