"""Fails if the library, an example or a tool has what Microsoft's compiler refuses, and a search can find."""

import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
LONGEST_STRING = 16380
# Kernel text is for another compiler.
STRING_OR_COMMENT = re.compile(r'''R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*''', re.S)
EXTENSION = re.compile(r"__attribute__|__builtin_\w+|__int128|__extension__|__restrict__|__typeof|__PRETTY_FUNCTION__|"
                       r"\basm\b|\bgnu::|\bclang::|#pragma (GCC|clang)|_Pragma|\bM_(PI|E|SQRT2|LN2)\b|\bssize_t\b")

faults = []
for folder in ("include", "examples", "benchmarks"):
    for file in sorted((ROOT / folder).rglob("*.[chi]pp")):
        text = file.read_text()
        if any(len(each[0]) > LONGEST_STRING for each in STRING_OR_COMMENT.finditer(text)):
            faults.append(f"{file}: a string is longer than {LONGEST_STRING} bytes")
        if file != ROOT / "include/kiln/detail/config.hpp":
            faults += [f"{file}: {each[0]} is an extension; give it a name in detail/config.hpp"
                       for each in EXTENSION.finditer(STRING_OR_COMMENT.sub("", text))]
sys.exit("\n".join(faults) or None)
