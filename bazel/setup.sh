# shellcheck shell=bash
# Installers shared by bazelw and .ci/run. They print to standard error only.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/philox

# Installs the Debian packages named in a file, unless they are all there.
apt_install_list() {
  [[ -z ${PHILOX_SKIP_APT:-} ]] && command -v apt-get >/dev/null || return 0
  local package missing=() sudo=()
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  while read -r package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done <"$1"
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing with apt: ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

conda_client() {
  command -v micromamba || command -v mamba || command -v conda
}

# Creates the environment $1 from conda-forge, with the packages that follow.
conda_install() {
  local client prefix=$1
  shift
  client=$(conda_client) || {
    echo "Install micromamba, mamba or conda first; it is needed for: $*" >&2
    return 1
  }
  echo "Installing from conda-forge: $*" >&2
  "$client" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
}

# Saves the program at URL $1, whose SHA-256 must be $2, as $3.
download() {
  mkdir -p "$(dirname "$3")"
  echo "Downloading $1" >&2
  curl --fail --location --silent --show-error --output "$3.part" "$1"
  echo "$2  $3.part" | sha256sum --check --quiet >&2
  chmod +x "$3.part"
  mv "$3.part" "$3"
}
