"""Run as a process, so that it can be ended: renders each line of its input with pyttsx3.

Arguments: the WAV's path, the voice, words a minute, and the volume. It prints "ready" at the
start and after each WAV, or one line that says what went wrong.
"""

import json
import os
import sys
import threading


def main() -> None:
    path, voice, rate_wpm, volume = sys.argv[1:]
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # pyttsx3 prints
    try:
        import pyttsx3

        engine = pyttsx3.init("espeak")
    except (ImportError, OSError, RuntimeError, ValueError):
        print("no espeak-ng", file=replies)
        return
    finished = threading.Event()
    errors: list[object] = []
    engine.connect("finished-utterance", lambda name, completed: finished.set())
    engine.connect("error", lambda name, exception: errors.append(exception))
    engine.proxy.setBusy(False)  # or the properties would wait for the first utterance
    engine.setProperty("voice", voice)
    engine.setProperty("rate", int(rate_wpm))
    engine.setProperty("volume", float(volume))
    if errors:
        print("unknown voice", file=replies)
        return
    print("ready", file=replies)
    for line in sys.stdin:
        finished.clear()
        engine.save_to_file(json.loads(line), path)
        engine.runAndWait()
        finished.wait()  # runAndWait can return before the file is written
        print("ready", file=replies)


if __name__ == "__main__":
    main()
