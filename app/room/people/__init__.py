"""Who is in the room, whether they are here, and what they may do."""
