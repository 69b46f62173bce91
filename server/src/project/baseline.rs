//! The findings that a team has accepted for now, so that only new ones fail.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::config::Misread;
use super::config_files::diagnose;
use super::{FileDiagnostic, Project, lock};
use crate::preprocess::LexedFile;
use crate::rules::Level;
use crate::rules::setup::config;
use crate::source::Limit;

pub const BASELINE_NAME: &str = "shaderlens-baseline.json";

const VERSION: u32 = 1;

/// So that a line of generated code does not fill the file.
const MOST_CHARACTERS: usize = 200;

/// What a diagnostic is known by. It holds no line number and no message, since both change while the mistake stays.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Finding {
    /// From the baseline's folder, with `/`.
    pub file: String,
    pub rule: String,
    /// The text of its line, without white space at the ends and with single spaces within.
    pub code: String,
    pub marked: String,
}

impl Finding {
    pub fn of(placed: &FileDiagnostic, folder: &Path) -> Finding {
        let file = placed.marked_file();
        let span = placed.diagnostic.span;
        let path = file.path.strip_prefix(folder).unwrap_or(&file.path);
        Finding {
            file: path
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
            rule: placed.diagnostic.rule.name.into(),
            code: squeezed(file.line(file.line_of(span.start))),
            marked: squeezed(&file.text[span.range()]),
        }
    }
}

fn squeezed(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(MOST_CHARACTERS).collect();
    words.join(" ").chars().take(MOST_CHARACTERS).collect()
}

#[derive(Serialize, Deserialize)]
struct Row {
    #[serde(flatten)]
    finding: Finding,
    count: u32,
}

#[derive(Deserialize)]
struct Heading {
    version: u32,
}

#[derive(Deserialize)]
struct Rows {
    findings: Vec<Row>,
}

/// How often each finding is accepted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline(BTreeMap<Finding, u32>);

impl Baseline {
    pub fn parse(text: &str) -> Result<Baseline, String> {
        if text.len() > Limit::FileBytes.most() {
            return Err(format!(
                "it has more than {} bytes",
                Limit::FileBytes.most()
            ));
        }
        let Heading { version } = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if version != VERSION {
            return Err(format!(
                "it has format version {version}, and this shaderlens reads version {VERSION}"
            ));
        }
        let Rows { findings } = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let mut baseline = Baseline::default();
        for Row { finding, count } in findings {
            baseline.add(finding, count);
        }
        Ok(baseline)
    }

    pub fn add(&mut self, finding: Finding, count: u32) {
        let total = self.0.entry(finding).or_default();
        *total = total.saturating_add(count);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Finding) -> bool) {
        self.0.retain(|finding, _| is_kept(finding));
    }

    /// Sorted, with a line for each finding, so that a change makes a small diff.
    pub fn text(&self) -> String {
        let mut rows: Vec<String> = Vec::new();
        for (finding, &count) in &self.0 {
            let row = Row {
                finding: finding.clone(),
                count,
            };
            rows.push(format!(
                "\n    {}",
                serde_json::to_string(&row).unwrap_or_default()
            ));
        }
        let rows = rows.join(",");
        format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{rows}\n  ]\n}}\n")
    }
}

impl FileDiagnostic {
    /// Hints fail nothing, and broken settings spoil every other result.
    pub fn may_be_accepted(&self) -> bool {
        self.diagnostic.level != Level::Hint && self.diagnostic.rule != &config::RULE
    }
}

pub struct BaselineFile {
    file: Arc<LexedFile>,
    /// The error says what is wrong with the file.
    pub contents: Result<Baseline, String>,
}

impl BaselineFile {
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(Path::new(""))
    }

    pub fn damage(&self) -> Option<FileDiagnostic> {
        let reason = self.contents.as_ref().err()?;
        let message = format!("the baseline cannot be used: {reason}");
        Some(diagnose(
            &self.file,
            Misread {
                range: 0..0,
                message,
            },
        ))
    }
}

#[derive(Default)]
pub(super) struct BaselineCache(Mutex<FxHashMap<PathBuf, Arc<BaselineFile>>>);

impl Project {
    /// The one in this folder, or else the nearest above.
    pub fn baseline_over(&self, folder: &Path) -> Option<Arc<BaselineFile>> {
        let mut places = folder.ancestors().map(|above| above.join(BASELINE_NAME));
        places.find_map(|path| self.baseline_at(&path))
    }

    fn baseline_at(&self, path: &Path) -> Option<Arc<BaselineFile>> {
        let file = self.files.read(path).ok()?;
        let mut parsed = lock(&self.baselines.0);
        if let Some(known) = parsed.get(path)
            && Arc::ptr_eq(&known.file, &file)
        {
            return Some(known.clone());
        }
        let contents = Baseline::parse(&file.text);
        let baseline = Arc::new(BaselineFile { file, contents });
        parsed.insert(path.into(), baseline.clone());
        Some(baseline)
    }

    pub fn baseline_of(&self, file: &Path) -> Option<Arc<BaselineFile>> {
        self.baseline_over(file.parent()?)
    }

    /// Of findings that are alike, the first ones count as the accepted ones.
    pub fn drop_accepted(&self, diagnostics: &mut Vec<FileDiagnostic>) {
        let mut met: FxHashMap<(PathBuf, Finding), u32> = FxHashMap::default();
        diagnostics.retain(|placed| {
            if !placed.may_be_accepted() {
                return true;
            }
            let Some(stored) = self.baseline_of(&placed.marked_file().path) else {
                return true;
            };
            let finding = Finding::of(placed, stored.folder());
            let accepted = stored
                .contents
                .as_ref()
                .ok()
                .and_then(|baseline| baseline.0.get(&finding));
            let times = met.entry((stored.path().into(), finding)).or_default();
            *times += 1;
            accepted.is_none_or(|&accepted| *times > accepted)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_text(random: &mut fastrand::Rng) -> String {
        let pieces = ["a", "\"", "\\", "\n", "é", "}", ",", " "];
        (0..random.usize(..6))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect()
    }

    #[test]
    fn what_is_written_is_read_back_and_a_cut_file_is_refused() {
        let mut random = fastrand::Rng::with_seed(15);
        for _ in 0..200 {
            let mut baseline = Baseline::default();
            for _ in 0..random.usize(..5) {
                let [file, rule, code, marked] = [(); 4].map(|()| random_text(&mut random));
                baseline.add(
                    Finding {
                        file,
                        rule,
                        code,
                        marked,
                    },
                    random.u32(1..4),
                );
            }
            let text = baseline.text();
            assert_eq!(text.lines().count(), baseline.0.len() + 5);
            assert_eq!(Baseline::parse(&text), Ok(baseline));
            let cut = text.floor_char_boundary(random.usize(..text.len() - 1));
            assert!(Baseline::parse(&text[..cut]).is_err(), "{}", &text[..cut]);
        }
    }

    #[test]
    fn a_later_format_is_named() {
        let error = Baseline::parse(r#"{"version": 2, "findings": {}}"#).unwrap_err();
        assert_eq!(
            error,
            "it has format version 2, and this shaderlens reads version 1"
        );
    }
}
