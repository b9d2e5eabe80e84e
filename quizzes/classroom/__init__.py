"""Classes, their members, their work and its reports."""
