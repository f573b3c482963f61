# shellcheck shell=bash
# What the other scripts share: installing what is missing, and building. All their talk goes to
# standard error, so that standard output is the program's alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_packages=(ca-certificates ccache clang-19 cmake libclang-19-dev libcli11-dev libgmock-dev
  libgtest-dev libjemalloc-dev libtomlplusplus-dev libyaml-cpp-dev libzstd-dev lld-19 llvm-19-dev
  ninja-build zlib1g-dev)

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the named Debian packages that are missing.
install_packages() {
  is_debian || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    # Many people have npm from elsewhere, and Debian's conflicts with theirs.
    [[ $package == npm ]] && command -v npm >/dev/null && continue
    grep -qx "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}" >&2
}

# Makes the Python environment build/NAME from a requirements file, unless it is up to date.
install_python_environment() {
  local environment=$root/build/$1 requirements=$2
  cmp -s "$requirements" "$environment/requirements.txt" && return 0
  install_packages python3 python3-venv
  echo "Installing into build/$1: $(grep -v '^#' "$requirements" | xargs)" >&2
  python3 -m venv --clear "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check -r "$requirements" >&2
  cp "$requirements" "$environment/requirements.txt"
}

# Installs packages of conda-forge that give build/NAME/bin/PROGRAM. It fails if micromamba is missing.
install_from_conda() {
  local prefix=$root/build/$1 program=$2
  [[ -x $prefix/bin/$program ]] && return 0
  if ! command -v micromamba >/dev/null; then
    echo "$program is left out: it is installed with micromamba, which is missing." >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$prefix" -c conda-forge "${@:3}" >&2 || exit
}

# What `kernlint verify` compiles with.
install_kokkos() { install_packages g++ libtrilinos-kokkos-dev make; }
install_nvcc() {
  install_packages g++
  install_from_conda cuda nvcc cuda-version=12.9 cuda-cudart-dev cuda-nvcc-impl cuda-nvcc-tools
}

# Makes the environment build/triton. The interpreter of Triton 3.6 fails with NumPy 2.4.
install_pytorch() {
  install_from_conda triton python python=3.12 pytorch-cpu 'libblas=*=*openblas' numpy=2.3 pip
}

# Runs a script of the VS Code extension's package.json.
run_in_extension() {
  local folder=$root/editors/vscode
  if ! cmp -s "$folder/package-lock.json" "$folder/node_modules/installed.json"; then
    install_packages npm
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cp "$folder/package-lock.json" "$folder/node_modules/installed.json"
  fi
  npm run --silent --prefix "$folder" "$@"
}

configure() {
  if is_debian; then
    cmake -S "$root" --preset debian >&2
  elif ! cmake -S "$root" --preset default >&2; then
    echo "Install a C++20 compiler and your system's equivalents of these Debian packages:" >&2
    echo "  ${build_packages[*]}" >&2
    return 1
  fi
}

# With nothing to do, it says nothing.
run_ninja() { ninja -C "$@" | sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2; }

# Builds the named targets.
build() {
  install_packages "${build_packages[@]}"
  [[ -f $root/build/build.ninja ]] || configure
  run_ninja "$root/build" "$@"
}

# The same with one of the sanitizers' presets, in build/PRESET.
build_with() {
  install_packages "${build_packages[@]}" libclang-rt-19-dev
  [[ -f $root/build/$1/build.ninja ]] ||
    cmake -S "$root" --preset "$1" >&2
  run_ninja "$root/build/$1" "${@:2}"
}
