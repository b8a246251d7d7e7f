"""Starts a server with other constants, so that a test need not wait as long as a player would."""


def changed(constants):
    """An `entry` for `lastcard`. The keys are dotted names, which must exist."""
    patches = "".join(f"patch({name!r}, {value!r}).start()\n" for name, value in constants.items())
    return (
        "-c",
        f"from unittest.mock import patch\n{patches}from app.cli import main\nraise SystemExit(main())",
    )
