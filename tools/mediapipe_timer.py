"""Times MediaPipe Hands for tools/benchmark.py, which runs this in an environment of its own.

Each line of input names a .npy file of B, G, R frames. Each line of output gives the CPU seconds
that each setting took over them, on all of its threads.
"""

import json
import sys
import time

import numpy as np
from mediapipe.python.solutions.hands import Hands

SETTINGS = {"default": {}, "fastest": {"model_complexity": 0, "max_num_hands": 1}}


def main() -> None:
    for line in sys.stdin:
        frames = np.ascontiguousarray(np.load(line.rstrip("\n"))[..., ::-1])
        seconds = {}
        for name, settings in SETTINGS.items():
            with Hands(**settings) as hands:
                hands.process(np.zeros_like(frames[0]))  # start-up is not counted
                start = time.process_time()
                for frame in frames:
                    hands.process(frame)
                seconds[name] = time.process_time() - start
        print(json.dumps(seconds), flush=True)


if __name__ == "__main__":
    main()
