import sys

from .old_names import OldNames

sys.meta_path.insert(0, OldNames())
