"""What a learner's answers show, and which puzzle comes next. No Django."""
