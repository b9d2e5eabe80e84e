"""Skills, mistakes and every kind of question. No Django."""
