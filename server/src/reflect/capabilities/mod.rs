//! The SPIR-V capabilities that the compiler would declare, each with what first needs it.
//!
//! What both compilers do is in `declarations`, `types` and `uses`. Each has a file for the rest.

mod declarations;
mod dxc;
mod glslang;
mod types;
mod uses;

use super::reach::Reach;
use crate::dialect::{Capabilities, Compiler, Dialect, Stage, Version};
use crate::sema::Model;
use crate::source::Span;
use crate::tables::numeric::Scalar;
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub struct Need {
    pub name: &'static str,
    pub span: Span,
    /// A phrase for what needs it.
    pub cause: String,
}

impl Need {
    pub(super) fn named(name: &'static str, span: Span, cause: &str) -> Need {
        Need {
            name,
            span,
            cause: format!("`{cause}`"),
        }
    }
}

/// Where the compilers differ in what they write for the same thing.
struct Backend {
    /// Adds what the declarations need, in the way of this compiler.
    declarations: fn(&mut Collector<'_>),
    /// Adds what follows from all the rest.
    finish: fn(&mut Collector<'_>),
    /// A small type that is only stored and converted needs only its storage capability.
    stores_without_arithmetic: bool,
    /// It emits whole struct types with their members' qualifiers, where the other splits them up.
    keeps_structs: bool,
    /// It declares what indexing an array of descriptors needs at the index, not at the array.
    marks_dynamic_indices: bool,
    /// An image without a stated format gets the one that its element type suggests.
    infers_image_formats: bool,
    /// Any acceleration structure brings ray queries with it.
    assumes_ray_queries: bool,
    /// Before SPIR-V 1.4 it falls back to NVIDIA's mesh shaders.
    has_mesh_fallback: bool,
}

struct Collector<'a> {
    unit: &'a Unit,
    model: &'a Model,
    dialect: &'a Dialect,
    reach: &'a Reach<'a>,
    backend: &'static Backend,
    spirv: Version,
    needs: Vec<Need>,
    /// Each place that needs any, if they are all wanted.
    repeats: Option<Vec<Need>>,
    /// Small types that are only converted, which a storage capability may also allow.
    converted: Vec<(Scalar, Span)>,
}

/// Each with what first needs it.
pub fn capabilities(unit: &Unit, reach: &Reach<'_>) -> Vec<Need> {
    collect(unit, reach, false)
}

/// A capability comes once for each place that needs it.
pub fn every_need(unit: &Unit, reach: &Reach<'_>) -> Vec<Need> {
    collect(unit, reach, true)
}

fn collect(unit: &Unit, reach: &Reach<'_>, keeps_repeats: bool) -> Vec<Need> {
    let backend = match unit.dialect().habits().compiler {
        Compiler::Dxc => &dxc::BACKEND,
        Compiler::Glslang | Compiler::Glslc => &glslang::BACKEND,
    };
    let mut collector = Collector {
        unit,
        model: unit.model(),
        dialect: unit.dialect(),
        reach,
        backend,
        spirv: unit.target().spirv_version(),
        needs: Vec::new(),
        repeats: keeps_repeats.then(Vec::new),
        converted: Vec::new(),
    };
    collector.entry_point();
    (backend.declarations)(&mut collector);
    for reached in &reach.uses {
        collector.used(reached.used);
    }
    collector.conversions();
    collector.drop_default_interlock();
    (backend.finish)(&mut collector);
    let Some(mut all) = collector.repeats.take() else {
        return collector.needs;
    };
    all.retain(|need| collector.has(need.name));
    all
}

impl Collector<'_> {
    fn stage(&self) -> Option<Stage> {
        self.reach.entry.stage
    }

    fn has(&self, name: &str) -> bool {
        self.needs.iter().any(|need| need.name == name)
    }

    /// An empty name is a table's empty column. Of two needs in one file, the earlier is kept.
    fn add(&mut self, name: &'static str, span: Span, cause: impl Fn() -> String) {
        if name.is_empty() {
            return;
        }
        let need = || Need {
            name,
            span,
            cause: cause(),
        };
        if let Some(repeats) = &mut self.repeats {
            repeats.push(need());
        }
        match self.needs.iter_mut().find(|known| known.name == name) {
            Some(known) if known.span.file == span.file && span.start < known.span.start => {
                *known = need()
            }
            Some(_) => {}
            None => self.needs.push(need()),
        }
    }

    fn add_named(&mut self, name: &'static str, span: Span, cause: &str) {
        self.add(name, span, || format!("`{cause}`"));
    }

    fn add_all(&mut self, capabilities: Capabilities, span: Span, cause: &str) {
        for name in capabilities.at(self.spirv) {
            self.add_named(name, span, cause);
        }
    }

    /// Pixel interlock is only the default.
    fn drop_default_interlock(&mut self) {
        if self.has("FragmentShaderSampleInterlockEXT")
            || self.has("FragmentShaderShadingRateInterlockEXT")
        {
            self.needs
                .retain(|need| need.name != "FragmentShaderPixelInterlockEXT");
        }
    }
}
