"""Classes and their members: joining, lists, cards and merging."""
