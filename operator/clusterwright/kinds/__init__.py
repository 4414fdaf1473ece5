"""The managed kinds. A kind's `entry.py` is imported at start-up, and its code when it is first used."""
