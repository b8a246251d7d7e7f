"""Turns the rooms of formats 1 and 2 into those of today. Nothing outside this folder knows them."""
