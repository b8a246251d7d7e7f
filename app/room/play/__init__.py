"""Deals, moves and clocks."""
