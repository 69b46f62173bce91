//! Shaders for tests, written inline.
//!
//! `//- name` starts a file, and the first file is the one that is analysed. `$0` marks the cursor.
//! A first line such as `// dxc: -T ps_6_6` gives flags, as it does for users.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dialect::{Stage, Target};
use crate::project::{Analysis, Choices, FileDiagnostic, Mode, Options, Project, identity};
use crate::rules::Level;
use crate::source::deep_thread;

/// The `problems` of a shader that has none.
pub const CLEAN: [&str; 0] = [];

const CURSOR: &str = "$0";

pub struct Fixture {
    pub project: Project,
    pub path: PathBuf,
    pub cursor: u32,
    pub folder: tempfile::TempDir,
}

struct InlineFile<'a> {
    name: &'a str,
    content: &'a str,
}

impl InlineFile<'_> {
    /// `text` starts with the name.
    fn parse(text: &str) -> InlineFile<'_> {
        let (name, content) = text.split_once('\n').unwrap_or((text, ""));
        let name = name.trim();
        InlineFile { name, content }
    }

    fn write(&self, root: &Path) {
        let path = root.join(self.name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, self.content.replace(CURSOR, "")).unwrap();
    }
}

/// Text before any `//- name` goes in `main.glsl` if it has `#version`, and else in `main.hlsl`.
fn with_first_name(text: &str) -> String {
    if let Some(named) = text.strip_prefix("//- ") {
        named.into()
    } else if text.contains("#version") {
        format!("main.glsl\n{text}")
    } else {
        format!("main.hlsl\n{text}")
    }
}

impl Fixture {
    pub fn new(text: &str) -> Fixture {
        let folder = tempfile::TempDir::with_prefix("shaders").unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let text = with_first_name(text);
        let files: Vec<InlineFile<'_>> = text.split("\n//- ").map(InlineFile::parse).collect();
        for file in &files {
            file.write(&root);
        }
        Fixture {
            path: identity(&root.join(files[0].name)),
            cursor: files[0].content.find(CURSOR).unwrap_or(0) as u32,
            project: Project::new(Options {
                roots: vec![root.clone()],
                working_folder: root,
                ..Options::default()
            }),
            folder,
        }
    }

    pub fn analyze(&self) -> Analysis {
        let file = self.project.files.read(&self.path).unwrap();
        let mode = Mode::Edit {
            earlier: None,
            is_stale: &|| false,
        };
        self.project.analyze(file, &Choices::default(), mode)
    }

    /// One for each program.
    pub fn targets(&self) -> Vec<Arc<Target>> {
        let analysis = self.analyze();
        analysis.units().map(|unit| unit.target().clone()).collect()
    }

    /// The stage that is settled for each program.
    pub fn stages(&self) -> Vec<Option<Stage>> {
        let targets = self.targets();
        targets.iter().map(|target| target.stated.stage).collect()
    }

    /// Each error and warning as `line level[rule] marked text`, with the file's name first if it is another.
    pub fn problems(&self) -> Vec<String> {
        let mut diagnostics = self.analyze().diagnostics();
        diagnostics.retain(|placed| placed.diagnostic.level != Level::Hint);
        diagnostics.iter().map(|placed| self.show(placed)).collect()
    }

    fn show(&self, placed: &FileDiagnostic) -> String {
        let diagnostic = &placed.diagnostic;
        let file = placed.file(diagnostic.span);
        let line = file.line_of(diagnostic.span.start) + 1;
        let level = diagnostic.level.name();
        let marked = &file.text[diagnostic.span.range()];
        let shown = format!("{line} {level}[{}] {marked}", diagnostic.rule.name);
        if file.path == self.path {
            return shown;
        }
        format!("{}:{shown}", self.project.display(&file.path))
    }
}

pub fn problems(text: &str) -> Vec<String> {
    Fixture::new(text).problems()
}

/// Runs on a stack as large as the product's.
pub fn deeply<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = deep_thread().spawn_scoped(scope, test).unwrap();
        thread.join().unwrap()
    })
}

/// The text with a few letters put in, changed or taken out, and perhaps cut short.
pub fn damaged(text: &str, letters: &str, random: &mut fastrand::Rng) -> String {
    let letters: Vec<char> = letters.chars().collect();
    let mut damaged: Vec<char> = text.chars().collect();
    for _ in 0..4 {
        let at = random.usize(..damaged.len());
        let new = random
            .choice(&letters)
            .copied()
            .filter(|_| random.u8(..4) > 0);
        damaged.splice(at..at + random.usize(..2), new);
    }
    damaged.truncate(random.usize(..2 * damaged.len()));
    damaged.into_iter().collect()
}
