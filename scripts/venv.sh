# shellcheck shell=bash

# use_venv NAME REQUIREMENTS: puts those Python tools on the PATH, installing them the first time.
use_venv() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/tools/$1
  if ! cmp -s "$2" "$folder/requirements.txt"; then
    echo "Installing the $1 tools in $folder" >&2
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet uv
    "$folder/bin/uv" pip install --quiet --python "$folder/bin/python" --requirements "$2"
    cp "$2" "$folder/requirements.txt"
  fi
  export PATH=$folder/bin:$PATH
}
