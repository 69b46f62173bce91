//! Turns a lookup in a texture that cannot be filtered into a read of the texel under its coordinate.

use super::call::{Operand, WrittenCall};
use super::statement::Enclosing;
use super::{Binding, Code, Fix, FixKind};
use crate::dialect::Feature;
use crate::rules::Shader;
use crate::sema::{ExprKind, ScopeId, Site, StmtKind};
use crate::source::Name;
use crate::tables::builtins::{self, Builtin, Tags};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::objects::{Extent, ObjectKind, Traits};
use crate::tables::signature::{Role, Signature};

const MOST_NAMESAKES: usize = 100;

/// `lookup` is what was called, and `read` what this kind of texture has in its place.
pub(in crate::rules) fn texel_read(
    shader: &Shader<'_>,
    site: Site<'_>,
    kind: &'static ObjectKind,
    lookup: &Builtin,
    read: &Builtin,
) -> Option<Fix> {
    let has_one_level = kind.is(Traits::MS | Traits::Storage | Traits::Buffer);
    if !has_one_level
        || kind.is(Traits::Cube)
        || !lookup.has(Tags::Filters)
        || lookup.has(Tags::Projects)
    {
        return None;
    }
    let call = WrittenCall::at(shader, site)?;
    let reading = Reading::of(&call, kind, lookup)?;
    let mut fix = Fix {
        title: format!("Read the nearest texel with `{}`", read.name),
        edits: Vec::new(),
        kind: FixKind::Likely,
    };
    reading.open(read, &mut fix)?;
    let position = reading.position(&mut fix)?;
    let mut arguments: Vec<&str> = vec![&position];
    if kind.is(Traits::MS) {
        arguments.push("0");
    }
    let code = if shader.allows(Feature::Methods) {
        Code::call(
            &format!("{}.{}", reading.texture.code.text, read.name),
            &arguments,
        )
    } else {
        arguments.insert(0, &reading.texture.code.text);
        Code::call(&read.name, &arguments)
    };
    fix.edits.push(call.replaced_by(&code)?);
    Some(fix)
}

struct Reading<'a> {
    call: &'a WrittenCall<'a>,
    kind: &'static ObjectKind,
    texture: &'a Operand,
    coordinate: &'a Operand,
    offset: Option<&'a Operand>,
}

impl<'a> Reading<'a> {
    /// The sampler, and what picks a mip level, are dropped: there is only one level.
    fn of(
        call: &'a WrittenCall<'a>,
        kind: &'static ObjectKind,
        lookup: &Builtin,
    ) -> Option<Reading<'a>> {
        let texture = call.receiver.as_ref().or(call.arguments.first())?;
        let row = lookup
            .rows()
            .iter()
            .find(|row| takes(row, call.arguments.len()))?;
        let mut coordinate = None;
        let mut offset = None;
        for (parameter, argument) in row.parameters.iter().zip(&call.arguments) {
            match parameter.role {
                Role::Coordinate => coordinate = Some(argument),
                Role::Offset => offset = Some(argument),
                _ if parameter.passing.writes() || !call.is_pure(argument) => return None,
                _ => {}
            }
        }
        let coordinate = coordinate?;
        let fits = coordinate.ty.width() == Some(kind.extent(Extent::Coordinate))
            && offset.is_none_or(|offset| offset.ty.width() == Some(kind.extent(Extent::Offset)));
        (fits && call.is_pure(texture)).then_some(Reading {
            call,
            kind,
            texture,
            coordinate,
            offset,
        })
    }

    fn open(&self, builtin: &Builtin, fix: &mut Fix) -> Option<()> {
        let rows = builtin.rows().iter().filter(|row| row.admits(self.kind));
        self.call.open(rows.map(|row| &row.gate), fix)
    }

    fn construct(&self, scalar: Scalar, extent: Extent, arguments: &[&str]) -> String {
        let ty = scalar.with(Shape::of(self.kind.extent(extent)));
        Code::call(&self.call.context.spell(ty), arguments).text
    }

    /// In texels, with the offset.
    fn position(&self, fix: &mut Fix) -> Option<String> {
        let is_in_texels = self.coordinate.ty.scalar()?.is_integer() || self.kind.is(Traits::Rect);
        let scaled = if is_in_texels {
            self.coordinate.code.text.clone()
        } else {
            self.scaled(fix)?
        };
        let position = self.construct(Scalar::I32, Extent::Texel, &[&scaled]);
        let Some(offset) = self.offset else {
            return Some(position);
        };
        if !self.kind.is(Traits::Array) {
            return Some(format!("{position} + {}", offset.code.at(Binding::Operand)));
        }
        let offset = self.construct(Scalar::I32, Extent::Texel, &[&offset.code.text, "0"]);
        Some(format!("{position} + {offset}"))
    }

    /// A layer is not scaled, but rounded.
    fn scaled(&self, fix: &mut Fix) -> Option<String> {
        let coordinate = self.coordinate.code.at(Binding::Operand);
        let size = if self.call.context.allows(Feature::Methods) {
            self.size_in_variable(fix)?
        } else {
            self.size_by_function(fix)?
        };
        if !self.kind.is(Traits::Array) {
            return Some(format!("{coordinate} * {size}"));
        }
        let scale = self.construct(Scalar::F32, Extent::Coordinate, &[&size, "1.0"]);
        let mut half_a_layer = vec!["0.0"; self.dimensions()];
        half_a_layer.push("0.5");
        let rounding = self.construct(Scalar::F32, Extent::Coordinate, &half_a_layer);
        Some(format!("{coordinate} * {scale} + {rounding}"))
    }

    fn dimensions(&self) -> usize {
        self.kind.extent(Extent::Dimensions).into()
    }

    fn size_query(&self) -> Option<&'static Builtin> {
        builtins::operations_on(self.kind).find(|builtin| builtin.has(Tags::GivesSize))
    }

    /// The constructor drops the number of layers.
    fn size_by_function(&self, fix: &mut Fix) -> Option<String> {
        let query = self.size_query()?;
        self.open(query, fix)?;
        let size = Code::call(&query.name, &[&self.texture.code.text]).text;
        Some(self.construct(Scalar::F32, Extent::Dimensions, &[&size]))
    }

    /// The method writes to its arguments, so it needs statements of its own.
    fn size_in_variable(&self, fix: &mut Fix) -> Option<String> {
        let context = self.call.context;
        let enclosing = Enclosing::of(self.call)?;
        if !self.is_same_texture_before(&enclosing) {
            return None;
        }
        let size = self.fresh_name("Size")?;
        let size_type = Scalar::U32.with(Shape::of(self.kind.extent(Extent::Dimensions)));
        let mut statements = vec![format!("{} {size};", context.spell(size_type))];
        let letters = context.dialect.spelling().swizzle_sets[0]
            .chars()
            .take(self.dimensions());
        let mut outputs: Vec<String> = letters.map(|letter| format!("{size}.{letter}")).collect();
        for (traits, suffix) in [(Traits::Array, "Layers"), (Traits::MS, "Samples")] {
            if self.kind.is(traits) {
                let count = self.fresh_name(suffix)?;
                statements.push(format!("{} {count};", context.spell(Scalar::U32)));
                outputs.push(count);
            }
        }
        let query = self.size_query()?.name;
        statements.push(format!(
            "{}.{query}({});",
            self.texture.code.text,
            outputs.join(", ")
        ));
        fix.edits.extend(enclosing.preceded_by(&statements));
        Some(size)
    }

    /// Not so for `textures[i]`, if the statement declares or changes `i`.
    fn is_same_texture_before(&self, enclosing: &Enclosing<'_>) -> bool {
        let body = self.call.body;
        let is_inside = |span| enclosing.span.contains(span);
        let variables = self.call.variables_of(self.texture);
        let is_declared_inside = variables
            .iter()
            .any(|&id| is_inside(self.call.context.model[id].span));
        let is_changed_inside = body.writes.iter().any(|write| {
            let root = body.root_variable(write.target);
            root.is_some_and(|id| variables.contains(&id))
                && is_inside(body.site(write.target).span())
        });
        let is_plain = matches!(body[self.texture.expr].kind, ExprKind::Variable(_));
        let is_repeated = matches!(enclosing.statement.kind, StmtKind::Loop(_));
        !is_declared_inside && !is_changed_inside && (is_plain || !is_repeated)
    }

    /// The texture's name and the suffix, with a number if the shader has that word already.
    fn fresh_name(&self, suffix: &str) -> Option<String> {
        let context = self.call.context;
        let stem = context.model[self.call.body.root_variable(self.texture.expr)?].name;
        let is_free = |text: &String| {
            let name = Name::new(text);
            let mut words = context.file(self.call.name.file).tokens.iter();
            !words.any(|word| word.name == name)
                && context.model.member(ScopeId::GLOBAL, name).is_none()
                && self.call.unit.preprocessor().macros.get(&name).is_none()
        };
        let numbered = (2..MOST_NAMESAKES).map(|number| format!("{stem}{suffix}{number}"));
        std::iter::once(format!("{stem}{suffix}"))
            .chain(numbered)
            .find(is_free)
    }
}

/// A row for a shadow sampler has a reference where the others have a bias.
fn takes(row: &Signature, count: usize) -> bool {
    let required = row
        .parameters
        .iter()
        .filter(|parameter| !parameter.optional)
        .count();
    let compares = row
        .parameters
        .iter()
        .any(|parameter| parameter.role == Role::Compare);
    (required..=row.parameters.len()).contains(&count) && !compares
}
