//! The cells of one function, and what happens to them at its declarations, loops and exits.

use rustc_hash::{FxHashMap, FxHashSet};

use super::setness::{Region, Setness};
use super::{Assignment, Components, Gap, GapKind, Passed, Traffic, UnsetRead};
use crate::flow::cells::{Place, Root};
use crate::flow::paths::{self, Analysis, Junction, Paths};
use crate::flow::{Flow, Leaf, Traits};
use crate::sema::{
    Body, Definition, ExprId, ExprKind, Loop, Type, Variable, VariableId, VariableKind,
};
use crate::source::Span;
use crate::syntax::Tokens;
use crate::tables::modes::Modes;
use crate::tables::variables::Direction;
use crate::tables::words::Qualifiers;

pub(super) struct Walk<'f, 'a> {
    pub flow: &'f Flow<'a>,
    pub body: &'a Body,
    pub paths: Paths<'a, Setness, Region>,
    first_cells: FxHashMap<Root, usize>,
    pub cells: Vec<Cell>,
    /// Those that outlive the function come first.
    pub passed: Vec<Root>,
    result: Vec<Traffic>,
    pub reads: Vec<Read>,
    /// The first of the reads that the current statement has made.
    pub first_own_read: usize,
    /// The variable whose initializer is being walked.
    pub defining: Option<VariableId>,
    /// It counts conditions, declarations and writes, to tell their order.
    pub clock: u32,
    passes: Vec<Pass>,
    /// Whether every call of the function gets to the condition that was tested last.
    is_test_certain: bool,
    returns: bool,
    reaches_end: bool,
    /// It has met a statement that may write anything.
    pub is_blind: bool,
}

pub(super) struct Cell {
    pub traffic: Traffic,
    /// The caller gives it a value, so a read is the caller's business.
    pub is_given: bool,
    declared: u32,
    /// When it was last given a value that is not made of its own.
    pub refreshed: u32,
}

/// Of something that may lack a value.
pub(super) struct Read {
    pub cell: usize,
    pub root: Root,
    pub at: ExprId,
    pub lacking: Components,
    pub is_of_whole: bool,
    pub gap: Option<Gap>,
    pub in_callee: Option<Span>,
    pub region: Region,
    /// Every call of the function makes it.
    pub is_certain: bool,
    /// The function that it is passed to reads it only under a condition.
    pub is_doubtful: bool,
}

struct Pass {
    start: u32,
    region: Region,
    first_read: usize,
    /// Every call of the function gets to the loop.
    is_certain: bool,
}

pub(super) fn summarize<'a>(flow: &Flow<'a>, body: &'a Body) -> Option<Assignment> {
    let function = &flow.model[body.function?];
    let mut walk = Walk {
        flow,
        body,
        paths: Paths::new(body),
        first_cells: FxHashMap::default(),
        cells: Vec::new(),
        passed: Vec::new(),
        result: Vec::new(),
        reads: Vec::new(),
        first_own_read: 0,
        defining: None,
        clock: 0,
        passes: Vec::new(),
        is_test_certain: true,
        returns: false,
        reaches_end: false,
        is_blind: false,
    };
    if function.result.as_struct().is_some() {
        walk.result = flow
            .layouts
            .leaves(function.result)
            .map(|leaf| walk.no_traffic(leaf))
            .collect();
    }
    for &id in &function.parameters {
        let parameter = &flow.model[id];
        let is_given = !parameter.is_only_out();
        walk.add_passed(Root::Variable(id), parameter.ty, is_given);
    }
    if let Some(this) = flow.layouts.this(body) {
        walk.add_passed(Root::This, this.ty, true);
    }
    walk.add_outputs();
    paths::function(&mut walk);
    (!walk.paths.has_given_up() && !walk.is_blind).then(|| walk.finish())
}

impl<'a> Walk<'_, 'a> {
    fn no_traffic(&self, leaf: Leaf) -> Traffic {
        let all = Components::of(leaf, self.flow.model, self.flow.dialect);
        Traffic {
            leaf,
            all,
            always_written: all,
            ever_written: Components::default(),
            first_write: None,
            gap: None,
            read: Components::default(),
            first_read: None,
            is_surely_read: false,
        }
    }

    pub fn add_cells(&mut self, root: Root, ty: Type, is_given: bool) {
        self.clock += 1;
        self.first_cells.insert(root, self.cells.len());
        self.cells.reserve(self.flow.layouts.size(ty));
        for leaf in self.flow.layouts.leaves(ty) {
            let traffic = self.no_traffic(leaf);
            self.cells.push(Cell {
                traffic,
                is_given,
                declared: self.clock,
                refreshed: 0,
            });
            let cell = self.paths.state.add([Setness::default()]);
            self.paths.state.declare(cell, Setness::default());
        }
    }

    /// For a local that has had a value, and no cells, so far.
    pub fn add_set_cells(&mut self, root: Root, ty: Type) {
        self.first_cells.insert(root, self.cells.len());
        for leaf in self.flow.layouts.leaves(ty) {
            let traffic = self.no_traffic(leaf);
            self.paths.state.add([Setness::default().with(traffic.all)]);
            self.cells.push(Cell {
                traffic,
                is_given: false,
                declared: 0,
                refreshed: 0,
            });
        }
    }

    fn add_passed(&mut self, root: Root, ty: Type, is_given: bool) {
        if !self.first_cells.contains_key(&root) {
            self.passed.push(root);
            self.add_cells(root, ty, is_given);
        }
    }

    fn add_outputs(&mut self) {
        let Walk { flow, body, .. } = *self;
        if !flow.traits(body).contains(Traits::USES_OUTPUT) {
            return;
        }
        let mut used: Vec<VariableId> = body.variables().collect();
        let callees = body.calls.iter().filter_map(|call| flow.callee(call));
        for callee in callees.filter(|callee| flow.traits(callee).contains(Traits::USES_OUTPUT)) {
            used.extend(
                flow.assignment(callee)
                    .passed
                    .iter()
                    .filter_map(Passed::variable),
            );
        }
        for id in used {
            if self.is_sure_output(&flow.model[id]) {
                self.add_passed(Root::Variable(id), flow.model[id].ty, true);
            }
        }
    }

    /// With no stage stated, `varying` and some builtins may be inputs.
    fn is_sure_output(&self, variable: &Variable) -> bool {
        let may_be_input = variable.is(Qualifiers::VARYING)
            || variable.builtin.is_some_and(|(entry, _)| {
                entry
                    .rows()
                    .iter()
                    .any(|row| row.direction() == Some(Direction::In))
            });
        variable.mode == Modes::OUTPUT
            && variable.kind == VariableKind::Global
            && !variable.is(Qualifiers::IN)
            && (!may_be_input || self.flow.dialect.stated().stage.is_some())
    }

    /// `None` if the place is not followed.
    pub fn cells_of(&self, place: &Place) -> Option<std::ops::Range<usize>> {
        let first = self.first_cells.get(&place.root)?;
        Some(first + place.cells.start..first + place.cells.end)
    }

    /// Whether every call of the function gets here, if each loop runs.
    pub fn is_certain(&self) -> bool {
        let region = self.paths.control();
        region == Region::default()
            || self
                .passes
                .last()
                .is_some_and(|pass| pass.is_certain && pass.region == region)
    }

    fn type_of(&self, root: Root) -> Type {
        match root {
            Root::Variable(id) => self.flow.model[id].ty,
            Root::This => self
                .flow
                .layouts
                .this(self.body)
                .map_or(Type::Unknown, |this| this.ty),
        }
    }

    pub fn whole(&self, root: Root) -> Place {
        self.flow.layouts.whole(root, self.type_of(root))
    }

    fn passed_cells(&self) -> usize {
        let last = self
            .passed
            .last()
            .and_then(|&last| self.cells_of(&self.whole(last)));
        last.map_or(0, |cells| cells.end)
    }

    fn leave_with_result(&mut self, value: ExprId, at: Span) {
        let copied = self
            .copy_of(value)
            .filter(|values| values.len() == self.result.len());
        if copied.is_none() {
            self.evaluate(value);
        }
        let region = self.paths.control();
        let place = self
            .flow
            .layouts
            .place(self.body, value)
            .filter(|_| copied.is_some());
        for (cell, traffic) in place
            .and_then(|place| self.cells_of(&place))
            .unwrap_or_default()
            .zip(&mut self.result)
        {
            traffic.first_write = traffic.first_write.or(self.cells[cell].traffic.first_write);
        }
        for (position, traffic) in self.result.iter_mut().enumerate() {
            let setness = copied
                .as_ref()
                .map_or(Setness::SET, |values| values[position]);
            note_exit(traffic, setness, region, at);
        }
    }

    fn finish(mut self) -> Assignment {
        let mut unset_reads: Vec<UnsetRead> = Vec::new();
        let mut blamed: FxHashSet<VariableId> = FxHashSet::default();
        for read in &self.reads {
            let Cell {
                traffic,
                is_given,
                refreshed,
                ..
            } = &mut self.cells[read.cell];
            if *is_given {
                let is_certain = read.is_certain && !read.is_doubtful;
                // A flag may tell the first call, which writes it, from the later ones.
                if !is_certain && *refreshed > 0 {
                    continue;
                }
                traffic.read |= read.lacking;
                traffic.is_surely_read |= is_certain;
                traffic
                    .first_read
                    .get_or_insert(read.in_callee.unwrap_or(self.body.site(read.at).span()));
            } else if let Root::Variable(variable) = read.root
                && blamed.insert(variable)
            {
                unset_reads.push(UnsetRead {
                    variable,
                    at: read.at,
                    field: traffic.leaf.field.filter(|_| !read.is_of_whole),
                    components: (read.lacking != traffic.all).then_some(read.lacking),
                    gap: read.gap,
                    in_callee: read.in_callee,
                    is_doubtful: read.is_doubtful,
                });
            }
        }
        let summarize = |&root: &Root| {
            let cells = &self.cells[self.cells_of(&self.whole(root)).unwrap_or_default()];
            Passed {
                root,
                cells: cells.iter().map(|cell| cell.traffic).collect(),
            }
        };
        Assignment {
            unset_reads,
            reaches_end: self.reaches_end,
            passed: self.passed.iter().map(summarize).collect(),
            result: self.result,
            never_returns: !self.returns,
            is_known: true,
        }
    }
}

fn note_exit(traffic: &mut Traffic, setness: Setness, region: Region, at: Span) {
    traffic.always_written = traffic.always_written & setness.always;
    traffic.ever_written |= traffic.all & setness.ever;
    if setness.ever.is_empty() {
        traffic.gap.get_or_insert(Gap {
            at,
            kind: GapKind::Exit,
        });
    } else if setness.always.is_empty() && !traffic.leaf.is_in_array {
        traffic.gap = traffic.gap.or(setness.gap_in(region));
    }
}

impl<'a> Analysis<'a> for Walk<'_, 'a> {
    type Value = Setness;
    type Test = Region;

    const MOST_PASSES: usize = 1;

    fn paths(&mut self) -> &mut Paths<'a, Setness, Region> {
        &mut self.paths
    }

    fn evaluate(&mut self, expr: ExprId) {
        // An unknown word on its own is a macro.
        self.is_blind |=
            matches!(self.body[expr].kind, ExprKind::Hole(parts) if self.body[parts].is_empty());
        self.first_own_read = self.reads.len();
        self.expression(expr);
    }

    fn test(&mut self, expr: ExprId) -> Region {
        self.expression(expr);
        self.is_test_certain = self.is_certain();
        self.clock += 1;
        Region(self.clock)
    }

    fn define(
        &mut self,
        Definition {
            variable,
            initializer,
        }: Definition,
    ) {
        let declared = &self.flow.model[variable];
        let root = Root::Variable(variable);
        self.first_own_read = self.reads.len();
        let is_followed = declared.mode == Modes::LOCAL && !declared.is(Qualifiers::PER_SHADER);
        match initializer {
            None if is_followed && !declared.has_initializer => {
                self.add_cells(root, declared.ty, false)
            }
            None => {}
            Some(initializer) if is_followed && declared.ty.as_struct().is_some() => {
                self.add_cells(root, declared.ty, false);
                self.assign(&self.whole(root), initializer, declared.span);
            }
            // Most locals are such, and need no cell unless their initializer names them.
            Some(initializer) => {
                self.defining = is_followed.then_some(variable);
                self.expression(initializer);
                self.defining = None;
                self.write(&self.whole(root), declared.span);
            }
        }
    }

    fn join(&mut self, one: Setness, other: Setness, junction: Junction<Region>) -> Setness {
        one.join(
            other,
            Gap::of(junction, self.body.span(junction.at)),
            self.paths.control(),
        )
    }

    fn leave(&mut self, value: Option<ExprId>, at: Tokens) {
        self.returns = true;
        self.reaches_end |= self
            .body
            .root
            .is_some_and(|root| self.body[root].tokens.last == at.first);
        let at = self.body.span(at);
        if let Some(value) = value {
            self.leave_with_result(value, at);
        }
        let region = self.paths.control();
        for cell in 0..self.passed_cells() {
            note_exit(
                &mut self.cells[cell].traffic,
                self.paths.state[cell],
                region,
                at,
            );
        }
    }

    fn begin_pass(&mut self, parts: &Loop) {
        let has_tested = parts.condition.is_some() && !parts.tests_last;
        let is_certain = if has_tested {
            self.is_test_certain
        } else {
            self.is_certain()
        };
        self.clock += 1;
        self.passes.push(Pass {
            start: self.clock,
            region: self.paths.control(),
            first_read: self.reads.len(),
            is_certain,
        });
    }

    /// A read under a condition may be left to a later pass, and an earlier one may have made the write.
    fn end_pass(&mut self) {
        let Some(pass) = self.passes.pop() else {
            return;
        };
        let mut in_loop = self.reads.split_off(pass.first_read);
        in_loop.retain(|read| {
            let cell = &self.cells[read.cell];
            let is_carried = cell.declared < pass.start && cell.refreshed > pass.start;
            !is_carried || read.region == pass.region && read.gap.is_none()
        });
        self.reads.extend(in_loop);
        self.first_own_read = self.reads.len();
    }
}
