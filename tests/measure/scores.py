"""What counts as right, for each accuracy figure. The truth is always what a real compiler did."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import corpus
import names
from corpus import Json, Manifest, Mistake, Shader
from editor import Editor

FACTS = Path(__file__).resolve().parent.parent / "facts"
GLSL_SUFFIXES = {"vertex": "vert", "fragment": "frag", "compute": "comp", "geometry": "geom", "tess_control": "tesc"}
HLSL_PROFILES = {"vertex": "vs_6_8", "pixel": "ps_6_8", "compute": "cs_6_8"}
# Edits to a declaration, which rightly make every use of it an error.
SPREADING = {"texture", "read-only", "location", "register", "extension", "type", "const"}
MOST_LINES_FOR_ONE_MISTAKE = 3

VALID = "Valid shaders with no error"
VALID_BARE = "Valid shaders with no error and no flags, real projects"
CAUGHT = "Mistakes caught"
CAUGHT_ONCE = "Mistakes with errors on one line only"
CAUGHT_BARE = "Mistakes caught with no flags, real projects"
HAZARDS = "Planted bugs that compile, with a warning"
REJECTED = "Lines that the compilers' negative tests blame, with an error"
TEXTURES = "Texture type and method pairs judged as DXC does"
LOWERING = "Calls with the compiler's SPIR-V instruction"
CAPABILITIES = "Shaders with exactly the compiler's capabilities"
HOVER = "Names with a hover"
DEFINITION = "The user's names with a definition"
FIGURES = [
    VALID, VALID_BARE, CAUGHT, CAUGHT_ONCE, CAUGHT_BARE, HAZARDS, REJECTED, TEXTURES, LOWERING, CAPABILITIES, HOVER, DEFINITION
]


@dataclass(frozen=True)
class Trial:
    figure: str
    subject: str
    # What was wrong with the answer. Empty if it was right.
    fault: str


def errors_among(diagnostics: list[Json]) -> list[Json]:
    return [diagnostic for diagnostic in diagnostics if diagnostic["severity"] == "error"]


def describe(errors: list[Json]) -> str:
    return "; ".join(map(corpus.describe, errors[:2]))


def error_lines(shader: Shader, diagnostics: list[Json]) -> set[int]:
    return {error["line"] for error in errors_among(diagnostics) if Path(error["file"]) == Path(shader.file)}


def of_shader(build: Path, manifest: Manifest, shader: Shader) -> Iterator[Trial]:
    diagnostics = shader.ask(build, "check", shader.flags)
    if manifest.kind == "rejected":
        found = error_lines(shader, diagnostics)
        for line in shader.blamed_lines:
            yield Trial(REJECTED, f"{shader}:{line}", "" if line in found else "no error")
        return

    yield Trial(VALID, str(shader), describe(errors_among(diagnostics)))
    yield from of_capabilities(build, shader)
    yield from of_hazards(build, shader)
    for mistake in shader.mistakes:
        lines = new_error_lines(build, shader, shader.flags, mistake, diagnostics)
        yield Trial(CAUGHT, f"{mistake.kind} in {shader}", fault_in_catch(shader, mistake, lines))
        yield Trial(CAUGHT_ONCE, f"{mistake.kind} in {shader}", "" if len(lines) == 1 else f"{len(lines)} lines")
    if manifest.kind != "project":
        return

    diagnostics = shader.ask(build, "check", shader.defines())
    yield Trial(VALID_BARE, str(shader), describe(errors_among(diagnostics)))
    for mistake in shader.mistakes:
        lines = new_error_lines(build, shader, shader.defines(), mistake, diagnostics)
        yield Trial(CAUGHT_BARE, f"{mistake.kind} in {shader}", fault_in_catch(shader, mistake, lines))


def new_error_lines(build: Path, shader: Shader, flags: list[str], mistake: Mistake, before: list[Json]) -> set[int]:
    return error_lines(shader, shader.ask(build, "check", flags, mistake)) - error_lines(shader, before)


def fault_in_catch(shader: Shader, mistake: Mistake, lines: set[int]) -> str:
    """An error must be on the edited line or on the one that the compiler blames, and not on many others."""
    if len(lines) > MOST_LINES_FOR_ONE_MISTAKE and mistake.kind not in SPREADING:
        return f"errors on {len(lines)} lines"
    edited_line = shader.text().count(b"\n", 0, mistake.at) + 1
    right = {mistake.line, edited_line}
    return "" if lines & right else f"wanted line {sorted(right)}, got {sorted(lines)[:4]}"


def of_hazards(build: Path, shader: Shader) -> Iterator[Trial]:
    for hazard in shader.hazards:
        found = shader.ask(build, "check", shader.flags, hazard)
        warnings = [each for each in found if each["severity"] == "warning" and each["code"] != "truncation"]
        lines = {each["line"] for each in warnings if Path(each["file"]) == Path(shader.file)}
        yield Trial(HAZARDS, f"{hazard.kind} in {shader}", "" if lines & set(hazard.lines) else "no warning")


def of_capabilities(build: Path, shader: Shader) -> Iterator[Trial]:
    """Only shaders that need more than `Shader` count, or saying nothing would score well."""

    def plain(capabilities: list[str]) -> set[str]:
        return {re.sub(r"(KHR|EXT)$", "", name) for name in capabilities} - {"Shader"}

    wanted = plain(shader.capabilities)
    if not wanted:
        return
    report = shader.ask(build, "inspect", shader.flags)
    listed = plain([capability["name"] for capability in report["capabilities"]])
    fault = "" if listed == wanted else f"lacks {sorted(wanted - listed)}, adds {sorted(listed - wanted)}"
    yield Trial(CAPABILITIES, str(shader), fault)


def of_names(build: Path, manifest: Manifest) -> Iterator[Trial]:
    figures = {"hover": HOVER, "definition": DEFINITION}
    with Editor(str(build), manifest.root) as editor:
        for shader in manifest.shaders:
            for answer in names.sweep(editor, shader.root / shader.file):
                yield Trial(figures[answer.feature], manifest.name, answer.miss)


def facts(name: str) -> list[dict[str, str]]:
    with open(FACTS / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@dataclass(frozen=True)
class Probe:
    """A shader with the statement in question on a line of its own."""

    name: str
    above: str
    statement: str
    below: str

    def line(self) -> int:
        return self.above.count("\n") + 2

    def ask(self, build: Path, command: str, flags: list[str]) -> Json:
        text = f"{self.above}\n{self.statement}\n{self.below}\n"
        return corpus.ask(build, command, FACTS, self.name, flags, text.encode())


def of_texture_method(build: Path, row: dict[str, str]) -> Iterator[Trial]:
    prelude = (FACTS / "texture-prelude.hlsl").read_text()
    above = f"{prelude}{row['declaration']}\nfloat4 main() : SV_Target {{"
    probe = Probe("probe.hlsl", above, row["call"], "return r + u; }")
    exists = row["verdict"] == "yes"

    def fault(profile: str, is_accepted: bool) -> str:
        errors = errors_among(probe.ask(build, "check", ["-T", profile, "-E", "main"]))
        if is_accepted:
            return describe(errors)
        lines = {error["line"] for error in errors if exists or error["code"] == "texture-method"}
        return "" if lines == {probe.line()} else describe(errors) or "no error"

    subject = f"{row['type']}.{row['member']}"
    yield Trial(TEXTURES, subject, fault("ps_6_8", exists))
    if exists and row["min_shader_model"] in ("6.7", "6.8") and "MS" not in row["type"]:
        yield Trial(TEXTURES, f"{subject} at 6.6", fault("ps_6_6", False))


def of_lowering(build: Path, row: dict[str, str], probe: Probe, flags: list[str]) -> Trial:
    calls = probe.ask(build, "inspect", flags)["calls"]
    listed = [call["spirv"] for call in calls if call["line"] == probe.line() and call["name"] == row["builtin"]]
    fault = "" if listed == [row["measured"].split(" + ")] else f"wanted {row['measured']}, got {listed}"
    return Trial(LOWERING, row["expression"], fault)


def of_glsl_lowering(build: Path, row: dict[str, str]) -> Iterator[Trial]:
    above = (FACTS / "glsl-prelude.glsl").read_text() + "void main() {"
    probe = Probe(f"probe.{GLSL_SUFFIXES[row['stage']]}", above, row["expression"], "}")
    flags = ["-V", "--target-env", "vulkan1.2"] if row["target"] == "vulkan" else ["-G"]
    yield of_lowering(build, row, probe, flags)


def of_hlsl_lowering(build: Path, row: dict[str, str]) -> Iterator[Trial]:
    # Longer sequences are this compiler version's business, and shaderlens may summarise them.
    is_short = row["measured"].startswith("Op") and row["measured"].count(" + ") < 2
    if not is_short or f"{row['builtin']}(" not in row["expression"]:
        return
    above = (FACTS / "hlsl-prelude.hlsl").read_text() + "ENTRY {"
    probe = Probe("probe.hlsl", above, row["expression"], "}")
    flags = ["-T", HLSL_PROFILES[row["stage"]], "-E", "main", "-spirv", f"-fspv-target-env={row['target']}"]
    yield of_lowering(build, row, probe, flags)
