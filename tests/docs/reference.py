#!/usr/bin/env python3
"""Writes doc/reference.md from the headers, and lists the public names that have no comment with an example.

A comment is a run of `///` lines: some sentences, an empty line, and an example indented by four more spaces. It serves
the declaration below it, that name's overloads, and any later names with no comment that its example shows.
"""

import argparse
import dataclasses
import re
import sys
import textwrap

import declarations
import pages

HEADERS = pages.ROOT / "include" / "kiln"
PAGE = pages.ROOT / "doc" / "reference.md"
PUBLIC_NAMESPACES = {"kiln": "", "kiln::blas": "blas::"}

# Each title with the folders and entry points that it covers.
SECTIONS = {
    "Arrays": ["arrays"],
    "Expressions": ["expr"],
    "Sorting and searching": ["ordering"],
    "Solvers": ["solvers"],
    "Sparse matrices": ["sparse"],
    "BLAS": ["blas"],
    "Files": ["files", "io"],
    "Devices and contexts": ["context"],
    "Types and errors": ["types"],
    "Eigen": ["eigen"],
    "Others": [],
}

INTRODUCTION = """# Reference

This page lists every public name. `<kiln/kiln.hpp>` declares them all, except those of `<kiln/eigen.hpp>`. It is built
from the headers' comments: to change it, edit those and run `tests/docs/reference.py`.

The examples take these variables as given: `A`, `B`, `C`, `L` and `X` are matrices of `double`, and `x`, `y` and `b`
are vectors of `double`. `Z` and `W` are matrices of `std::complex<double>`, and `z` and `w` are such vectors. `data`
is a `std::vector<double>`, and `where` is a `kiln::context`.

The signatures leave out `requires` clauses and internal namespaces. A type that has no entry here is internal, and you
need not spell it. For example, an `index` is any integer, and a `device_operand` is any container, view or expression.
"""


@dataclasses.dataclass
class Entry:
    header: object
    comment: list
    declarations: list

    def names(self):
        return list(dict.fromkeys(map(public_name, self.declarations)))

    def example(self):
        return "\n".join(line for line in self.comment if line.startswith("    "))

    def shows(self, name):
        symbol = name.removeprefix("operator")
        return re.search(rf"\b{name}\b" if symbol == name else re.escape(symbol), self.example())


def public_name(declaration):
    return PUBLIC_NAMESPACES[declaration.namespace] + declaration.name


def is_usable(declaration):
    """Some overloads exist only to refuse a misuse with a short message."""
    refuses = re.match(r"static_assert\(sizeof\(\w+\) == 0|[\w:]*refuse_move", declaration.body)
    return not refuses and not declaration.signature.endswith("= delete") and not declaration.name.endswith("_")


def entries_of(header, found):
    entries, commented = [], None
    for each in found:
        if each.namespace not in PUBLIC_NAMESPACES or "::" in each.name or not is_usable(each):
            continue
        own = Entry(header, each.comment, [each])
        overloaded = next((entry for entry in reversed(entries) if public_name(each) in entry.names()), None)
        if not each.comment and commented and commented.shows(each.name):
            commented.declarations.append(each)
        elif overloaded and not own.example():
            overloaded.declarations.append(each)
        else:
            entries.append(own)
            commented = own if own.example() else commented
    return entries


def members_of(owner, internal_classes):
    """With those that it inherits from internal classes, but not their constructors, destructors and assignments."""
    members = [each for each in owner.members if is_usable(each)]
    for base in owner.bases:
        if base in internal_classes and base != owner.name:
            inherited = members_of(internal_classes[base], internal_classes)
            members += [each for each in inherited if each.name not in (base, "operator=")]
    return members


def signature_lines(declaration, internal_classes, indent="", with_comment=True):
    signature = re.sub(r"\b(detail|expr|internal|io|ir|runtime)::", "", declaration.signature)
    comment = " ".join(line for line in declaration.comment if with_comment and not line.startswith("    "))
    lines = textwrap.wrap(comment, 116, initial_indent=indent + "// ", subsequent_indent=indent + "// ")
    if declaration.members is None:
        return lines + textwrap.wrap(signature + ";", 116, initial_indent=indent, subsequent_indent=indent + "    ")

    is_enum = signature.startswith("enum")
    if is_enum or "detail" in declaration.bases:
        signature = signature.split(" : ")[0]
    inside, seen = [], set()
    for member in members_of(declaration, internal_classes):
        # An overload that differs only in `const` or `&` says nothing new.
        call = (member.name, re.sub(r"\)[ const&]*$", ")", member.signature).partition(member.name + "(")[2])
        if not call[1] or call not in seen:
            inside += signature_lines(member, internal_classes, indent + "  ")
            inside[-1] = inside[-1][:-1] + "," if is_enum else inside[-1]
        seen.add(call)
    return lines + ([f"{indent}{signature} {{", *inside, indent + "};"] if inside else [f"{indent}{signature} {{}};"])


def comment_text(comment):
    """As Markdown. Only a `cpp` block is compiled."""
    text = "\n".join(comment) + "\n"
    example = r"^    .*\n(?:\n*    .*\n)*"
    return re.sub(example, lambda code: f"```cpp\n{textwrap.dedent(code[0])}```\n", text, flags=re.M).strip()


def entry_text(entry, internal_classes):
    lines = []
    for each in entry.declarations:
        lines += signature_lines(each, internal_classes, with_comment=each.comment is not entry.comment)
    heading = "### " + ", ".join(f"`{name}`" for name in entry.names())
    return "\n\n".join(filter(None, [heading, comment_text(entry.comment), "\n".join(["```c++", *lines, "```"])]))


def section_of(entry):
    place = entry.header.relative_to(HEADERS).parts[0].removesuffix(".hpp")
    return next((title for title, places in SECTIONS.items() if place in places), "Others")


def page_text(entries, internal_classes):
    sections = {title: [entry for entry in entries if section_of(entry) == title] for title in SECTIONS}
    sections = {title: inside for title, inside in sections.items() if inside}
    body = "\n\n".join(
        "\n\n".join([f"## {title}", *(entry_text(entry, internal_classes) for entry in inside)])
        for title, inside in sections.items())

    anchors = (anchor for _, anchor in pages.anchors(body))
    index = []
    for title, inside in sections.items():
        opening, links = f"- **[{title}](#{next(anchors)}):**", {}
        for entry, anchor in zip(inside, anchors):
            for name in entry.names():
                links.setdefault(name, f"[`{name}`](#{anchor})")
        index.append("\n  ".join([opening, *(links[name] for name in sorted(links))]))
    return "\n".join([INTRODUCTION, *index, "", body, ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if the page is stale or an example is missing")
    checking = parser.parse_args().check

    found = {header: declarations.read(header) for header in sorted(HEADERS.rglob("*.hpp"))}
    internal_classes = {each.name: each for inside in found.values() for each in inside
                        if each.namespace == "kiln::detail" and each.members is not None}
    entries = [entry for header, inside in found.items() for entry in entries_of(header, inside)]
    text = page_text(entries, internal_classes)

    shown = {name for entry in entries if entry.example() for name in entry.names()}
    faults = []
    for header in found:
        missing = [name for entry in entries if entry.header == header for name in entry.names() if name not in shown]
        if missing:
            faults.append(f"{header.relative_to(pages.ROOT)}: no comment with an example for {', '.join(missing)}")
    if not checking:
        PAGE.write_text(text, encoding="utf-8")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != text:
        faults.append("doc/reference.md is stale: run tests/docs/reference.py")
    for fault in faults:
        print(fault, file=sys.stderr)
    sys.exit(checking and bool(faults))


if __name__ == "__main__":
    main()
