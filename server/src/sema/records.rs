//! Structs, enums, constant buffers and interface blocks.

use std::sync::Arc;

use super::{
    Checker, Construct, Details, Referent, Struct, StructId, StructKind, Subject, Symbol, Type, Value,
    Variable, VariableId, VariableKind,
};
use crate::source::{Limit, Name, Span};
use crate::syntax::{self, Block, DeclId, DeclKind, Record, Tokens};
use crate::tables::gate::gate;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::objects;
use crate::tables::words::Qualifiers;

/// Bases beyond this many are not followed, since every look-up walks them.
const MOST_BASES: usize = 64;

impl Checker<'_> {
    pub(super) fn new_struct(&mut self, name: Name, span: Span, kind: StructKind) -> StructId {
        let scope = self.new_scope(Some(name), span);
        let (qualifiers, details) = (Qualifiers::empty(), Arc::default());
        let fields = Vec::new();
        Struct {
            name,
            span,
            declaration: span,
            kind,
            scope,
            base: None,
            fields,
            complete: false,
            components: None,
            qualifiers,
            details,
            depth: 0,
            instance_of: None,
        }
        .add_to(self.model)
    }

    pub(super) fn complete_struct(&mut self, id: StructId) {
        let conversions = self.conversions();
        let add =
            |sum: usize, &field: &VariableId| sum.checked_add(conversions.components(self.model[field].ty)?);
        let components = self
            .model
            .all_fields(id)
            .iter()
            .try_fold(0, add)
            .filter(|_| !self.model[self.model[id].scope].open)
            // A bit field without a name takes no value.
            .filter(|_| self.model[id].fields.iter().all(|&field| !self.model[field].name.is_empty()));
        (self.model[id].components, self.model[id].complete) = (components, true);
    }

    /// A struct or enum, where it is defined or announced.
    pub(super) fn definition(&mut self, id: DeclId) -> Type {
        let tree = self.tree;
        match &tree[id].kind {
            DeclKind::Enum(definition) => self.enumeration(definition, tree[id].tokens),
            DeclKind::Record(record) => {
                let span = tree.span(record.name.unwrap_or(tree[id].tokens.first));
                let name = record.name.map_or(Name::empty(), |token| tree[token].name);
                let announced = match self.declared_here(name) {
                    Some(Symbol::Type(Type::Struct(earlier, _), _))
                        if !self.model[earlier].complete || record.members.is_none() =>
                    {
                        Some(earlier)
                    }
                    _ => None,
                };
                let struct_id = announced.unwrap_or_else(|| self.new_struct(name, span, StructKind::Plain));
                let symbol = Symbol::Type(Type::Struct(struct_id, name), self.model[struct_id].span);
                match record.name {
                    Some(token) if announced.is_some() => self.note_as(token, Referent::Symbol(symbol), true),
                    Some(token) => self.declare(token, symbol),
                    None => {}
                }
                self.fill_struct(struct_id, record, tree[id].tokens);
                Type::Struct(struct_id, name)
            }
            _ => Type::Unknown,
        }
    }

    pub(super) fn fill_struct(&mut self, id: StructId, record: &Record, tokens: Tokens) {
        self.attributes(&record.attributes);
        let Some(members) = &record.members else { return };
        let scope = self.model[id].scope;
        self.model[id].declaration = self.tree.span(tokens);
        self.model[scope].extents.push(self.tree.span(tokens));
        for &base in &record.bases {
            match self.resolve_type(base).as_struct().filter(|&base| {
                self.model[base].complete
                    && self.model.with_included(self.model[base].scope).len()
                        + self.model[scope].includes.len()
                        < MOST_BASES
            }) {
                Some(base) => {
                    let base_scope = self.model[base].scope;
                    self.model[scope].includes.push(base_scope);
                    self.model[scope].open |= self.model[base_scope].open;
                    if self.model[id].base.is_none_or(|earlier| self.model[earlier].fields.is_empty()) {
                        self.model[id].base = Some(base);
                    }
                }
                None => self.model[scope].open = true,
            }
        }
        if self.glsl && members.is_empty() && !self.dialect.target.fragment {
            self.forbid(record.name.unwrap_or(tokens.first), Construct::EmptyStruct);
        }
        let first_function = self.model.functions.len() as u32;
        self.members(id, members, |this, member| this.declaration(member));
        // A method may use members declared after it. Those of a template are checked when first called.
        if self.context.instantiated_at.is_none() && self.record.is_none() {
            (first_function..self.model.functions.len() as u32)
                .map(super::FunctionId)
                .for_each(|method| self.check_saved_body(method, None));
        }
    }

    fn members(&mut self, id: StructId, members: &[DeclId], declare: impl Fn(&mut Self, DeclId)) {
        let (scope, tree) = (self.model[id].scope, self.tree);
        let (locals, outer) = (self.body.locals.suspend(), self.record.replace(id));
        self.within(scope, |this| members.iter().for_each(|&member| declare(this, member)));
        self.body.locals.resume(locals);
        self.record = outer;
        // A member that did not parse, or a macro that we cannot see, may have declared more.
        let is_unclear = |&member: &DeclId| {
            tree.is_damaged(tree[member].tokens.first) && self.is_incomplete_at(tree[member].tokens.first)
        };
        self.model[scope].open |= members.iter().any(is_unclear);
        let inner = self
            .model
            .all_fields(id)
            .into_iter()
            .filter_map(|field| self.model[field].ty.innermost().as_struct());
        self.model[id].depth = inner.map(|inner| self.model[inner].depth + 1).max().unwrap_or(0);
        if let Some(&first) = members.first().filter(|_| self.model[id].depth > Limit::Nesting.most()) {
            self.passed_limit(tree[first].tokens, Limit::Nesting);
            self.model[id].fields.clear();
        }
        self.complete_struct(id);
    }

    fn enumeration(&mut self, definition: &syntax::Enum, tokens: Tokens) -> Type {
        let tree = self.tree;
        self.require(tokens.first, Subject::Feature("an enum"), gate!("hlsl2017"));
        let name = definition.name.map_or(Name::empty(), |token| tree[token].name);
        let span = tree.span(definition.name.unwrap_or(tokens.first));
        let scalar = definition.base.and_then(|base| self.resolve_type(base).scalar()).unwrap_or(Scalar::I32);
        let scope = match self.declared_here(name) {
            Some(Symbol::Type(Type::Enum(announced, ..), _)) => announced,
            _ => self.new_scope(Some(name), span),
        };
        self.model[scope].extents.push(tree.span(tokens));
        let ty = Type::Enum(scope, scalar, name);
        definition.name.inspect(|&token| self.declare(token, Symbol::Type(ty, span)));
        let mut next = Value::Int(0);
        for &(token, written) in &definition.items {
            let mut item = Variable::new(tree[token].name, tree.span(token), ty, VariableKind::Constant);
            item.qualifiers = Qualifiers::CONST;
            item.value = written
                .map_or(next, |value| self.within(scope, |this| this.expression(value).value.converted(ty)));
            next = item.value.int().map_or(Value::Constant, |value| Value::Int(value.wrapping_add(1)));
            let symbol = Symbol::Variable(item.add_to(self.model));
            self.model.symbols.insert((scope, tree[token].name), symbol);
            if definition.scoped {
                self.note_as(token, Referent::Symbol(symbol), true)
            } else {
                self.declare(token, symbol)
            }
        }
        ty
    }

    pub(super) fn block(&mut self, block: &Block, tokens: Tokens) {
        let tree = self.tree;
        let mut details = self.details(&block.specifiers);
        self.annotate(&block.annotations, &mut details);
        let token = block.name.unwrap_or(tokens.first);
        let (name, span) = (tree[token].name, tree.span(token));
        if self.glsl && name.starts_with("gl_") {
            return self.builtin_block(block);
        }
        let kind = if details.has("buffer_reference") { StructKind::Reference } else { StructKind::Block };
        let id = match self.declared_here(name) {
            Some(Symbol::Type(Type::Struct(id, _), _))
                if kind == StructKind::Reference && !self.model[id].complete =>
            {
                id
            }
            _ => self.new_struct(name, span, kind),
        };
        let details = Arc::new(details);
        (self.model[id].qualifiers, self.model[id].details, self.model[id].declaration) =
            (block.specifiers.qualifiers, details.clone(), tree.span(tokens));
        let mut ty = Type::Struct(id, name);
        let symbol = Symbol::Type(ty, self.model[id].span);
        if kind == StructKind::Reference {
            self.declare(token, symbol)
        } else {
            self.note_as(token, Referent::Symbol(symbol), true)
        }
        if let Some(keyword) = block.keyword {
            ty =
                objects::named(self.language(), tree[keyword].name).map_or(ty, |kind| Type::object(kind, ty));
            self.note(keyword, Referent::BuiltinType(ty));
            let variable = self.block_variable(block, ty, tokens, details);
            return self.buffer_members(id, variable, &block.members);
        }
        self.require_block(block);
        self.members(id, &block.members, |this, member| this.declaration(member));
        if kind == StructKind::Reference && block.instance.is_none() {
            return;
        }
        let ty = block
            .instance
            .as_ref()
            .map_or(ty, |instance| self.with_dimensions(ty, &tree[instance.dimensions]));
        let variable = self.block_variable(block, ty, tokens, details);
        for field in self.model[id].fields.clone() {
            self.join_block(field, variable);
            if block.instance.is_none() {
                self.export_member(field, tokens);
            }
        }
    }

    fn require_block(&mut self, block: &Block) {
        let is = |qualifiers: Qualifiers| block.specifiers.qualifiers.intersects(qualifiers);
        let (feature, gate) = if is(Qualifiers::UNIFORM) {
            ("a uniform block", gate!("140 es300 GL_ARB_uniform_buffer_object"))
        } else if is(Qualifiers::SHARED) {
            ("a shared block", gate!("GL_EXT_shared_memory_block"))
        } else if is(Qualifiers::IN | Qualifiers::OUT) {
            (
                "an input or output block",
                gate!(
                    "150 es320 GL_ARB_separate_shader_objects GL_EXT_shader_io_blocks GL_OES_shader_io_blocks"
                ),
            )
        } else {
            return;
        };
        if let Some(name) = block.name {
            self.require(name, Subject::Feature(feature), gate);
        }
    }

    fn block_variable(
        &mut self,
        block: &Block,
        ty: Type,
        tokens: Tokens,
        details: Arc<Details>,
    ) -> VariableId {
        let instance = block.instance.as_ref().and_then(|instance| instance.name);
        let token = instance.or(block.name).unwrap_or(tokens.first);
        let kind = if instance.is_some() { VariableKind::Global } else { VariableKind::Block };
        let mut variable = Variable::new(self.name(token), self.tree.span(token), ty, kind);
        (variable.declaration, variable.qualifiers, variable.value) =
            (self.tree.span(tokens), block.specifiers.qualifiers, Value::Varying);
        variable.doubtful =
            details.has_unknown_layout() || self.tree.is_damaged(token) || self.tree.is_damaged(tokens.first);
        variable.mode = self.mode(&variable, &details);
        variable.details = Some(details);
        let id = variable.add_to(self.model);
        self.model.globals.push(id);
        instance.inspect(|&token| self.declare(token, Symbol::Variable(id)));
        id
    }

    fn join_block(&mut self, member: VariableId, block: VariableId) {
        let mode = self.model[block].mode;
        let member = &mut self.model[member];
        (member.block, member.mode) = (Some(block), mode);
        member.value = if member.value.is_constant() { Value::Constant } else { Value::Varying };
    }

    /// Makes the member of a block without an instance a global name.
    fn export_member(&mut self, field: VariableId, block: Tokens) {
        let (name, span) = (self.model[field].name, self.model[field].span);
        if let Some(earlier) = self.declared_here(name) {
            let token = (block.first.0..=block.last.0)
                .map(syntax::TokenId)
                .find(|&token| self.tree[token].span == span);
            self.fault(
                token.unwrap_or(block.first),
                super::Fault::Redefinition { name, earlier: self.model.span_of(earlier) },
            );
        }
        self.bind(name, Symbol::Variable(field));
    }

    /// Whatever a `cbuffer` declares is global. Only its plain variables are stored in it.
    fn buffer_members(&mut self, id: StructId, buffer: VariableId, members: &[DeclId]) {
        let tree = self.tree;
        for &member in members {
            let DeclKind::Variables(variables) = &tree[member].kind else {
                self.declaration(member);
                continue;
            };
            for variable in self.variables(variables, None) {
                if self.model[variable].mode == Modes::UNIFORM_BUFFER
                    && self.model[variable].ty.innermost().as_object().is_none()
                {
                    self.join_block(variable, buffer);
                    self.model[id].fields.push(variable);
                }
            }
        }
        self.complete_struct(id);
    }

    /// `out gl_PerVertex { vec4 gl_Position; };` narrows a builtin block, and declares nothing new.
    fn builtin_block(&mut self, block: &Block) {
        let tree = self.tree;
        block
            .name
            .into_iter()
            .chain(block.instance.as_ref().and_then(|instance| instance.name))
            .for_each(|token| self.note_builtin_variable(token));
        let is_per_vertex = block.name.is_some_and(|name| tree[name].name == "gl_PerVertex");
        if is_per_vertex && block.instance.is_none() && block.specifiers.qualifiers.contains(Qualifiers::OUT)
        {
            let tokens = block
                .members
                .iter()
                .flat_map(|&member| tree[member].tokens.first.0..=tree[member].tokens.last.0);
            self.model.vertex_outputs = Some(tokens.map(|token| tree[syntax::TokenId(token)].name).collect());
        }
        for &member in &block.members {
            let DeclKind::Variables(variables) = &tree[member].kind else { continue };
            let details = Arc::new(self.details(&variables.specifiers));
            self.resolve_type(variables.ty);
            variables
                .declarators
                .iter()
                .filter_map(|declarator| declarator.name)
                .for_each(|token| self.note_builtin_variable(token));
            self.model.stage_layouts.push(super::StageLayout {
                span: tree.span(tree[member].tokens),
                qualifiers: Qualifiers::empty(),
                details,
            });
        }
        let details = Arc::new(self.quietly(|this| this.details(&block.specifiers)).0);
        self.model.stage_layouts.push(super::StageLayout {
            span: block.name.map_or(Span::BUILTIN, |name| tree.span(name)),
            qualifiers: Qualifiers::empty(),
            details,
        });
    }
}
