"""Starts `sesamoid serve` with an empty cache, asks it a file's arguments as a page would, and stops it."""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

BATCH = 64


def ask(address: str, rows: list[dict[str, str]]) -> None:
    arguments = [{"premises": row["premises"].split(" + "), "conclusion": row["conclusion"]} for row in rows]
    body = json.dumps({"arguments": arguments}).encode()
    request = Request(f"{address}api/v1/answers", body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        answers = json.load(reply)["answers"]
    if sum("yes-no" in one["answer"] for one in answers) != len(rows):
        sys.exit(f"The relay left an argument unanswered: {answers}")


def main() -> None:
    program, path = sys.argv[1:]
    rows = list(csv.DictReader(Path(path).read_text().splitlines()))
    command = [program, "serve", "--port", "0", "--cache", tempfile.mkdtemp(dir=".")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as relay:
        try:
            address = next(relay.stdout or iter([])).split()[-1]
            for start in range(0, len(rows), BATCH):
                ask(address, rows[start : start + BATCH])
        finally:
            relay.terminate()


if __name__ == "__main__":
    main()
