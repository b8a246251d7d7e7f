"""The names of the notes that the store keeps beside a room."""

CHAT_LINES = 50


def result_note(number: int) -> str:
    return f"round:{number}"


def chat_note(number: int) -> str:
    """Each line replaces the one that came 50 before it."""
    return f"chat:{number % CHAT_LINES}"


def member_note(member_id: str) -> str:
    """Keeps for the history someone who no longer fits among the room's `former` members."""
    return f"person:{member_id}"


def leaver_note(key: str) -> str:
    """Holds the id of such a member, so that their token can still ask for them to be forgotten."""
    return f"leaver:{key}"
