//! What only DXC declares: for an entry point's signature, and for image types.

use super::Collector;
use crate::reflect::{Reach, varyings, workgroup_size};
use crate::sema::{Type, UseKind, Variable};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;

impl Collector<'_> {
    pub(super) fn hlsl_signature(&mut self, reach: &Reach<'_>) {
        let Some(stage) = self.stage else { return };
        self.hlsl_derivative_groups(reach);
        let functions =
            std::iter::once(reach.entry.function).chain(reach.entry.patch_function(self.model));
        for varying in functions.flat_map(|function| varyings(self.model, function, stage)) {
            if let (Some(row), Some((span, name))) = (varying.system_value(stage), varying.semantic)
            {
                self.add_named(row.capabilities, span, &name);
            }
            self.stored(varying.ty, Modes::INPUT, varying.span);
            self.details(varying.details);
        }
    }

    pub(super) fn hlsl_images(&mut self, variable: &Variable) {
        for object in self
            .model
            .parts(variable.ty)
            .into_iter()
            .filter_map(Type::as_object)
        {
            if object.kind.has_texels() || object.kind.is(Traits::Subpass) {
                self.add_named(object.kind.capabilities, variable.span, &object.kind.name);
            }
            // DXC derives an image's format from its element type.
            let has_format =
                object.kind.has_texels() && object.kind.is(Traits::Storage | Traits::Buffer);
            let is_extended = object.element.numeric().is_some_and(|element| {
                element.shape.components() == 2
                    || element.shape.components() == 1 && element.scalar.bits() == 16
            });
            if has_format && is_extended && !variable.details().has("vk::image_format") {
                self.add("StorageImageExtendedFormats", variable.span, || {
                    format!("the format of `{}`", variable.name)
                });
            }
        }
    }

    /// Derivatives in a workgroup are taken over 2 by 2 threads, or over 4 in a row.
    fn hlsl_derivative_groups(&mut self, reach: &Reach<'_>) {
        let Some([_, height, _]) = workgroup_size(self.unit, reach) else {
            return;
        };
        let name = if height == Some(1) {
            "ComputeDerivativeGroupLinearKHR"
        } else {
            "ComputeDerivativeGroupQuadsKHR"
        };
        for reached in &reach.uses {
            match &reached.used.kind {
                UseKind::Builtin(call) if call.signature.gate.derivatives => {
                    self.add(name, reached.used.span, || {
                        format!("`{}` outside a pixel shader", call.builtin.name)
                    });
                }
                _ => {}
            }
        }
    }
}
