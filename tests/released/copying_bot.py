"""A bot on a pipe that makes the last legal move, and copies its events to the file named."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    print(json.dumps({"type": "hello", "version": 1}), flush=True)
    with Path(sys.argv[1]).open("w", buffering=1) as copy:
        for line in sys.stdin:
            copy.write(line)
            if (event := json.loads(line))["type"] == "prompt":
                act = {"type": "act", "prompt": event["id"], "move": event["legal"][-1]}
                print(json.dumps(act), flush=True)
