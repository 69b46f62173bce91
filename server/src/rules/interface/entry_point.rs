mod nodes;
mod outputs;
mod tessellation;

use crate::dialect::{Api, Feature};
use crate::reflect::Reach;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader, listed};
use crate::sema::{Attribute, Function, Item, Located, Type};
use crate::source::{Premise, Span, nearest};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "entry-point",
    level: Level::Error,
    explanation: "The entry point that the flags name does not exist, or lacks what its stage needs: an attribute, \
        a layout, the tessellation factors of its domain, or the call that starts its output.",
    examples: &[
        "// dxc: -T cs_6_6 -E main
void main() {}",
        "// dxc: -T cs_6_6 -E main
[numthreads(8, 8, 1)]
void main() {}",
    ],
    hooks: &[
        Hook::Item(check_main),
        Hook::Shader(check_name),
        Hook::EntryPoint(check_attributes),
        Hook::EntryPoint(check_layouts),
        Hook::EntryPoint(nodes::check),
        Hook::EntryPoint(outputs::check),
        Hook::EntryPoint(tessellation::check),
    ],
};

/// Direct3D's limits on a group.
const MOST_THREADS: i64 = 1024;
const DEEPEST_GROUP: i64 = 64;

fn check_main(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Function(declared) = &item.what else {
        return;
    };
    let function = &context.model[declared.id];
    if context.allows(Feature::AnyMainSignature)
        || function.name != "main"
        || declared.is_member
        || function.is_doubtful()
    {
        return;
    }
    if !matches!(function.result, Type::Void | Type::Unknown) || !function.parameters.is_empty() {
        report
            .at(
                item.site(),
                "in GLSL `main` has no parameters and no result",
            )
            .help("write `void main()`, with `in` and `out` variables above it");
    }
}

fn check_name(shader: &Shader<'_>, report: &mut Report) {
    let Some(name) = shader.stated().entry else {
        return;
    };
    let functions = &shader.model.functions;
    if !shader.allows(Feature::NamedEntryPoints)
        || shader.stated().library
        || functions.iter().any(|function| function.name == name)
    {
        return;
    }
    let diagnostic = report
        .at(Span::default(), format!("there is no entry point `{name}`"))
        .rests_on(Premise::WholeShader);
    if let Some(near) = nearest(
        &name,
        functions.iter().map(|function| function.name.as_str()),
    ) {
        diagnostic.help(format!("did you mean `{near}`?"));
    }
}

fn check_attributes(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let is_clear =
        shader.may_rest_on(Premise::WholeShader) && shader.may_rest_on(Premise::AllMacros);
    if !shader.allows(Feature::NamedEntryPoints) || !reach.entry.is_sure || !is_clear {
        return;
    }
    let function = &shader.model[reach.entry.function];
    if let Some(threads) = function.details().attribute("numthreads") {
        check_group_size(shader, threads, report);
    }
    check_patch_function(shader, reach, function, report);
    let Some(stage) = reach.entry.stage else {
        return;
    };
    for attribute in stage.row().required_attributes {
        if !function.details().has(attribute) {
            let span = function.definition.unwrap_or(function.span);
            report.at(
                span,
                format!("a {} shader needs `[{attribute}(...)]`", stage.row().hlsl),
            );
        }
    }
}

fn check_group_size(shader: &Shader<'_>, threads: &Attribute, report: &mut Report) {
    if threads.arguments.len() != 3 {
        report
            .at(threads.span, "`numthreads` takes three sizes")
            .help("write 1 for a dimension that is not used");
        return;
    }
    let [Some(x), Some(y), Some(z)] = [0, 1, 2].map(|axis| threads.int(axis)) else {
        return;
    };
    let total = x.saturating_mul(y).saturating_mul(z);
    let has_limits = shader.unit.target().assumed_api() == Api::Direct3D;
    let message = if x.min(y).min(z) < 1 {
        "each size of a group must be at least 1".into()
    } else if has_limits && total > MOST_THREADS {
        format!("a group has at most {MOST_THREADS} threads, and this has {total}")
    } else if has_limits && z > DEEPEST_GROUP {
        format!("a group is at most {DEEPEST_GROUP} deep, and this is {z}")
    } else {
        return;
    };
    report
        .at(threads.span, message)
        .error_if(shader.stated().api == Some(Api::Direct3D));
}

fn check_patch_function(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    function: &Function,
    report: &mut Report,
) {
    let mut attributes = function.details().attributes.iter();
    let Some(attribute) = attributes.rfind(|attribute| attribute.is(Qualifiers::NAMES_FUNCTION))
    else {
        return;
    };
    let (Some(name), None) = (attribute.text(0), reach.entry.patch_function(shader.model)) else {
        return;
    };
    // One in a namespace is found from there.
    let functions = &shader.model.functions;
    if functions
        .iter()
        .any(|other| other.body.is_some() && name.ends_with(other.name.as_str()))
    {
        return;
    }
    // A file may hold a hull shader that nobody compiles.
    let diagnostic = report
        .at(
            attribute.span,
            format!("there is no patch constant function `{name}`"),
        )
        .error_if(shader.stated().compiler.is_some());
    if let Some(near) = nearest(&name, functions.iter().map(|other| other.name.as_str())) {
        diagnostic.help(format!("did you mean `{near}`?"));
    }
}

/// OpenGL can link a stage from several texts, but SPIR-V is written from one.
fn check_layouts(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage) = shader.dialect.stage_of_text() else {
        return;
    };
    let writes_spirv = matches!(shader.stated().api, Some(Api::Vulkan | Api::OpenGlSpirv));
    let is_clear =
        shader.may_rest_on(Premise::WholeShader) && shader.may_rest_on(Premise::AllMacros);
    if !writes_spirv || !is_clear || shader.dialect.passes_inputs_through() {
        return;
    }
    let mut layouts = shader
        .model
        .stage_layouts
        .iter()
        .flat_map(|layout| &layout.details.attributes);
    if layouts.any(|layout| layout.word.is_none()) {
        return;
    }
    let is_stated = |word: &&str| shader.model.stage_layout(word).is_some();
    let mut required = stage.row().required_layouts.iter();
    if let Some((direction, choices)) = required.find(|(_, choices)| !choices.iter().any(is_stated))
    {
        let wanted = listed(choices.iter().map(|word| format!("`{word}`")), "or");
        report
            .at(
                shader.model[reach.entry.function].span,
                format!("a {} shader must state {wanted}", stage.row().name),
            )
            .help(format!("add it in a statement `layout(...) {direction};`"));
    }
}
