"""The guides under /learn/."""
