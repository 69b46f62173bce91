//! Hosts that cut a file at lines such as `#shader vertex`. What comes before the first is shared.

use std::ops::Range;

use super::section::MOST_SECTIONS;
use super::{Host, Section, Shader};
use crate::dialect::{Language, Stage};
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::tables::directives::DirectiveKind;

/// The words between the `#` and the stage's name.
const MARKS: &[&[&str]] = &[&["shader"], &["type"], &["stage"], &["pragma", "stage"]];

struct Mark {
    stage: Stage,
    line: Range<usize>,
}

pub(super) struct StageMarks;

impl Host for StageMarks {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn sections(&self, shader: &Shader<'_>) -> Option<Vec<Section>> {
        let marks = marks_of(shader.file)?;
        let shared = 0..marks.first()?.line.start;
        let mut sections = Vec::new();
        for (position, mark) in marks.iter().enumerate() {
            let next = marks.get(position + 1);
            let end = next.map_or(shader.file.text.len(), |next| next.line.start);
            sections.push(Section {
                parts: Some(vec![shared.clone(), mark.line.end..end]),
                stage: Some(mark.stage),
                ..Section::default()
            });
        }
        Some(sections)
    }
}

/// `None` if a mark is inside a conditional. Then macros pick the stage, and no host cuts the file.
fn marks_of(file: &LexedFile) -> Option<Vec<Mark>> {
    let mut marks = Vec::new();
    let mut depth = 0;
    for line in file.directives() {
        match DirectiveKind::named(&line[0].name) {
            Some(kind) if kind.opens_conditional() => depth += 1,
            Some(DirectiveKind::Endif) => depth -= 1,
            _ => {}
        }
        let Some(stage) = marked_stage(line) else {
            continue;
        };
        if depth > 0 {
            return None;
        }
        let start = file.line_start(file.line_of(line[0].start)) as usize;
        let line = start..line[line.len() - 1].end as usize;
        marks.push(Mark { stage, line });
        if marks.len() == MOST_SECTIONS {
            break;
        }
    }
    Some(marks)
}

fn marked_stage(line: &[RawToken]) -> Option<Stage> {
    let is_mark = |words: &[RawToken]| {
        let words = words.iter().map(|word| word.name.as_str());
        MARKS
            .iter()
            .any(|mark| words.clone().eq(mark.iter().copied()))
    };
    match line {
        // Godot's `#[vertex]`.
        [open, stage, _] if open.kind == Kind::OpenBracket => Stage::named(&stage.name),
        [words @ .., stage] if is_mark(words) => Stage::named(&stage.name),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{CLEAN, Fixture, problems};

    #[test]
    fn each_mark_starts_a_stage_after_the_shared_text() {
        for mark in [
            "#shader @",
            "#type @",
            "#stage @",
            "#pragma stage @",
            "#[@]",
        ] {
            let fixture = Fixture::new(&format!(
                "#version 330\nuniform vec4 tint;\n{}\nvec4 own;\nvoid main() {{ gl_Position = tint + own; }}\n\
                 {}\nout vec4 colour;\nvoid main() {{ colour = tint + own; }}",
                mark.replace('@', "vertex"),
                mark.replace('@', "fragment"),
            ));
            assert_eq!(
                fixture.stages(),
                [Some(Stage::Vertex), Some(Stage::Fragment)]
            );
            assert_eq!(fixture.problems(), ["8 error[unknown-name] own"], "{mark}");
        }
    }

    #[test]
    fn marks_inside_conditionals_leave_the_choice_to_the_macros() {
        let shader = |name: &str| {
            format!(
                "#version 130\n#pragma stage vertex\n#if defined(VERTEX)\nvoid main() {{ gl_Position = vec4(0); }}\n\
                 #pragma stage fragment\n#elif defined(FRAGMENT)\n#ifdef PARAMETER_UNIFORM\nuniform float gain;\n#endif\n\
                 out vec4 colour;\nvoid main() {{ colour = vec4({name}); }}\n#endif"
            )
        };
        assert_eq!(problems(&shader("gain")), CLEAN);
        assert_eq!(problems(&shader("gian")), ["11 error[unknown-name] gian"]);
    }
}
