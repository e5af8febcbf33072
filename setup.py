"""Builds the Python package. CMake builds its engine, as it does for the program."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        module = Path(self.get_ext_fullpath(extension.name)).resolve()
        settings = {"KTOUR_PYTHON_PACKAGE": "ON", "KTOUR_PROGRAM": "OFF", "KTOUR_TESTS": "OFF",
                    "Python_EXECUTABLE": sys.executable, "pybind11_ROOT": Path(pybind11.__file__).parent}
        subprocess.run(["cmake", "-S", str(ROOT), "-B", self.build_temp,
                        *(f"-D{name}={value}" for name, value in settings.items())], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        subprocess.run(["cmake", "--build", self.build_temp, "--parallel", jobs], check=True)
        self.mkpath(str(module.parent))
        self.copy_file(os.path.join(self.build_temp, "python", "ktour", module.name), str(module))


setup(version=re.findall(r"project\(ktour VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
      license="MIT", packages=["ktour"], package_dir={"": "python"}, package_data={"ktour": ["py.typed", "*.pyi"]},
      ext_modules=[Extension("ktour._engine", sources=[])], cmdclass={"build_ext": BuildWithCMake},
      options={"build": {"build_base": "build-python"}})  # build/ is the program's
