"""`lastcard replay`."""

import argparse
import json
import sys
from pathlib import Path

from app.cli.narration import narrate
from app.cli.text_files import UNICODE, decode
from engine import BadRecord, Record, outcome, read_records, replay
from engine.shuffle import commitment

MAX_FILE_BYTES = 256 * 2**20


def _read_text(name: str) -> str:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise BadRecord(f"a file may be at most {MAX_FILE_BYTES // 2**20} MiB")
    # Only names can hold bytes of a code page, as when an old editor has saved the file.
    if (text := decode(raw, (*UNICODE, "cp1252", "latin_1"))) is None:
        raise BadRecord("it is not text")
    return text


def _print_outcome(record: Record) -> bool:
    end = outcome(record)
    print(json.dumps(end))
    return not end["refused"]


def _print_story(record: Record) -> bool:
    steps = list(replay(record))
    print(*narrate(record, steps), "", sep="\n")
    return record.commit in (None, commitment(record.seed)) and not any(step.refusal for step in steps)


def run(arguments: argparse.Namespace) -> int:
    show, status = _print_outcome if arguments.json else _print_story, 0
    for name in arguments.files:
        try:
            for record in read_records(_read_text(name)):
                status = max(status, 0 if show(record) else 1)
        except BadRecord as error:
            print(f"lastcard: {name}, line {error.line}: {error}", file=sys.stderr)
            status = 2
        except BrokenPipeError:
            raise
        except OSError as error:
            print(f"lastcard: {name}: {error.strerror}", file=sys.stderr)
            status = 2
    return status
