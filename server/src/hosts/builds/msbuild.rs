//! MSBuild's projects: `FxCompile` items, and the commands of `CustomBuild` ones.

use roxmltree::{Document, Node};

use super::batch;
use super::script::{Command, Script, split, take_brackets, unknown};
use crate::dialect::Stage;

const OWN_FOLDER: &[&str] = &[
    "ProjectDir",
    "MSBuildThisFileDirectory",
    "MSBuildProjectDirectory",
];
const COMPILED: &str = "FxCompile";

pub(super) fn commands(text: &str) -> Vec<Command> {
    let Ok(document) = Document::parse(text) else {
        return Vec::new();
    };
    let mut script = Script::new(reference, OWN_FOLDER);
    let mut defaults: Vec<Node<'_, '_>> = Vec::new();
    let mut lines = Lines {
        text,
        offset: 0,
        line: 1,
    };
    for group in document.root_element().children() {
        for item in group.children().filter(Node::is_element) {
            let name = item.tag_name().name();
            match (group.tag_name().name(), name) {
                ("PropertyGroup", _) => script.assign(name, item.text().unwrap_or_default()),
                ("ItemDefinitionGroup", COMPILED) => defaults.push(item),
                ("ItemGroup", COMPILED) => compile(
                    &mut script,
                    lines.of(item),
                    &Item {
                        item,
                        defaults: &defaults,
                    },
                ),
                ("ItemGroup", "CustomBuild") => custom_build(&mut script, lines.of(item), item),
                _ => {}
            }
        }
    }
    // A property sheet may change any of it, and so may the project that imports a list of shared items.
    let is_unsure = has_own_sheets(&document) || !text.contains("Microsoft.Cpp.targets");
    for command in &mut script.commands {
        command.is_unsure |= is_unsure;
    }
    script.commands
}

fn has_own_sheets(document: &Document<'_>) -> bool {
    let imports = document
        .descendants()
        .filter(|node| node.has_tag_name("Import"));
    imports
        .filter_map(|import| import.attribute("Project"))
        .any(|path| path.ends_with(".props") && !path.contains("Microsoft."))
}

/// Counts lines as the items go by.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl Lines<'_> {
    fn of(&mut self, item: Node<'_, '_>) -> u32 {
        let start = item.range().start;
        self.line += self.text[self.offset..start].matches('\n').count() as u32;
        self.offset = start;
        self.line
    }
}

struct Item<'a> {
    item: Node<'a, 'a>,
    defaults: &'a [Node<'a, 'a>],
}

impl<'a> Item<'a> {
    /// Its own, or else the project's. Each configuration may have one.
    fn values(&self, name: &str) -> Vec<&'a str> {
        let own = values_in(&[self.item], name);
        if own.is_empty() {
            values_in(self.defaults, name)
        } else {
            own
        }
    }

    /// The first configuration's, with the project's where it inherits them.
    fn list(&self, name: &str) -> String {
        let inherited = values_in(self.defaults, name)
            .first()
            .copied()
            .unwrap_or_default();
        let marker = format!("%({name})");
        let first = self.values(name).first().copied().unwrap_or_default();
        first.replace(&marker, &inherited.replace(&marker, ""))
    }

    /// `None` unless all configurations agree.
    fn sure(&self, name: &str) -> Option<&'a str> {
        let values = self.values(name);
        values
            .first()
            .copied()
            .filter(|first| values.iter().all(|other| other == first))
    }
}

fn values_in<'a>(nodes: &[Node<'a, 'a>], name: &str) -> Vec<&'a str> {
    let named = nodes
        .iter()
        .flat_map(Node::children)
        .filter(|child| child.has_tag_name(name));
    named
        .filter_map(|child| child.text())
        .map(str::trim)
        .collect()
}

fn compile(script: &mut Script, line: u32, item: &Item<'_>) {
    let Some(path) = item.item.attribute("Include") else {
        return;
    };
    if item.sure("ExcludedFromBuild") == Some("true") {
        return;
    }
    let mut words = vec![
        "fxc".to_owned(),
        script.expand(path).concat(),
        "-T".into(),
        profile(item),
    ];
    for (name, flag) in [
        ("PreprocessorDefinitions", "-D"),
        ("AdditionalIncludeDirectories", "-I"),
    ] {
        let list = script.expand(&item.list(name)).concat();
        let values = list
            .split(';')
            .map(str::trim)
            .filter(|value| !value.is_empty());
        words.extend(values.map(|value| format!("{flag}{value}")));
    }
    if let Some(entry) = item.sure("EntryPointName") {
        words.extend(["-E".into(), script.expand(entry).concat()]);
    }
    words.extend(split(
        &script.expand(&item.list("AdditionalOptions")).concat(),
    ));
    script.run(line, words);
}

fn profile(item: &Item<'_>) -> String {
    let kind = match item.sure("ShaderType") {
        Some("Library") => Some("lib"),
        other => other
            .and_then(Stage::named)
            .map(|stage| stage.row().profile),
    };
    match (kind, item.sure("ShaderModel")) {
        (Some(kind), Some(model)) => format!("{kind}_{}", model.replace('.', "_")),
        _ => unknown(""),
    }
}

fn custom_build(script: &mut Script, line: u32, item: Node<'_, '_>) {
    let (Some(path), Some(text)) = (
        item.attribute("Include"),
        values_in(&[item], "Command").first().copied(),
    ) else {
        return;
    };
    for name in ["FullPath", "Identity"] {
        script.assign(name, path);
    }
    for command in batch::commands(&script.expand(text).concat()) {
        script.run(line, command.words);
    }
}

/// A property, `$(Name)`, or something of the item, `%(Name)`.
fn reference(text: &str) -> Option<(&str, &str)> {
    take_brackets(text.strip_prefix(['$', '%'])?, '(', ')')
}
