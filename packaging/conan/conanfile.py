import pathlib
import re

from conan import ConanFile
from conan.tools.apple import is_apple_os
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class Kiln(ConanFile):
    name = "kiln"
    description = "Linear algebra expressions, fused into OpenCL kernels"
    license = "MIT"
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    default_options = {"boost/*:header_only": True}

    @property
    def _checkout(self):
        return pathlib.Path(self.recipe_folder).parents[1]

    def set_version(self):
        self.version = re.search(r"^  VERSION (\S+)$", (self._checkout / "CMakeLists.txt").read_text(), re.M)[1]

    def export_sources(self):
        for pattern in ("CMakeLists.txt", "*.md", "LICENSE", "cmake/*", "include/*", "doc/*"):
            copy(self, pattern, self._checkout, self.export_sources_folder, excludes="build*")

    def requirements(self):
        self.requires("boost/[>=1.74 <2]")
        # macOS has OpenCL as a framework.
        if not is_apple_os(self):
            self.requires("opencl-icd-loader/[>=2022]")

    def validate(self):
        check_min_cppstd(self, 20)

    def layout(self):
        cmake_layout(self)

    def package_id(self):
        self.info.clear()

    def generate(self):
        CMakeDeps(self).generate()
        CMakeToolchain(self).generate()

    def build(self):
        CMake(self).configure({"KILN_BUILD_PROGRAMS": "OFF", "KILN_BUILD_TESTS": "OFF"})

    def package(self):
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, pathlib.Path(self.package_folder, "licenses"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # Kiln's own CMake package defines kiln::compiled, which a generated one would lack.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/kiln"]
        if is_apple_os(self):
            self.cpp_info.frameworks = ["OpenCL"]
        elif self.settings.os == "Linux":
            self.cpp_info.system_libs = ["pthread", "dl"]
