//! The parts of the JSON schema that come from the tables, and so cannot be derived.

use std::borrow::Cow;
use std::collections::BTreeSet;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::{CapabilityName, LanguageName, ModeName};
use crate::dialect::Language;
use crate::rules::{self, Level};
use crate::tables::modes::MODES;
use crate::tables::spirv::{self, Kind};

fn one_of(names: impl IntoIterator<Item = &'static str>) -> Schema {
    json_schema!({"type": "string", "enum": Vec::from_iter(names)})
}

impl JsonSchema for LanguageName {
    fn schema_name() -> Cow<'static, str> {
        "LanguageName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        one_of(Language::BOTH.map(Language::id))
    }
}

impl JsonSchema for ModeName {
    fn schema_name() -> Cow<'static, str> {
        "ModeName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        one_of(MODES.iter().map(|row| row.name))
    }
}

impl JsonSchema for CapabilityName {
    fn schema_name() -> Cow<'static, str> {
        "CapabilityName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut names = BTreeSet::new();
        for capability in spirv::of_kind(Kind::Capability) {
            names.insert(capability.name);
            names.extend(capability.aliases.iter());
        }
        one_of(names)
    }
}

pub(super) fn rule_levels(_: &mut SchemaGenerator) -> Schema {
    let levels = [Level::Off, Level::Hint, Level::Warning, Level::Error];
    let properties: Value = rules::all()
        .iter()
        .map(|rule| {
            (
                rule.name,
                json!({"enum": levels, "description": rule.summary()}),
            )
        })
        .collect();
    json_schema!({"type": "object", "additionalProperties": false, "properties": properties})
}

pub(super) fn device_limits(_: &mut SchemaGenerator) -> Schema {
    let value = json!({"type": ["integer", "array"], "items": {"type": "integer"}});
    let properties: Value = crate::tables::device_limits::all()
        .iter()
        .map(|limit| (limit.name, value.clone()))
        .collect();
    json_schema!({"type": "object", "additionalProperties": false, "properties": properties})
}
