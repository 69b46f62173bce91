//! HLSL's constant buffers and GLSL's interface blocks.

use std::sync::Arc;

use super::{
    Checker, Details, Failure, Referent, StageLayout, StructId, StructKind, Subject, Symbol, Type,
    Value, Variable, VariableId, VariableKind,
};
use crate::dialect::gate::gate;
use crate::source::Span;
use crate::syntax::{Block, DeclId, DeclKind, TokenId, Tokens};
use crate::tables::modes::Modes;
use crate::tables::objects;
use crate::tables::words::Qualifiers;

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &Block, tokens: Tokens) {
        let tree = self.tree;
        let mut details = self.details(&block.specifiers);
        self.annotate(&block.annotations, &mut details);
        let token = block.name.unwrap_or(tokens.first);
        let (name, span) = (tree[token].name, tree.span(token));
        if self.glsl && name.starts_with("gl_") {
            return self.builtin_block(block);
        }
        let kind = if details.has("buffer_reference") {
            StructKind::Reference
        } else {
            StructKind::Block
        };
        let id = match self.declared_here(name) {
            Some(Symbol::Type(Type::Struct(id, _), _))
                if kind == StructKind::Reference && !self.model[id].complete =>
            {
                id
            }
            _ => self.new_struct(name, span, kind),
        };
        let details = Arc::new(details);
        (
            self.model[id].qualifiers,
            self.model[id].details,
            self.model[id].declaration,
        ) = (
            block.specifiers.qualifiers,
            details.clone(),
            tree.span(tokens),
        );
        let mut ty = Type::Struct(id, name);
        let symbol = Symbol::Type(ty, self.model[id].span);
        if kind == StructKind::Reference {
            self.declare(token, symbol)
        } else {
            self.note_as(token, Referent::Symbol(symbol), true)
        }
        if let Some(keyword) = block.keyword {
            ty = objects::named(self.language(), tree[keyword].name)
                .map_or(ty, |kind| Type::object(kind, ty));
            self.note(keyword, Referent::BuiltinType(ty));
            let variable = self.block_variable(block, ty, tokens, details);
            return self.buffer_members(id, variable, &block.members);
        }
        self.require_block(block);
        self.members(id, &block.members, |this, member| this.declaration(member));
        if kind == StructKind::Reference && block.instance.is_none() {
            return;
        }
        let ty = block.instance.as_ref().map_or(ty, |instance| {
            self.with_dimensions(ty, &tree[instance.dimensions])
        });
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
            (
                "a uniform block",
                gate!("140 es300 GL_ARB_uniform_buffer_object"),
            )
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
        let kind = if instance.is_some() {
            VariableKind::Global
        } else {
            VariableKind::Block
        };
        let mut variable = Variable::new(self.name(token), self.tree.span(token), ty, kind);
        (variable.declaration, variable.qualifiers, variable.value) = (
            self.tree.span(tokens),
            block.specifiers.qualifiers,
            Value::Varying,
        );
        variable.doubtful = details.has_unknown_layout()
            || self.tree.is_damaged(token)
            || self.tree.is_damaged(tokens.first);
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
        member.value = if member.value.is_constant() {
            Value::Constant
        } else {
            Value::Varying
        };
    }

    /// Makes the member of a block without an instance a global name.
    fn export_member(&mut self, field: VariableId, block: Tokens) {
        let (name, span) = (self.model[field].name, self.model[field].span);
        if let Some(earlier) = self.declared_here(name) {
            let token = (block.first.0..=block.last.0)
                .map(TokenId)
                .find(|&token| self.tree[token].span == span);
            self.fault(
                token.unwrap_or(block.first),
                Failure::Redefinition {
                    name,
                    earlier: self.model.span_of(earlier),
                },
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
            let mut declared = Vec::new();
            self.variables(variables, None, |id| declared.push(id));
            for variable in declared {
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
        let is_per_vertex = block
            .name
            .is_some_and(|name| tree[name].name == "gl_PerVertex");
        if is_per_vertex
            && block.instance.is_none()
            && block.specifiers.qualifiers.contains(Qualifiers::OUT)
        {
            let tokens = block
                .members
                .iter()
                .flat_map(|&member| tree[member].tokens.first.0..=tree[member].tokens.last.0);
            self.model.vertex_outputs =
                Some(tokens.map(|token| tree[TokenId(token)].name).collect());
        }
        for &member in &block.members {
            let DeclKind::Variables(variables) = &tree[member].kind else {
                continue;
            };
            let details = Arc::new(self.details(&variables.specifiers));
            self.resolve_type(variables.ty);
            variables
                .declarators
                .iter()
                .filter_map(|declarator| declarator.name)
                .for_each(|token| self.note_builtin_variable(token));
            self.model.stage_layouts.push(StageLayout {
                span: tree.span(tree[member].tokens),
                qualifiers: Qualifiers::empty(),
                details,
            });
        }
        let details = Arc::new(self.quietly(|this| this.details(&block.specifiers)).0);
        self.model.stage_layouts.push(StageLayout {
            span: block.name.map_or(Span::BUILTIN, |name| tree.span(name)),
            qualifiers: Qualifiers::empty(),
            details,
        });
    }
}
