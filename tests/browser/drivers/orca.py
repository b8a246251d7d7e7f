"""A private desktop with Orca on its default settings, and someone who knows only what they hear there."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import numpy

from bench.processes import program, wait_until
from tests.browser.drivers.chromium import OFFLINE
from tests.browser.drivers.firefox import write_profile

RATE = 16_000
BLOCK = RATE // 20  # samples in which a tone is looked for
PULSE = """
load-module module-native-protocol-unix socket={folder}/pulse auth-anonymous=1
load-module module-null-sink sink_name=speech norewinds=1
load-module module-null-sink sink_name=page norewinds=1
set-default-sink speech
"""
SPEECH = """
AudioOutputMethod "pulse"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
DefaultModule espeak-ng
"""


class Heard(NamedTuple):
    at: float  # when its first word began
    match: re.Match


class Desktop:
    """Each program is in a process group of its own, which ends with the stack."""

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.env = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "LANGUAGE": "en",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "GSETTINGS_BACKEND": "memory",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/bus",
            "PULSE_SERVER": f"unix:{folder}/pulse",
            "SPEECHD_ADDRESS": f"unix_socket:{folder}/speech",
            "HEARD": str(folder / "heard"),
        }

    def start(self, name, *arguments, ready="", stdout=None, **env):
        """`ready` names the file that it makes once it serves."""
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                [program(name), *map(str, arguments)],
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=stdout or log,
                stderr=log,
                start_new_session=True,
            )
        self.stack.enter_context(process)
        self.stack.callback(end_group, process)
        wait_until(lambda: process.poll() is not None or (self.folder / ready).exists(), name, 60)
        assert process.poll() is None, Path(log.name).read_text()
        return process

    def xdotool(self, *arguments):
        """Returns whether it worked."""
        command = [program("xdotool"), *arguments]
        return not subprocess.run(command, env=self.env, capture_output=True, check=False).returncode

    def start_services(self):
        folder = self.folder
        display = ("-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1000x800x24")
        self.env["DISPLAY"] = (
            f":{int(self.start('Xvfb', *display, stdout=subprocess.PIPE).stdout.readline())}"
        )
        self.start("dbus-daemon", "--session", "--nofork", f"--address=unix:path={folder}/bus", ready="bus")
        (folder / "pulse.pa").write_text(PULSE.format(folder=folder))
        self.env["PULSE_RUNTIME_PATH"] = str(folder / "pulse-state")
        self.start("pulseaudio", "-n", "-F", folder / "pulse.pa", "--exit-idle-time=-1", ready="pulse")
        (folder / "speechd.conf").write_text(SPEECH)
        places = ("-C", folder, "-S", folder / "speech", "-P", folder / "speech.pid", "-L", folder)
        self.start("speech-dispatcher", "--run-single", "--timeout=0", *places, ready="speech")
        (folder / "orca").mkdir()
        shutil.copy(Path(__file__).with_name("orca_notes.py"), folder / "orca/orca-customizations.py")
        # It refuses to start beside another Orca of this user. `--replace` would kill that one.
        self.start("orca", "--user-prefs", folder / "orca", ready="heard")

    def open(self, browser, url):
        """With no driver, so that the browser is as a person has it."""
        profile = self.folder / "profile"
        profile.mkdir()
        if browser == "chromium":
            flags = ("--no-sandbox", "--no-first-run", "--disable-gpu", "--force-renderer-accessibility")
            arguments = (*flags, *OFFLINE, "--test-type", f"--user-data-dir={profile}", url)
        else:
            write_profile(profile, NO_WELCOME)
            arguments = ("--no-remote", "--profile", profile, url)
        self.start(browser, *arguments, PULSE_SINK="page", ACCESSIBILITY_ENABLED="1", GNOME_ACCESSIBILITY="1")
        # There is no window manager to do this.
        focus = ("search", "--onlyvisible", "--name", "Lastcard", "windowfocus")
        wait_until(lambda: time.sleep(0.3) or self.xdotool(*focus), "the browser's window", 90)


NO_WELCOME = {
    "browser.aboutwelcome.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
}


def end_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class Ear:
    """All times are those of `time.time()`."""

    def __init__(self, desktop):
        self.desktop, self.tones = desktop, []
        form = ("--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=20")
        recorder = desktop.start("parec", "--device=page.monitor", *form, stdout=subprocess.PIPE)
        Thread(target=self._follow_sounds, args=[recorder.stdout], daemon=True).start()

    def _follow_sounds(self, stream):
        """Keeps the pitches that stand out in each moment of the page's own sound."""
        with suppress(ValueError):  # the stream has been closed
            while len(block := stream.read(2 * BLOCK)) == 2 * BLOCK:
                levels = abs(numpy.fft.rfft(numpy.frombuffer(block, "<i2") * numpy.hanning(BLOCK)))
                [loud] = numpy.nonzero(levels > max(20 * BLOCK, 20 * levels.mean()))
                self.tones += [(time.time(), index * RATE / BLOCK) for index in loud]

    def hears_tone(self, hertz, since):
        """Returns when it began."""

        def times():
            return [at for at, pitch in self.tones if at > since and abs(pitch - hertz) <= 10]

        wait_until(times, f"a tone of {hertz} Hz", 3)
        return times()[0]

    def _notes(self):
        return [json.loads(line) for line in (self.desktop.folder / "heard").read_text().split("\n")[:-1]]

    def words(self, since=0):
        return [(note["at"], word) for note in self._notes() if note["at"] > since for word in note["words"]]

    def text(self, since=0):
        return " ".join(word for _, word in self.words(since))

    def all(self, pattern, since=0):
        words = [(at, part) for at, word in self.words(since) for part in word.split()]
        text = " ".join(word for _, word in words)
        found = re.finditer(pattern, text)
        return [Heard(words[text.count(" ", 0, match.start())][0], match) for match in found]

    def hears(self, pattern, since, seconds=30):
        with suppress(TimeoutError):
            wait_until(lambda: self.all(pattern, since), pattern, seconds)
        found = self.all(pattern, since)
        assert found, f"Orca did not say {pattern!r}, but: {self.text(since)}"
        return found[0]

    def is_quiet(self, seconds):
        last = self._notes()[-1]
        return last["kind"] in ("end", "cancel") and time.time() - last["at"] > seconds

    def hear_out(self, seconds=0.7):
        time.sleep(seconds)
        wait_until(lambda: self.is_quiet(seconds), "Orca to finish", 90)

    def press(self, *keys):
        """Returns when that was."""
        at = time.time()
        assert self.desktop.xdotool("key", "--delay", "80", *keys)
        return at

    def transcript(self):
        lines, notes = {}, [note for note in self._notes() if note["words"]]
        for note in notes:
            lines.setdefault(note["utterance"], [f"{note['at'] - notes[0]['at']:6.1f}"]).extend(note["words"])
        return "\n".join(" ".join(words) for words in lines.values())


@contextmanager
def listening_to(browser, url):
    # pytest's own folders are too deep for a socket's path.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        desktop = Desktop(Path(folder), stack)
        desktop.start_services()
        ear = Ear(desktop)
        desktop.open(browser, url)
        try:
            ear.hear_out(2)
            # Orca often misses a load that comes while Firefox itself is starting.
            ear.hears("Finished loading.* Lastcard", ear.press("F5"), seconds=90)
            time.sleep(2)
            ear.press("ctrl+Home")  # or Orca reads the whole page
            ear.hear_out()
            yield ear
        finally:
            print(ear.transcript())
