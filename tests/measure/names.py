"""Hover on the names in a shader's active code, and the definition of the user's own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from editor import Editor

NOT_NAMES = {"keyword", "modifier", "comment", "string", "number", "operator"}
SWIZZLE = re.compile(r"\.([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})\b")


@dataclass(frozen=True)
class Answer:
    # `hover` or `definition`.
    feature: str
    # Empty if the server answered.
    miss: str


def names(editor: Editor, path: Path, lines: list[str]) -> Iterator[tuple[int, int, bool]]:
    """The line and column of each word that is no keyword and is in no comment or string, and whether it is a builtin."""
    legend = editor.abilities["semanticTokensProvider"]["legend"]
    data = (editor.ask("semanticTokens/full", path) or {"data": []})["data"]
    skipped: set[tuple[int, int]] = set()
    builtins: set[tuple[int, int]] = set()
    line = column = 0
    for start in range(0, len(data), 5):
        down, right, length, sort, bits = data[start : start + 5]
        line += down
        column = right if down else column + right
        modifiers = {name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1}
        if legend["tokenTypes"][sort] in NOT_NAMES or "inactive" in modifiers:
            skipped.update((line, covered) for covered in range(column, column + length))
        elif "defaultLibrary" in modifiers:
            builtins.add((line, column))
    for line, text in enumerate(lines):
        if text.lstrip().startswith("#"):
            continue
        for word in re.finditer(r"\b[A-Za-z_]\w*", text):
            if (line, word.start()) not in skipped:
                yield line, word.start(), (line, word.start()) in builtins


def sweep(editor: Editor, path: Path) -> Iterator[Answer]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = text.split("\n")
    editor.open(path, text)
    for line, column, is_builtin in names(editor, path, lines):
        is_swizzle = column > 0 and SWIZZLE.match(lines[line], column - 1)
        features = ["hover"] if is_builtin or is_swizzle else ["hover", "definition"]
        for feature in features:
            if editor.ask(feature, path, line, column):
                yield Answer(feature, "")
            else:
                yield Answer(feature, f"{path}:{line + 1}:{column + 1}: no {feature}: {lines[line][column:][:40]}")
    editor.close(path)
