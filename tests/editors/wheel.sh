#!/usr/bin/env bash
# Installs the wheel in each way that docs/ci.md shows, outside the checkout. Run as: wheel.sh WHEEL MANUAL
set -euo pipefail

scratch=$(mktemp -d --tmpdir "shadelens é XXXXXX")
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
mkdir "$scratch/project"
cd "$scratch/project"
printf '#version 450\nvoid main() { undeclared; }\n' >a.comp
printf '[numthreads(1, 1, 1)] void main() { undeclared; }\n' >a.slang

# Takes a command. Each compiler must find its error.
check_lints() {
  local report status=0
  report=$("$@" 2>&1) || status=$?
  if [[ $status != 1 || $report != *a.comp:2*compile-error*a.slang:1*compile-error* ]]; then
    echo "$* exited with $status: $report" >&2
    exit 1
  fi
}

python -m venv "$scratch/venv"
"$scratch/venv/bin/python" -m pip install --quiet --no-index "$1"
check_lints env -i "$scratch/venv/bin/shadelens" lint
"$scratch/venv/bin/python" -m pip uninstall --quiet --yes shadelens
if find "$scratch/venv" -type f | grep -E 'slang|share/'; then
  echo "those were left behind" >&2
  exit 1
fi

check_lints uvx --offline --from "$1" shadelens lint

# The manual's own hook, with the wheel's folder for a release.
git init --quiet
python - "$1" "$2" >.pre-commit-config.yaml <<'PYTHON'
import pathlib, re, sys
wheel, manual = map(pathlib.Path, sys.argv[1:])
print(re.search("^repos:[^`]*", manual.read_text(), re.MULTILINE)[0].replace("RELEASE", wheel.parent.as_uri()))
PYTHON
git add .
check_lints pre-commit run --all-files
