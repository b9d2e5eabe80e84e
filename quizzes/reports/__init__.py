"""What a teacher sees of a class: the grid, the gradebook and the exports."""
