//! Rewrites a call of the other language's function by the rows of `rewrites.txt`.

use super::call::{Operand, WrittenCall};
use super::code::binding_of;
use super::statement::Enclosing;
use super::{Binding, Code, Fix};
use crate::dialect::Dialect;
use crate::preprocess::{Kind, RawToken, lex};
use crate::rules::Shader;
use crate::sema::{Bindings, Conversions, Fit, ScopeId, Site, Type, Undeclared};
use crate::source::{Name, Span};
use crate::tables::builtins::{self, Builtin};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::rewrites::{self, COUNTERPART, RESULT, Tags};
use crate::tables::signature::Signature;
use crate::tables::variables;

/// `None` where there is no exact rewrite, or where the arguments' types would decide it and are unknown.
pub(in crate::rules) fn rewritten_call(
    shader: &Shader<'_>,
    site: Site<'_>,
    missing: &Undeclared,
    foreign: &'static Builtin,
) -> Option<Fix> {
    let call = WrittenCall::at(shader, site)?;
    let dialect = Dialect::unstated(foreign.language);
    let rewriter = Rewriter {
        call: &call,
        foreign,
        locals: &missing.locals,
        rules: Conversions {
            model: shader.model,
            dialect: &dialect,
        },
    };
    let meant = rewriter.meant()?;
    let choice = rewriter.choose(&meant)?;
    rewriter.fix(&choice, meant.result)
}

struct Rewriter<'a> {
    call: &'a WrittenCall<'a>,
    foreign: &'static Builtin,
    locals: &'a [Name],
    /// Those of the language that the call comes from.
    rules: Conversions<'a>,
}

/// The overload that the call would have in its own language.
struct Meant {
    /// `Unknown` for an argument that is.
    parameters: Vec<Type>,
    result: Type,
}

struct Choice {
    signature: &'static Signature,
    /// `None` for an overload of the counterpart, which needs only its name.
    text: Option<String>,
    /// What each argument must be.
    types: Vec<Type>,
}

impl Rewriter<'_> {
    fn has_unknown(&self) -> bool {
        self.call
            .arguments
            .iter()
            .any(|argument| argument.ty == Type::Unknown)
    }

    fn fit(&self, signature: &Signature, types: &[Type]) -> (Fit, Bindings) {
        let mut bindings = Bindings::default();
        (self.rules.fit(signature, types, &mut bindings), bindings)
    }

    fn meant(&self) -> Option<Meant> {
        let given: Vec<Type> = self
            .call
            .arguments
            .iter()
            .map(|argument| argument.ty)
            .collect();
        let mut parameters: Vec<Type> = given.iter().map(|ty| ty.concrete()).collect();
        let fits = self
            .foreign
            .rows()
            .iter()
            .map(|row| (row, self.fit(row, &given)));
        let (row, (fit, bindings)) = fits.min_by_key(|(_, (fit, _))| *fit)?;
        for (ty, parameter) in parameters.iter_mut().zip(&row.parameters) {
            let (Some(have), Some(wanted)) = (ty.shape(), bindings.resolve(parameter.ty).numeric())
            else {
                continue;
            };
            let is_cut = have != wanted.shape && have != Shape::Scalar;
            let is_copied_back = parameter.passing.writes() && *ty != wanted.into();
            if is_cut || is_copied_back {
                return None;
            }
            *ty = Type::from(wanted).concrete();
        }
        let result = bindings.resolve(row.result).concrete();
        fit.fits().then_some(Meant { parameters, result })
    }

    /// A scalar is spread to a vector only if no row takes it as it is.
    fn choose(&self, meant: &Meant) -> Option<Choice> {
        let unspread =
            |(wanted, argument): (&Type, &Operand)| match (wanted.scalar(), argument.ty.shape()) {
                (Some(scalar), Some(shape)) => scalar.with(shape).into(),
                _ => *wanted,
            };
        let as_shaped: Vec<Type> = meant
            .parameters
            .iter()
            .zip(&self.call.arguments)
            .map(unspread)
            .collect();
        let mut choices = self.choices_for(&as_shaped, meant.result);
        if choices.is_empty() {
            choices = self.choices_for(&meant.parameters, meant.result);
        }
        let all_agree = choices.iter().all(|choice| choice.text == choices[0].text);
        if self.has_unknown() && !all_agree {
            return None;
        }
        choices.into_iter().next()
    }

    fn choices_for(&self, types: &[Type], result: Type) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for (signature, text) in self.ways() {
            let (fit, bindings) = self.fit(signature, types);
            let gives_result = self.has_unknown() || bindings.resolve(signature.result) == result;
            if fit.is_exact() && gives_result {
                choices.push(Choice {
                    signature,
                    text,
                    types: types.to_vec(),
                });
            }
        }
        choices
    }

    fn ways(&self) -> Vec<(&'static Signature, Option<String>)> {
        let mut ways = Vec::new();
        let Some(entry) = rewrites::of(self.foreign) else {
            return ways;
        };
        let counterpart = self.foreign.counterpart;
        if entry.has(Tags::Same)
            && let Some(own) =
                builtins::functions(self.call.context.language()).get(Name::new(counterpart))
        {
            ways.extend(
                own.rows()
                    .iter()
                    .filter(|row| !row.is_untyped())
                    .map(|row| (row, None)),
            );
        }
        for row in entry.rows() {
            ways.push((
                &row.0,
                Some(row.0.lowering.replace(COUNTERPART, counterpart)),
            ));
        }
        ways
    }

    fn fix(&self, choice: &Choice, result: Type) -> Option<Fix> {
        let counterpart = self.foreign.counterpart;
        let shown = choice.text.as_deref().unwrap_or(counterpart);
        let title = shown.replace(RESULT, &self.call.context.spell(result));
        let mut fix = Fix::new(format!("Change to `{title}`"), self.call.name, counterpart);
        match &choice.text {
            Some(text) => fix.edits = vec![self.filled_in(text, choice, result)?],
            None => fix.edits.extend(self.conversions(choice)),
        }
        self.call
            .open([&choice.signature.gate].into_iter(), &mut fix)?;
        for word in lex(shown) {
            if position_of(&word, choice).is_none() {
                self.make_available(word.name, &mut fix)?;
            }
        }
        Some(fix)
    }

    /// `None` if the word is a builtin that this shader lacks or hides.
    fn make_available(&self, word: Name, fix: &mut Fix) -> Option<()> {
        let context = self.call.context;
        if let Some(function) = builtins::functions(context.language()).get(word) {
            self.call
                .open(function.rows().iter().map(|row| &row.gate), fix)?;
            let is_hidden = self.locals.contains(&word)
                || context.model.member(ScopeId::GLOBAL, word).is_some()
                || self.call.unit.preprocessor().macros.get(&word).is_some();
            return (!is_hidden).then_some(());
        }
        match variables::table(context.language()).get(word) {
            Some(variable) => self
                .call
                .open(variable.rows().iter().map(|row| &row.gate), fix),
            None => Some(()),
        }
    }

    fn conversions(&self, choice: &Choice) -> Vec<(Span, String)> {
        let mut edits = Vec::new();
        for (argument, &wanted) in self.call.arguments.iter().zip(&choice.types) {
            let text = self.passed(argument, wanted).text;
            if text != argument.code.text {
                edits.push((argument.span, text));
            }
        }
        edits
    }

    /// As a whole argument, which this language may convert by itself.
    fn passed(&self, argument: &Operand, wanted: Type) -> Code {
        let context = self.call.context;
        let own_rules = Conversions {
            model: context.model,
            dialect: context.dialect,
        };
        let is_same_shape = argument.ty.shape() == wanted.shape();
        let is_number = argument.ty.scalar() != Some(Scalar::Bool);
        if is_same_shape && is_number && own_rules.implicit(argument.ty, wanted).is_some() {
            return argument.code.clone();
        }
        self.converted(argument, wanted)
    }

    fn converted(&self, argument: &Operand, wanted: Type) -> Code {
        let text = &argument.code.text;
        if argument.ty.concrete() == wanted {
            return argument.code.clone();
        }
        let is_decimal =
            text == "0" || !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_decimal && wanted == Scalar::F32.into() {
            return Code {
                text: format!("{text}.0"),
                binding: Binding::Primary,
            };
        }
        Code::call(&self.call.context.spell(wanted), &[text])
    }

    /// The edit that writes a row's text with the arguments in it.
    fn filled_in(&self, text: &str, choice: &Choice, result: Type) -> Option<(Span, String)> {
        let tokens = lex(text);
        if !self.keeps_effects(&tokens, choice) {
            return None;
        }
        let mut filled = String::new();
        let mut copied = 0;
        for (index, token) in tokens.iter().enumerate() {
            let word = match position_of(token, choice) {
                Some(position) => self.argument_at(needed_at(&tokens, index), position, choice)?,
                None if token.name == RESULT && result == Type::Unknown => return None,
                None if token.name == RESULT => self.call.context.spell(result),
                None => continue,
            };
            filled += &text[copied..token.start as usize];
            filled += &word;
            copied = token.end as usize;
        }
        filled += &text[copied..];
        if filled.ends_with(';') {
            return Enclosing::of(self.call)?.replaced_by(&filled);
        }
        let binding = binding_of(tokens.iter().map(|token| token.kind));
        self.call.replaced_by(&Code {
            text: filled,
            binding,
        })
    }

    /// An operator works in its operands' types, so those must be known and exact.
    fn argument_at(&self, needed: Binding, position: usize, choice: &Choice) -> Option<String> {
        let argument = &self.call.arguments[position];
        let wanted = choice.types[position];
        if needed == Binding::Whole {
            return Some(self.passed(argument, wanted).text);
        }
        (wanted != Type::Unknown).then(|| self.converted(argument, wanted).at(needed))
    }

    /// Whether it makes no difference how often, and in which order, the text evaluates the arguments.
    fn keeps_effects(&self, tokens: &[RawToken], choice: &Choice) -> bool {
        let arguments = &self.call.arguments;
        let order: Vec<usize> = tokens
            .iter()
            .filter_map(|token| position_of(token, choice))
            .collect();
        let may_skip = tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Question | Kind::Or));
        if order.iter().copied().eq(0..arguments.len()) && !may_skip {
            return true;
        }
        let mut written = Vec::new();
        for (argument, parameter) in arguments.iter().zip(&choice.signature.parameters) {
            if parameter.passing.writes() {
                written.extend(self.call.body.root_variable(argument.expr));
            }
        }
        let is_repeated =
            |position: usize| order.iter().filter(|&&other| other == position).count() > 1;
        arguments.iter().enumerate().all(|(position, argument)| {
            let may_change = self
                .call
                .variables_of(argument)
                .iter()
                .any(|read| written.contains(read));
            self.call.is_pure(argument) && !(may_change && is_repeated(position))
        })
    }
}

/// Which parameter a word of a row's text names. The `x` of `v.x` names none.
fn position_of(word: &RawToken, choice: &Choice) -> Option<usize> {
    let text = choice.text.as_deref()?;
    if text[..word.start as usize].ends_with('.') {
        return None;
    }
    let mut parameters = choice.signature.parameters.iter();
    parameters.position(|parameter| word.name == parameter.name)
}

fn needed_at(tokens: &[RawToken], index: usize) -> Binding {
    let before = index.checked_sub(1).map(|before| tokens[before].kind);
    let after = tokens.get(index + 1).map(|after| after.kind);
    match (before, after) {
        (_, Some(Kind::Dot)) => Binding::Primary,
        (Some(Kind::OpenParen | Kind::Comma), Some(Kind::CloseParen | Kind::Comma)) => {
            Binding::Whole
        }
        _ => Binding::Operand,
    }
}
