//! Shaders for tests, written inline.
//!
//! `//- name` starts a file, and the first file is the one that is analysed. `$0` marks the cursor.
//! A first line such as `// dxc: -T ps_6_6` gives flags, as it does for users.

use std::path::PathBuf;

use crate::project::{Analysis, Choices, Mode, Options, Project, identity};
use crate::rules::Level;
use crate::source::deep_thread;

pub struct Fixture {
    pub project: Project,
    pub path: PathBuf,
    pub cursor: u32,
    pub folder: tempfile::TempDir,
}

impl Fixture {
    /// Text before any `//- name` goes in `main.glsl` if it has `#version`, and else in `main.hlsl`.
    pub fn new(text: &str) -> Fixture {
        let default = if text.contains("#version") {
            "main.glsl"
        } else {
            "main.hlsl"
        };
        let text = if text.starts_with("//- ") {
            format!("\n{text}")
        } else {
            format!("\n//- {default}\n{text}")
        };
        let folder = tempfile::Builder::new()
            .prefix("shaders")
            .tempdir()
            .unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let mut first = None;
        for file in text.split("\n//- ").skip(1) {
            let (name, content) = file.split_once('\n').unwrap_or((file, ""));
            let path = root.join(name.trim());
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, content.replace("$0", "")).unwrap();
            first.get_or_insert((identity(&path), content.find("$0").unwrap_or(0) as u32));
        }
        let (path, cursor) = first.unwrap();
        let project = Project::new(Options {
            roots: vec![root.clone()],
            working_folder: root,
            ..Options::default()
        });
        Fixture {
            project,
            path,
            cursor,
            folder,
        }
    }

    pub fn analyze(&self) -> Analysis {
        self.project.analyze(
            self.project.files.read(&self.path).unwrap(),
            &Choices::default(),
            Mode::Edit {
                earlier: None,
                is_stale: &|| false,
            },
        )
    }

    /// Each error and warning as `line level[rule] marked text`, with the file's name first if it is another.
    pub fn problems(&self) -> Vec<String> {
        let findings = self.analyze().diagnostics();
        let shown = findings
            .iter()
            .filter(|finding| finding.diagnostic.level != Level::Hint)
            .map(|finding| {
                let (diagnostic, file) =
                    (&finding.diagnostic, finding.file(finding.diagnostic.span));
                let name = if file.path == self.path {
                    String::new()
                } else {
                    format!("{}:", self.project.display(&file.path))
                };
                let line = file.line_of(diagnostic.span.start) + 1;
                format!(
                    "{name}{line} {}[{}] {}",
                    diagnostic.level.name(),
                    diagnostic.rule.name,
                    &file.text[diagnostic.span.range()]
                )
            });
        shown.collect()
    }
}

pub fn problems(text: &str) -> Vec<String> {
    Fixture::new(text).problems()
}

/// Runs on a stack as large as the product's.
pub fn deeply<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        deep_thread()
            .spawn_scoped(scope, test)
            .unwrap()
            .join()
            .unwrap()
    })
}
