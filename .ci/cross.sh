# Shared by the steps that build for another system.

# cross_prefix: makes $prefix, with the libraries that are all in headers. A cross-compiler must not see the rest of /usr.
cross_prefix() {
  prefix=$build/cross
  mkdir -p "$prefix"/{include,lib/cmake,share/cmake}
  ln -sfn /usr/include/{boost,catch2,CL,CLI,nlohmann} "$prefix/include"
  cp -r /usr/lib/cmake/Catch2 "$prefix/lib/cmake"
  # Its package insists on a library that the tests do not link.
  touch "$prefix/lib/libCatch2WithMain.a"
  cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
}

# cross_configure FOLDER SYSTEM CMAKE_OPTION...: a build in which a warning is an error.
cross_configure() {
  cmake -S . -B "$1" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_BUILD_TYPE=None \
    -DKILN_WARNINGS_AS_ERRORS=ON -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH=/ \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,CUDAToolkit,OpenMP}=ON \
    "${@:3}" >/dev/null
}
