"""The manifests in `tests/corpus`, their shaders on disk, and how to ask a build about one."""

import argparse
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MANIFESTS = Path(__file__).resolve().parent.parent / "corpus"
FOLDER = Path(os.environ.get("SHADER_CORPUS", Path.home() / ".cache/shader-corpus"))
SHADER_OR_HEADER = re.compile(
    r"\.(hlsli?|fxh?|glsl|h|inc|inl|[vfgc]s|t[ce]s|vert|frag|comp|geom|tes[ce]|mesh|task"
    r"|rgen|rchit|rahit|rmiss|rint|rcall)$",
    re.IGNORECASE,
)
# Only so that a hang ends.
PATIENCE_SECONDS = 120

Json = Any


class NoAnswer(Exception):
    """The build crashed, hung or refused."""


def ask(build: Path, command: str, folder: Path, file: str, flags: list[str], text: bytes | None = None) -> Json:
    """The JSON of `check` or `inspect`. `text` stands in for the file's own, so that nothing on disk changes."""
    source = [file] if text is None else ["-", "--stdin-name", file]
    arguments = [build, command, *source, "--format", "json", "--", *flags]
    try:
        done = subprocess.run(arguments, input=text or b"", cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise NoAnswer("timed out") from error
    if done.returncode not in (0, 1):
        raise NoAnswer(f"status {done.returncode}: {done.stderr.decode(errors='replace').strip()[:200]}")
    try:
        return json.loads(done.stdout)
    except ValueError as error:
        raise NoAnswer(f"no JSON: {error}") from error


@dataclass(frozen=True)
class Mistake:
    """An edit that the compiler rejects: at byte `at`, `cut` bytes give way to `put`. It blames `line`."""

    kind: str
    at: int
    cut: int
    put: str
    line: int


@dataclass(frozen=True)
class Hazard:
    """An edit that the compiler accepts. A warning on any of its lines counts."""

    kind: str
    at: int
    cut: int
    put: str
    lines: list[int]


@dataclass(frozen=True)
class Shader:
    root: Path
    file: str
    flags: list[str]
    mistakes: list[Mistake]
    hazards: list[Hazard]
    # Those of the compiled module, if it is SPIR-V.
    capabilities: list[str]
    # The lines that the compiler rejects, in one of its negative tests.
    blamed_lines: list[int]

    def __str__(self) -> str:
        return f"{self.root.name}/{self.file}"

    def text(self) -> bytes:
        return (self.root / self.file).read_bytes()

    def defines(self) -> list[str]:
        """The flags less all that shaderlens should infer."""
        with_previous = zip(["", *self.flags], self.flags)
        return [flag for previous, flag in with_previous if flag.startswith("-D") or previous == "-D"]

    def ask(self, build: Path, command: str, flags: list[str], mistake: Mistake | Hazard | None = None) -> Json:
        if mistake is None:
            return ask(build, command, self.root, self.file, flags)
        text = self.text()
        edited = text[: mistake.at] + mistake.put.encode() + text[mistake.at + mistake.cut :]
        return ask(build, command, self.root, self.file, flags, edited)


@dataclass(frozen=True)
class Manifest:
    name: str
    repository: str
    commit: str
    # `project`, `suite`, `rejected` or `whole`.
    kind: str
    root: Path
    shaders: list[Shader]

    @staticmethod
    def read(path: Path, folder: Path) -> "Manifest":
        source, *rows = map(json.loads, path.read_text().splitlines())
        root = folder.resolve() / path.stem
        shaders = [
            Shader(
                root=root,
                file=row["file"],
                flags=row["flags"],
                mistakes=[Mistake(**mistake) for mistake in row.get("mistakes", [])],
                hazards=[Hazard(**hazard) for hazard in row.get("hazards", [])],
                capabilities=row.get("capabilities", []),
                blamed_lines=row.get("lines", []),
            )
            for row in rows
        ]
        return Manifest(path.stem, source["repository"], source["commit"], source["kind"], root, shaders)

    def unpack(self, clones: Path) -> None:
        """Writes the shaders and headers of the commit into `root`, or all of it. The clone is only read."""
        git = ["git", "-C", str(self.clone_among(clones))]
        listing = subprocess.check_output([*git, "ls-tree", "-rz", "--full-tree", self.commit], text=True)
        # An interrupted run must not leave what looks like a whole corpus.
        partial = self.root.with_suffix(".partial")
        with subprocess.Popen([*git, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as blobs:
            for entry in listing.rstrip("\0").split("\0"):
                mode, _, blob, name = entry.split(maxsplit=3)
                if not mode.startswith("100") or not (self.kind == "whole" or SHADER_OR_HEADER.search(name)):
                    continue
                blobs.stdin.write(f"{blob}\n".encode())
                blobs.stdin.flush()
                size = blobs.stdout.readline().split()[-1]
                if size == b"missing":
                    continue
                content = blobs.stdout.read(int(size) + 1)[:-1]
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                (partial / name).write_bytes(content)
        partial.rename(self.root)

    def clone_among(self, clones: Path) -> Path:
        """Any repository, bare or not, that has the commit and lies one or two folders down."""
        for candidate in [*sorted(clones.glob("*")), *sorted(clones.glob("*/*"))]:
            if not (candidate / ".git").exists() and not (candidate / "HEAD").is_file():
                continue
            found = subprocess.run(["git", "-C", candidate, "cat-file", "-e", self.commit], capture_output=True)
            if found.returncode == 0:
                return candidate
        sys.exit(f"no clone in {clones} has commit {self.commit}: clone https://github.com/{self.repository} there")


def add_options(parser: argparse.ArgumentParser) -> None:
    names = sorted(path.stem for path in MANIFESTS.glob("*.jsonl"))
    parser.add_argument("--corpus", type=Path, default=FOLDER, help="where the shaders are unpacked (%(default)s)")
    parser.add_argument(
        "--manifests", nargs="+", choices=names, default=names, metavar="NAME", help=f"only these of {', '.join(names)}"
    )
    parser.add_argument("--jobs", type=int, default=2, help="processes at a time (%(default)s)")


def chosen_manifests(options: argparse.Namespace) -> list[Manifest]:
    return [Manifest.read(MANIFESTS / f"{name}.jsonl", options.corpus) for name in options.manifests]


def executable(path: str) -> Path:
    if not os.access(path, os.X_OK):
        raise argparse.ArgumentTypeError(f"{path} is no program: run `cargo build --release`")
    return Path(path).resolve()


def describe(diagnostic: Json) -> str:
    place = f"{Path(diagnostic['file']).name}:{diagnostic['line']}:{diagnostic['column']}"
    return f"{place} {diagnostic['severity']}[{diagnostic['code']}] {diagnostic['message']}"
