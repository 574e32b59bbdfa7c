"""Drives Firefox by its own protocol, Marionette, since Playwright needs a patched build."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "network.dns.disabled": True,  # it asks for no updates or settings
}


class Marionette:
    def __init__(self, stream):
        self.stream = stream
        self.read()  # the greeting
        self.send("NewSession")

    def read(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.read()
        assert error is None, error
        return result.get("value")

    def type(self, keys):
        strokes = [{"type": move, "value": key} for key in keys for move in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def click(self, selector):
        [id] = self.send("FindElement", using="css selector", value=selector).values()
        self.send("ElementClick", id=id)


@contextmanager
def launched(program, profile):
    """A headless Firefox, with all its files in the folder `profile`."""
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    port = profile / "MarionetteActivePort"
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            deadline = time.monotonic() + 300
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox is not up"
                time.sleep(0.05)
            with (
                socket.create_connection(("127.0.0.1", int(port.read_text())), 300) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Marionette(stream)
        finally:
            process.terminate()
