//! HLSL's constant buffers and GLSL's interface blocks.

use std::sync::Arc;

use crate::dialect::Feature;
use crate::sema::{
    Change, Checker, Details, Failure, Item, Referent, StructId, StructKind, Symbol, Type, Value,
    Variable, VariableId, VariableKind, VertexBlock,
};
use crate::source::Name;
use crate::syntax::{Block, DeclId, DeclKind, TokenId, Tokens};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;
use crate::tables::{objects, variables};

/// The feature that a block of each storage needs.
const BLOCK_FEATURES: &[(Qualifiers, Feature)] = &[
    (Qualifiers::UNIFORM, Feature::UniformBlocks),
    (Qualifiers::SHARED, Feature::SharedBlocks),
    (
        Qualifiers::IN.union(Qualifiers::OUT),
        Feature::InterfaceBlocks,
    ),
];

impl Checker<'_> {
    pub fn block(&mut self, block: &Block, tokens: Tokens) {
        let mut details = self.details(&block.specifiers);
        self.annotate(&block.annotations, &mut details);
        let token = block.name.unwrap_or(tokens.first);
        if self.dialect.spelling().reserves(&self.name(token)) {
            return self.builtin_block(block, token, details);
        }
        let id = self.block_struct(token, details.has("buffer_reference"));
        let record = &mut self.model[id];
        record.qualifiers = block.specifiers.qualifiers;
        record.details = Arc::new(details);
        record.declaration = self.tree.span(tokens);
        match block.keyword {
            Some(keyword) => self.constant_buffer(id, keyword, block, tokens),
            None => self.interface_block(id, block, tokens),
        }
    }

    /// Only a buffer reference's name is a type that the shader can use.
    fn block_struct(&mut self, token: TokenId, is_reference: bool) -> StructId {
        let name = self.name(token);
        let span = self.tree.span(token);
        if !is_reference {
            let id = self.new_struct(name, span, StructKind::Block);
            self.note_declaration(token, Symbol::Type(Type::Struct(id, name), span));
            return id;
        }
        let id = match self.declared_here(name) {
            Some(Symbol::Type(Type::Struct(announced, _), _))
                if !self.model[announced].complete =>
            {
                announced
            }
            _ => self.new_struct(name, span, StructKind::Reference),
        };
        self.declare(
            token,
            Symbol::Type(Type::Struct(id, name), self.model[id].span),
        );
        id
    }

    /// Whatever a `cbuffer` declares is global. Only its plain variables are stored in it.
    fn constant_buffer(&mut self, id: StructId, keyword: TokenId, block: &Block, tokens: Tokens) {
        let content = Type::Struct(id, self.model[id].name);
        let kind = objects::named(self.language(), self.name(keyword));
        let ty = kind.map_or(content, |kind| Type::object(kind, content));
        self.note(keyword, Referent::BuiltinType(ty));
        self.item(
            block.name.unwrap_or(keyword),
            Item::Block {
                id,
                ty,
                is_nested: self.is_nested(),
            },
        );
        let buffer = self.block_variable(id, ty, block, tokens);
        for &member in &block.members {
            for variable in self.buffer_member(member) {
                let is_resource = self.model[variable].ty.innermost().as_object().is_some();
                if self.model[variable].mode == Modes::UNIFORM_BUFFER && !is_resource {
                    self.join_block(variable, buffer);
                    self.model[id].fields.push(variable);
                }
            }
        }
        self.complete_struct(id);
    }

    fn buffer_member(&mut self, member: DeclId) -> Vec<VariableId> {
        let tree = self.tree;
        let mut declared = Vec::new();
        match &tree[member].kind {
            DeclKind::Variables(variables) => {
                self.variables(variables, None, &mut |id| declared.push(id))
            }
            _ => self.declaration(member),
        }
        declared
    }

    fn interface_block(&mut self, id: StructId, block: &Block, tokens: Tokens) {
        let tree = self.tree;
        let mut features = BLOCK_FEATURES.iter();
        if let Some(&(_, feature)) =
            features.find(|row| block.specifiers.qualifiers.intersects(row.0))
            && let Some(name) = block.name
        {
            self.require_feature(name, feature);
        }
        self.members(id, &block.members);
        let mut ty = Type::Struct(id, self.model[id].name);
        if let Some(instance) = &block.instance {
            ty = self.with_dimensions(ty, &tree[instance.dimensions]);
        }
        self.item(
            block.name.unwrap_or(tokens.first),
            Item::Block {
                id,
                ty,
                is_nested: self.is_nested(),
            },
        );
        if block.instance.is_none() && self.model[id].kind == StructKind::Reference {
            return;
        }
        let variable = self.block_variable(id, ty, block, tokens);
        for field in self.model[id].fields.clone() {
            self.join_block(field, variable);
            if block.instance.is_none() {
                self.export_member(field, tokens);
            }
        }
    }

    fn is_nested(&self) -> bool {
        self.record.is_some() || self.locals.is_open()
    }

    fn block_variable(
        &mut self,
        record: StructId,
        ty: Type,
        block: &Block,
        tokens: Tokens,
    ) -> VariableId {
        let instance = block.instance.as_ref().and_then(|instance| instance.name);
        let token = instance.or(block.name).unwrap_or(tokens.first);
        let kind = if instance.is_some() {
            VariableKind::Global
        } else {
            VariableKind::Block
        };
        let details = self.model[record].details.clone();
        let mut variable = Variable {
            declaration: self.tree.span(tokens),
            qualifiers: block.specifiers.qualifiers,
            value: Value::Varying,
            doubts: details.doubts()
                | self.tree.doubts_at(token)
                | self.tree.doubts_at(tokens.first),
            ..Variable::new(self.name(token), self.tree.span(token), ty, kind)
        };
        variable.mode = self.mode(&variable, &details);
        variable.details = Some(details);
        let id = variable.add_to(self.model);
        self.model.note_if_marked(id);
        self.add_global(id);
        if let Some(token) = instance {
            self.declare(token, Symbol::Variable(id));
        }
        id
    }

    fn join_block(&mut self, member: VariableId, block: VariableId) {
        let mode = self.model[block].mode;
        let member = &mut self.model[member];
        member.block = Some(block);
        member.mode = mode;
        member.value = if member.value.is_constant() {
            Value::Constant
        } else {
            Value::Varying
        };
    }

    /// Makes the member of a block without an instance a global name.
    fn export_member(&mut self, field: VariableId, block: Tokens) {
        let Variable { name, span, .. } = self.model[field];
        if let Some(earlier) = self.declared_here(name) {
            let mut tokens = (block.first.0..=block.last.0).map(TokenId);
            let token = tokens.find(|&token| self.tree[token].span == span);
            let earlier = self.model.span_of(earlier);
            self.fail(
                token.unwrap_or(block.first),
                Failure::Redefinition { name, earlier },
            );
        }
        self.bind(name, Symbol::Variable(field));
    }

    /// `out gl_PerVertex { vec4 gl_Position; };` narrows a builtin block, and declares nothing new.
    fn builtin_block(&mut self, block: &Block, name: TokenId, details: Details) {
        let tree = self.tree;
        self.name_builtin_part(name);
        if let Some(instance) = block.instance.as_ref().and_then(|instance| instance.name) {
            self.name_builtin_part(instance);
        }
        if self.name(name) == "gl_PerVertex" {
            self.narrow_vertex_block(block, name);
        }
        for &member in &block.members {
            let DeclKind::Variables(variables) = &tree[member].kind else {
                continue;
            };
            let details = self.details(&variables.specifiers);
            let base = self.resolve_type(variables.ty);
            for declarator in &variables.declarators {
                let Some(token) = declarator.name else {
                    continue;
                };
                self.name_builtin_part(token);
                if block.instance.is_none() {
                    let ty = self.with_dimensions(base, &tree[declarator.dimensions]);
                    self.size_builtin(self.name(token), ty);
                }
            }
            self.add_stage_layout(tree.span(tree[member].tokens), Qualifiers::empty(), details);
        }
        self.add_stage_layout(tree.span(name), Qualifiers::empty(), details);
    }

    fn name_builtin_part(&mut self, token: TokenId) {
        let name = self.name(token);
        if variables::table(self.language()).get(name).is_none() {
            self.fail(token, Failure::NotBuiltin(name));
        }
        self.note_builtin_variable(token);
    }

    fn narrow_vertex_block(&mut self, block: &Block, token: TokenId) {
        let is_output = block.specifiers.qualifiers.contains(Qualifiers::OUT);
        if let Some(earlier) = self
            .model
            .vertex_blocks
            .iter()
            .find(|earlier| earlier.is_output == is_output)
        {
            let failure = Failure::Redefinition {
                name: self.name(token),
                earlier: earlier.span,
            };
            return self.fail(token, failure);
        }
        let members = self.words_in(&block.members);
        self.model.change(Change::VertexBlock(VertexBlock {
            span: self.tree.span(token),
            is_output,
            members,
        }));
    }

    /// All of them, since a member that did not parse has no declarator.
    fn words_in(&self, members: &[DeclId]) -> Vec<Name> {
        let ranges = members.iter().map(|&member| self.tree[member].tokens);
        let tokens = ranges.flat_map(|range| range.first.0..=range.last.0);
        tokens.map(|token| self.name(TokenId(token))).collect()
    }
}
