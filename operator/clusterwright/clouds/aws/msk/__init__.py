"""What the kinds that use MSK configurations share."""

# What a reference gives while the configuration lacks its spec's properties. Real revisions start at 1.
NO_REVISION = 0
