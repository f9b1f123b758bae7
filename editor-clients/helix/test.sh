#!/usr/bin/env bash
# Drives Helix in tmux. Run by .ci/editors, in an empty folder with its own XDG folders.
set -euo pipefail

hx=$1
mkdir -p "$XDG_CONFIG_HOME/helix"
cp "$(dirname "$0")/languages.toml" "$XDG_CONFIG_HOME/helix"

terminal() { tmux -u -f /dev/null -S "$PWD/tmux" "$@"; }
shows() { [[ $(terminal capture-pane -p) == *"$1"* ]]; }
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "Timed out on: $*" >&2
      terminal capture-pane -p >&2
      exit 1
    fi
    sleep 0.1
  done
}

terminal new-session -d -x 120 -y 30 "$hx" -c /dev/null
trap 'terminal kill-server' EXIT
eventually shows '[scratch]'

for file in a.txt a.md a.tex a.html COMMIT_EDITMSG; do
  echo 'Včera jsem byl v Praha.' >"$file"
  terminal send-keys ":open $file" Enter
  eventually shows " $file  "
  eventually shows '● 1'
  terminal send-keys ']d'
  eventually shows locative
  terminal send-keys Space a
  eventually shows 'Ignore this finding'
  terminal send-keys Enter
  eventually shows 'byl v Praze.'
  terminal send-keys :write Enter
  eventually grep -sqx 'Včera jsem byl v Praze.' "$file"
  echo "ok  the first quick fix gives Praze in $file"
done
