"""Orca loads this as its `orca-customizations.py`, under the system's Python. It changes no setting.

Orca's own log says what it queued. This notes what speech-dispatcher reports as heard, word by word.
"""

import html
import json
import os
import re
import time

import speechd

speak = speechd.SSIPClient.speak


def speak_and_note(client, ssml, callback=None, event_types=None):
    # Orca puts a mark before each word.
    marked = re.findall(r'<mark name="([^"]+)"/>([^<]*)', ssml)
    unheard = [(mark, html.unescape(word).strip()) for mark, word in marked]
    utterance = time.time()

    def note(kind, index_mark=None):
        marks = [mark for mark, _ in unheard]
        reached = marks.index(index_mark) + 1 if index_mark in marks else 0
        count = {"begin": 1, "end": len(marks)}.get(kind, reached)
        words = [unheard.pop(0)[1] for _ in marks[:count]]
        line = {"at": time.time(), "utterance": utterance, "kind": kind, "words": words}
        with open(os.environ["HEARD"], "a") as heard:
            heard.write(json.dumps(line) + "\n")
        if callback and kind in (event_types or [kind]):
            callback(kind, **({"index_mark": index_mark} if index_mark else {}))

    note("queued")
    return speak(client, ssml, callback=note)


speechd.SSIPClient.speak = speak_and_note
