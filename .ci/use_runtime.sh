# conda_prefix PACKAGE: installs it from conda-forge in a folder of its own, and prints that.
conda_prefix() {
  local prefix=${KILN_RUNTIME_DIR:-$build/runtimes}/$1
  [ -d "$prefix/conda-meta" ] || micromamba create --quiet --yes --prefix "$prefix" -c conda-forge "$1" >/dev/null || return
  echo "$prefix"
}

# use_runtime PACKAGE WORDS: makes a conda-forge runtime the only one, and fails unless its platform says WORDS.
# Call it in a subshell.
use_runtime() {
  local prefix
  prefix=$(conda_prefix "$1")
  # Intel's runtime vanishes without a word if it gets an older libstdc++.
  export OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors LD_PRELOAD=$prefix/lib/libstdc++.so.6
  if [[ $(clinfo --raw) != *"$2"* ]]; then
    say "$1 was installed, but no platform says '$2'"
    exit 1
  fi
}

use_intel() { use_runtime intel-opencl-rt 'Intel(R) OpenCL'; }
use_pocl_7() { use_runtime pocl-cpu 'PoCL 7.'; }
