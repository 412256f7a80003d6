"""Tellapart: the score moved; is that real?"""

__version__ = "0.1.0"
