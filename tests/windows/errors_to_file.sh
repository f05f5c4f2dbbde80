#!/bin/sh
# Runs a command, and passes on its errors when it has ended. If a test ends a server just as that starts a worker,
# Wine leaves the worker half made, holding the error stream, and CTest would wait for that to close.
errors=$(mktemp)
trap 'cat "$errors" >&2; rm "$errors"' EXIT
"$@" 2>"$errors"
