# shellcheck shell=bash
# Sourced by the other scripts: enters the checkout, and puts what setup-env installs on PATH.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache_dir="${XDG_CACHE_HOME:-$HOME/.cache}/egosnap"
export PATH="$PWD/.venv/bin:$PATH:$cache_dir/bin"
export SE_AVOID_STATS=true
