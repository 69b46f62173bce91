//! Holds the analysis of random bodies against a run of all their paths.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::fixture::Fixture;
use crate::flow::Flow;

const NAMES: [&str; 3] = ["a", "b", "c"];

enum Statement {
    Write(usize),
    Read(usize),
    If(Vec<Statement>, Vec<Statement>),
    Loop(Vec<Statement>),
    Switch(Vec<Statement>, Vec<Statement>),
    Break,
    Return,
}

fn block(random: &mut Rng, depth: usize, may_break: bool) -> Vec<Statement> {
    let statement = |random: &mut Rng| match random.usize(..if depth == 0 { 7 } else { 11 }) {
        0..3 => Statement::Write(random.usize(..NAMES.len())),
        3..5 => Statement::Read(random.usize(..NAMES.len())),
        5 | 6 if may_break => Statement::Break,
        5 | 6 => Statement::If(vec![Statement::Return], Vec::new()),
        7 | 8 => Statement::If(
            block(random, depth - 1, may_break),
            block(random, depth - 1, may_break),
        ),
        9 => Statement::Loop(block(random, depth - 1, true)),
        _ => Statement::Switch(
            block(random, depth - 1, true),
            block(random, depth - 1, true),
        ),
    };
    (0..random.usize(..4)).map(|_| statement(random)).collect()
}

fn text(statements: &[Statement]) -> String {
    let write = |statement: &Statement| match statement {
        Statement::Write(variable) => format!("{} = 1; ", NAMES[*variable]),
        Statement::Read(variable) => format!("data[0] = {}; ", NAMES[*variable]),
        Statement::If(then, otherwise) => format!(
            "if (data[1]) {{ {}}} else {{ {}}} ",
            text(then),
            text(otherwise)
        ),
        Statement::Loop(body) => format!("while (data[1]) {{ {}}} ", text(body)),
        Statement::Switch(first, second) => format!(
            "switch (data[1]) {{ case 0:; {}case 1:; {}}} ",
            text(first),
            text(second)
        ),
        Statement::Break => "break; ".into(),
        Statement::Return => "return; ".into(),
    };
    statements.iter().map(write).collect()
}

/// For each path, which variables it has set.
type States = BTreeSet<[bool; 3]>;

#[derive(Default)]
struct Run {
    read_unset: BTreeSet<&'static str>,
    broken: States,
}

impl Run {
    fn block(&mut self, statements: &[Statement], states: States) -> States {
        statements.iter().fold(states, |states, statement| {
            self.statement(statement, states)
        })
    }

    fn statement(&mut self, statement: &Statement, mut states: States) -> States {
        match statement {
            &Statement::Write(variable) => states
                .iter()
                .map(|set| std::array::from_fn(|other| set[other] || other == variable))
                .collect(),
            &Statement::Read(variable) => {
                if states.iter().any(|set| !set[variable]) {
                    self.read_unset.insert(NAMES[variable]);
                }
                states
            }
            Statement::If(then, otherwise) => {
                &self.block(then, states.clone()) | &self.block(otherwise, states)
            }
            Statement::Loop(body) => self.until_break(|run| {
                let mut ends = States::new();
                for _ in 0..=NAMES.len() {
                    states = run.block(body, std::mem::take(&mut states));
                    ends.extend(&states);
                }
                ends
            }),
            Statement::Switch(first, second) => self.until_break(|run| {
                let at_second = &run.block(first, states.clone()) | &states;
                &run.block(second, at_second) | &states
            }),
            Statement::Break => {
                self.broken.extend(states);
                States::new()
            }
            Statement::Return => States::new(),
        }
    }

    fn until_break(&mut self, run: impl FnOnce(&mut Run) -> States) -> States {
        let outer = std::mem::take(&mut self.broken);
        let ends = run(self);
        &ends | &std::mem::replace(&mut self.broken, outer)
    }
}

#[test]
fn it_blames_only_what_a_path_reads_unset_and_all_that_no_path_writes() {
    let mut random = Rng::with_seed(17);
    let programs: Vec<Vec<Statement>> = (0..600).map(|_| block(&mut random, 3, false)).collect();
    let function = |(number, program): (usize, &Vec<Statement>)| {
        format!("void f{number}() {{ uint a, b, c; {}}}\n", text(program))
    };
    let functions: String = programs.iter().enumerate().map(function).collect();
    let analysis = Fixture::new(&format!("RWBuffer<uint> data;\n{functions}")).analyze();
    let unit = analysis.units().next().unwrap();
    let (model, mut blamed_any) = (unit.model(), 0);
    let flow = Flow::new(model, unit.dialect());
    for (id, program) in model.function_ids().zip(&programs) {
        let reads = flow.unset_reads(model[id].body.as_ref().unwrap());
        let blamed: BTreeSet<&str> = reads
            .iter()
            .map(|read| model[read.variable].name.as_str())
            .collect();
        let mut run = Run::default();
        run.block(program, States::from([[false; 3]]));
        let text = text(program);
        assert!(blamed.is_subset(&run.read_unset), "{blamed:?} in {text}");
        let mut never_written = run
            .read_unset
            .iter()
            .filter(|name| !text.contains(&format!(" {name} = 1")) && !text.starts_with(**name));
        assert!(
            never_written.all(|name| blamed.contains(name)),
            "{blamed:?} in {text}"
        );
        blamed_any += blamed.len();
    }
    assert!(blamed_any > 100);
}
