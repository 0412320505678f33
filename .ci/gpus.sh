# The kernels of GPUs that are not here, through their makers' compilers.

install_packages clang-19 rocm-device-libs libclc-14 libigc1 libigdfcl1 libigdgmm12

# Intel's compiler comes in the package of its driver, which is only unpacked, so that no other step meets it.
intel=${KILN_RUNTIME_DIR:-$build/runtimes}/ocloc
if [ ! -x "$intel/usr/bin/ocloc" ]; then
  mkdir -p "$intel"
  (cd "$intel" && apt-get download -qq intel-opencl-icd && dpkg --extract intel-opencl-icd_*.deb .)
fi
PATH=$PATH:$intel/usr/bin LD_LIBRARY_PATH=$intel/usr/lib/x86_64-linux-gnu \
  python3 -B tests/offline/compile.py "$build/bin/write_kernels" --jobs "$jobs" ${KILN_CI_WHOLE:+--whole}
