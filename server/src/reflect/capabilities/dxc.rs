//! What only DXC declares: for an entry point's signature, and for image types.

use super::{Backend, Collector};
use crate::dialect::{Language, Stage};
use crate::flow::UseKind;
use crate::reflect::{varyings, workgroup_size};
use crate::sema::{Length, Object, Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::{self, Word, WordKind};

pub(super) static BACKEND: Backend = Backend {
    declarations,
    finish: |_| {},
    stores_without_arithmetic: false,
    keeps_structs: false,
    marks_dynamic_indices: false,
    infers_image_formats: true,
    assumes_ray_queries: true,
    has_mesh_fallback: true,
};

/// It drops the globals that are not used, but keeps what their image types need.
fn declarations(collector: &mut Collector<'_>) {
    let model = collector.model;
    for (id, variable) in model.global_variables() {
        if collector.reach.globals.contains_key(&id) && Collector::is_emitted(variable) {
            global(collector, variable);
        }
        for object in model
            .parts(variable.ty)
            .into_iter()
            .filter_map(Type::as_object)
        {
            image_type(collector, variable, object);
        }
    }
    if let Some(stage) = collector.stage() {
        derivative_groups(collector);
        signature(collector, stage);
    }
    for function in collector.reach.functions() {
        collector.details(model[function].details());
    }
}

fn global(collector: &mut Collector<'_>, variable: &Variable) {
    collector.details(variable.details());
    collector.stored(variable.ty, variable.mode, variable.span);
    if variable.ty.element_count() == Length::Unsized
        && variable.ty.innermost().as_object().is_some()
    {
        collector.add("RuntimeDescriptorArray", variable.span, || {
            format!("`{}[]`", variable.name)
        });
    }
}

fn image_type(collector: &mut Collector<'_>, variable: &Variable, object: &Object) {
    let kind = object.kind;
    if kind.has_texels() || kind.is(Traits::Subpass) {
        collector.add_all(kind.capabilities, variable.span, &kind.name);
    }
    let has_format = kind.has_texels() && kind.is(Traits::Storage | Traits::Buffer);
    if let Some(format) = stated_format(variable).filter(|_| has_format) {
        collector.word(format, &[WordKind::Format], variable.span);
    } else if has_format && suggests_extended_format(object.element) {
        let cause = || format!("the format of `{}`", variable.name);
        collector.add("StorageImageExtendedFormats", variable.span, cause);
    }
}

/// The formats have nearly the names that GLSL gives them.
pub(super) fn stated_format(image: &Variable) -> Option<&'static Word> {
    let written = image.details().attribute("vk::image_format")?.text(0)?;
    // GLSL has `rgba8_snorm` and `r11f_g11f_b10f` for `rgba8snorm` and `r11g11b10f`.
    let is_same = |word: &&Word| word.name.replace("f_", "").replace('_', "") == *written;
    words::table(Language::Glsl)
        .iter()
        .filter(|word| word.is(&[WordKind::Format]))
        .find(is_same)
}

fn suggests_extended_format(element: Type) -> bool {
    element
        .numeric()
        .is_some_and(|element| match element.shape.components() {
            1 => element.scalar.bits() == 16,
            components => components == 2,
        })
}

fn signature(collector: &mut Collector<'_>, stage: Stage) {
    let model = collector.model;
    for function in collector.reach.entry.functions(model) {
        for varying in varyings(model, function, stage) {
            if let (Some(row), Some((span, name))) = (varying.system_value(stage), varying.semantic)
            {
                collector.add_all(row.capabilities, span, &name);
            }
            collector.stored(varying.ty, Modes::INPUT, varying.span);
            collector.details(varying.details);
        }
    }
}

/// Derivatives in a workgroup are taken over 2 by 2 threads, or over 4 in a row.
fn derivative_groups(collector: &mut Collector<'_>) {
    let name = match workgroup_size(collector.unit, collector.reach.entry) {
        None => return,
        Some([_, Some(1), _]) => "ComputeDerivativeGroupLinearKHR",
        Some(_) => "ComputeDerivativeGroupQuadsKHR",
    };
    for reached in &collector.reach.uses {
        if let UseKind::Builtin(call) = &reached.used.kind
            && call.signature.gate.derivatives
        {
            collector.add(name, reached.used.span, || {
                format!("`{}` outside a pixel shader", call.builtin.name)
            });
        }
    }
}
