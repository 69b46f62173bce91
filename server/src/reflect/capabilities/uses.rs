//! What the code that an entry point reaches needs.

use super::Collector;
use super::dxc::stated_format;
use crate::flow::{Use, UseKind};
use crate::reflect::Resource;
use crate::sema::{BuiltinCall, Length, Object, Type, Variable, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::signature::{Effects, Pattern};
use crate::tables::words::WordKind;

impl Collector<'_> {
    pub(super) fn used(&mut self, used: &Use) {
        let span = used.span;
        match used.kind {
            UseKind::Builtin(ref call) if !is_folded(call) => self.call(call, span),
            UseKind::Read(id) | UseKind::Write(id) => self.variable(&self.model[id], span),
            UseKind::Word(word) => self.word(word, &[WordKind::Keyword, WordKind::Qualifier], span),
            UseKind::Compute(ty) if self.backend.keeps_structs || ty.as_struct().is_none() => {
                self.computed(ty, span)
            }
            UseKind::Convert(ty) => match ty.scalar() {
                Some(scalar) if scalar.bits() <= 16 => self.converted.push((scalar, span)),
                _ => self.computed(ty, span),
            },
            UseKind::Construct { made, from } => self.construct(made, from, span),
            UseKind::DynamicIndex {
                root,
                array,
                non_uniform,
            } => self.index(root, array, non_uniform, span),
            _ => {}
        }
    }

    /// Of a cooperative matrix or vector, from one value.
    fn construct(&mut self, made: &Object, from: Type, span: Span) {
        let is_matrix = made.kind.is(Traits::CooperativeMatrix);
        if from.width() == Some(1) && !is_matrix {
            self.add_named("ReplicatedCompositesEXT", span, &made.kind.name);
        }
        // With the same elements, only its use can differ.
        if is_matrix
            && from.as_object() == Some(made)
            && self.dialect.enables("GL_NV_cooperative_matrix2")
        {
            self.add_named("CooperativeMatrixConversionsNV", span, &made.kind.name);
        }
    }

    fn variable(&mut self, variable: &Variable, span: Span) {
        let Some((entry, row)) = variable.builtin else {
            return;
        };
        self.add_all(row.capabilities, span, &entry.name);
        if let Some(scalar) = variable.ty.scalar() {
            self.scalar(scalar, Modes::LOCAL, span);
        }
    }

    fn call(&mut self, call: &BuiltinCall, span: Span) {
        let lowering = call.lower(self.dialect, self.stage());
        for name in &lowering.capabilities {
            self.add_named(name, span, &call.builtin.name);
        }
        let Some(object) = call.bindings.object else {
            return;
        };
        // DXC guards reads and writes of an ordered view, and not its atomics or its size.
        let accesses =
            Effects::READS_IMAGE | Effects::WRITES_IMAGE | Effects::READS_OR_WRITES_MEMORY;
        if object.kind.is(Traits::Ordered) && call.signature.effects.intersects(accesses) {
            self.add("FragmentShaderPixelInterlockEXT", span, || {
                "a rasterizer-ordered view".into()
            });
        }
        if object.kind.is(Traits::Storage)
            && call
                .resource
                .is_some_and(|id| self.lacks_format(&self.model[id], object))
        {
            self.access_without_format(call, span);
        }
    }

    fn lacks_format(&self, image: &Variable, object: &Object) -> bool {
        let details = image.details();
        if !self.backend.infers_image_formats {
            return !details.has_image_format();
        }
        // `unknown` only says that none is stated. No format has three channels.
        stated_format(image).is_none()
            && object.kind.has_texels()
            && object.element.width() == Some(3)
    }

    fn access_without_format(&mut self, call: &BuiltinCall, span: Span) {
        let effects = call.signature.effects;
        if effects.contains(Effects::READS_IMAGE) {
            self.add_named("StorageImageReadWithoutFormat", span, &call.builtin.name);
        }
        if effects.contains(Effects::WRITES_IMAGE) {
            self.add_named("StorageImageWriteWithoutFormat", span, &call.builtin.name);
        }
    }

    /// A variable index keeps the array from getting a size.
    pub(super) fn index_of_unsized(&mut self, root: VariableId, array: Type, span: Span) {
        let variable = &self.model[root];
        if array == variable.ty
            && array.element_count() == Length::Unsized
            && !variable.details().has("descriptor_heap")
            && Resource::of(self.unit, root).is_some()
        {
            self.add("RuntimeDescriptorArray", span, || {
                format!("this index into `{}`", variable.name)
            });
        }
    }

    fn index(&mut self, root: VariableId, array: Type, non_uniform: bool, span: Span) {
        let variable = &self.model[root];
        let cause = || format!("this index into `{}`", variable.name);
        if non_uniform {
            self.add("ShaderNonUniform", span, cause);
        }
        if array.innermost() != variable.ty.innermost() {
            return;
        }
        let Some(resource) = Resource::of(self.unit, root) else {
            return;
        };
        let is_marked = self.backend.marks_dynamic_indices;
        if is_marked {
            self.index_of_unsized(root, array, span);
        }
        let Some(descriptor) = resource.descriptor else {
            return;
        };
        if non_uniform {
            self.add(descriptor.row().non_uniform_indexing, span, cause);
        }
        if is_marked {
            self.add(descriptor.row().dynamic_indexing, span, cause);
        }
    }
}

/// The compiler computes a plain function of constants itself.
fn is_folded(call: &BuiltinCall) -> bool {
    call.constant
        && call.signature.result.pattern != Pattern::Void
        && call.signature.capabilities.0.is_empty()
}
