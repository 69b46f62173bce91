//! The scripts of a page: those that are shaders, and the strings of those that are JavaScript.

use super::HostLanguage;
use super::scan::{self, Literal};
use crate::preprocess::Excerpt;

/// In the type of a script that a browser runs.
const RUN_TYPES: &[&str] = &["javascript", "module", "babel", "typescript"];

pub(super) fn literals(text: &str) -> Vec<Literal<'_>> {
    let lowercase = text.to_ascii_lowercase();
    let find = |wanted: &str, from: usize| Some(from + lowercase[from..].find(wanted)?);
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = find("<", at) {
        at = start + 1;
        if lowercase[start..].starts_with("<!--") {
            at = find("-->", start).unwrap_or(text.len());
        } else if lowercase[start..].starts_with("<script") {
            let Some((open, end)) =
                find(">", start).and_then(|open| Some((open + 1, find("</script", open)?)))
            else {
                break;
            };
            at = end;
            if is_run(&lowercase[start..open]) {
                found.extend(scan::literals(text, open..end, HostLanguage::JavaScript));
                continue;
            }
            let excerpt = Excerpt {
                range: open..end,
                ..Excerpt::default()
            };
            found.push(Literal {
                excerpt,
                before: "",
                after: "",
                tag: &text[start..open],
                callee: None,
                is_in_list: false,
                is_script: true,
            });
        }
    }
    found
}

fn is_run(tag: &str) -> bool {
    let Some((_, after)) = tag.split_once("type=") else {
        return true;
    };
    let ty = after
        .trim_start_matches(['"', '\''])
        .split(['"', '\'', ' ', '>'])
        .next()
        .unwrap_or_default();
    RUN_TYPES.iter().any(|run| ty.contains(run))
}
