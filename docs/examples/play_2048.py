#!/usr/bin/env python3
"""Plays a game of 2048 through `multicart run`, keeping the big tiles in a corner."""

import json
import subprocess
from typing import Any

PREFERENCE = ["down", "left", "right", "up"]


def send(console: subprocess.Popen[str], line: str) -> dict[str, Any]:
    """Carries out one line of a play script, and gives the state after it."""
    assert console.stdin and console.stdout
    print(line, "state", sep="\n", file=console.stdin, flush=True)
    state: dict[str, Any] = json.loads(console.stdout.readline())
    return state


def main() -> None:
    command = ["multicart", "run", "2048", "--seed", "7"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as console:
        state = send(console, "wait 0")
        while not state["over"]:
            board = state["game"]["board"]
            for direction in PREFERENCE:
                state = send(console, f"tap {direction}")
                if state["game"]["board"] != board:
                    break
        console.communicate()
    best = max(max(row) for row in state["game"]["board"])
    print(f"{state['scores'][0]} points in {state['game']['moves']} moves, with a best tile of {best}")


if __name__ == "__main__":
    main()
