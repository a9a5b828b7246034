# Sourced by the other scripts: installs what is missing, and builds. It writes only to stderr, and
# never changes directory. ASSAY_BUILD_DIR moves the build from build/.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=${ASSAY_BUILD_DIR:-$root/build}

# `package:command` is also satisfied by that command, wherever it came from.
needed_packages=(g++:c++ cmake:cmake ninja-build:ninja libbenchmark-dev libcli11-dev libeigen3-dev
  libfmt-dev libyaml-cpp-dev nlohmann-json3-dev)
optional_packages=(ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd libclblast-dev)
onnx_packages=(libonnx-dev libprotobuf-dev)

say() { echo "assay: $*" >&2; }

# The status is one that neither assay nor ctest gives.
give_up() {
  say "$@"
  exit 125
}

is_installed() {
  [[ $1 == *:* ]] && command -v "${1#*:}" >/dev/null && return
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "${1%:*}" 2>/dev/null) == installed ]]
}

apt_get() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2 --no-install-recommends \
    -o Acquire::http::Timeout=20 -o Acquire::Retries=1 -o DPkg::Lock::Timeout=120 "$@" >&2 </dev/null
}

# A failure is not the end: the libraries may be installed some other way, and CMake will tell.
install_missing() {
  local package missing=() failures=$build/apt-failures
  for package in "$@"; do
    is_installed "$package" || missing+=("${package%:*}")
  done
  ((${#missing[@]} > 0)) || return 0

  mkdir -p "$build"
  # Offline, apt takes long to fail, so a failure stands for ten minutes.
  [[ -z $(find "$failures" -mmin +10 2>/dev/null) ]] || rm "$failures"
  if command -v apt-get >/dev/null && ! grep -qsxF "${missing[*]}" "$failures"; then
    say "installing ${missing[*]}"
    [[ -v apt_is_updated ]] || apt_get update || true
    apt_is_updated=yes
    apt_get install "${missing[@]}" && return
    echo "${missing[*]}" >>"$failures"
  fi
  say "could not install ${missing[*]}; going on with what is there"
}

install_libraries() {
  install_missing "${needed_packages[@]}"
  install_missing "${optional_packages[@]}"
  install_missing "${onnx_packages[@]}"
}

# A virtual environment in the build folder, for the linters and the Python package.
venv=$(readlink -m "$build/venv")

install_python() {
  cmp -s "$root/scripts/requirements.txt" "$venv/requirements.txt" && return
  install_missing python3-venv python3-dev
  say "installing scripts/requirements.txt into $venv"
  # Compiling all of PyTorch's modules would take longer than the download.
  python3 -m venv --clear "$venv" >&2 &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile \
      -r "$root/scripts/requirements.txt" >&2 </dev/null &&
    cp "$root/scripts/requirements.txt" "$venv"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 defaults=()
  shift
  command -v cmake >/dev/null || give_up "cmake is not installed"
  # Only a new folder gets these, so that a developer's own choices last.
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    defaults=(-DASSAY_BUILD_TESTS=OFF)
    command -v ninja >/dev/null && defaults+=(-G Ninja)
  fi
  mkdir -p "$folder"
  if ! flock "$folder" cmake -S "$root" -B "$folder" "${defaults[@]}" "$@" \
    >"$folder/configure.log" 2>&1; then
    cat "$folder/configure.log" >&2
    give_up "CMake could not configure the build"
  fi
  sed -n 's/^-- Assay: left out/assay: left out/p' "$folder/configure.log" >&2
}

# compile TARGET...
compile() {
  flock "$build" cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "$@" >&2 </dev/null || give_up "the build failed"
}

# run_checks CHOICES NAME... calls check_NAME for each, and fails at the end if any did.
run_checks() {
  local choices=$1 check failed=()
  shift
  for check in "$@"; do
    declare -F "check_${check//-/_}" >/dev/null || give_up "unknown check '$check'; expected $choices"
    say "checking $check"
    "check_${check//-/_}" || failed+=("$check")
  done
  ((${#failed[@]} == 0)) || say "failed: ${failed[*]}"
  ((${#failed[@]} == 0))
}
