"""Pieces of specs that the tests of several modules share."""

from tests.support.google import cluster_name

NAME = cluster_name()
