//! Directives: definitions, conditionals, includes, pragmas, `#version` and `#extension`.

use std::path::Path;
use std::sync::Arc;

use super::token::{Flags, Kind, RawToken, Token};
use super::{
    Conditional, Failure, IncludeRequest, Included, LexedFile, Macro, Malformed, Run, condition,
};
use crate::dialect::{Api, Compiler, GlslVersion, Profile};
use crate::source::{FileId, Limit, Name, Span};
use crate::tables::extensions;

const MOST_PARAMETERS: usize = 1_024;
/// Each costs a search of every folder, and by then nothing after them is checked.
const MOST_MISSING_INCLUDES: usize = 100;
/// Every gate searches the enabled extensions.
const MOST_UNKNOWN_EXTENSIONS: usize = 256;

/// The path that an include directive spells out, whether it is angled, and its range with the quotes.
/// `line` starts at the word `include`.
pub fn included_path<'a>(
    file: &'a LexedFile,
    line: &[RawToken],
) -> Option<(&'a str, bool, std::ops::Range<u32>)> {
    let (first, _) = line
        .get(1..)
        .filter(|_| line[0].name.starts_with("include"))?
        .split_first()?;
    let rest = file.text[first.start as usize..].lines().next()?;
    let angled = rest.starts_with('<');
    // The text is read, not the tokens: a backslash or `//` in a path means nothing.
    let (path, _) = rest
        .strip_prefix(['"', '<'])?
        .split_once(if angled { '>' } else { '"' })?;
    Some((
        path,
        angled,
        first.start..first.start + path.len() as u32 + 2,
    ))
}

impl Run<'_> {
    fn expanded_path(&self, tokens: &[Token]) -> Option<(String, bool)> {
        match tokens {
            [path] if path.kind == Kind::String => {
                Some((self.text(path).trim_matches('"').into(), false))
            }
            [open, inside @ .., close]
                if open.kind == Kind::Less && close.kind == Kind::Greater =>
            {
                Some((self.spell(inside), true))
            }
            _ => None,
        }
    }

    /// Carries out the directive at the file's cursor.
    pub(super) fn directive(&mut self) {
        let Some(frame) = self.state.stack.last_mut() else {
            return;
        };
        let (file, id, start) = (frame.file.clone(), frame.id, frame.next);
        frame.next = file.line_end(start);
        let raw = &file.tokens[start + 1..frame.next];
        self.state.work += raw.len();
        let (Some(word), Some(last)) = (raw.first(), raw.last()) else {
            return;
        };
        let whole = file.tokens[start].span(id).join(last.span(id));
        let rest: Vec<Token> = raw[1..].iter().map(|token| token.in_file(id)).collect();
        match word.name.as_str() {
            "define" => self.define(rest, whole),
            "undef" => {
                if let Some(name) = self.macro_name(&rest, whole) {
                    self.is_defined(name);
                    self.state.macros.remove(&name.name);
                }
            }
            "if" | "ifdef" | "ifndef" => {
                let taken = self.test(word.name, &rest, whole);
                if let Some(frame) = self.state.stack.last_mut() {
                    frame.conditionals.push(Conditional {
                        opened: whole,
                        taken,
                        after_else: false,
                    });
                }
                if !taken {
                    self.skip_branch(&file, whole);
                }
            }
            "elif" | "else" => self.alternative(word.name, &rest, &file, whole),
            "endif" => {
                if self
                    .state
                    .stack
                    .last_mut()
                    .and_then(|frame| frame.conditionals.pop())
                    .is_none()
                {
                    self.fail(whole, Malformed::Unmatched(word.name));
                }
            }
            "include" | "include_with_pragmas" => self.include(&file, raw, &rest, whole),
            "pragma" => self.pragma(&rest, id, whole),
            "error" | "warning"
                if self.state.lacks_an_include()
                    || self
                        .state
                        .dialect
                        .target
                        .host
                        .doubts
                        .contains(crate::source::Doubts::UNSEEN_INCLUDER) => {}
            "error" => self.fail(whole, Failure::ErrorDirective(self.spell(&rest))),
            "warning" => self.fail(whole, Failure::WarningDirective(self.spell(&rest))),
            "version" if self.state.dialect.is_glsl() => self.version(&rest, whole, start == 0),
            "extension" if self.state.dialect.is_glsl() => self.extension(&rest, whole),
            "line" => self.line(&rest, &file, whole),
            // Unity's definition that its preprocessor passes to the material's variants.
            "define_for_platform_compiler" => {}
            _ if word.kind == Kind::Number => {}
            _ => self.fail(
                word.span(id),
                Malformed::UnknownDirective(Name::new(&self.text(&word.in_file(id)))),
            ),
        }
    }

    fn macro_name<'t>(&mut self, rest: &'t [Token], whole: Span) -> Option<&'t Token> {
        let name = rest.first().filter(|token| token.kind == Kind::Word);
        if name.is_none() {
            self.fail(whole, Malformed::Expected("a macro name"));
        }
        name
    }

    fn define(&mut self, mut rest: Vec<Token>, whole: Span) {
        let Some(&name) = self.macro_name(&rest, whole) else {
            return;
        };
        let (mut parameters, mut variadic, mut body_start) = (None, false, 1);
        if rest.get(1).is_some_and(|open| {
            open.kind == Kind::OpenParen && !open.flags.contains(Flags::SPACE_BEFORE)
        }) {
            let Some(close) = rest.iter().position(|token| token.kind == Kind::CloseParen) else {
                return self.fail(whole, Malformed::Expected("`)` after the parameters"));
            };
            let mut names = Vec::new();
            for parameter in rest[2..close]
                .split(|token| token.kind == Kind::Comma)
                .filter(|_| close > 2)
            {
                variadic = parameter
                    .last()
                    .is_some_and(|last| last.kind == Kind::Ellipsis);
                match &parameter[..parameter.len() - usize::from(variadic)] {
                    [] if variadic => names.push(Name::new("__VA_ARGS__")),
                    [word] if word.kind == Kind::Word => names.push(word.name),
                    _ => {
                        return self
                            .fail(whole, Malformed::Expected("one name for each parameter"));
                    }
                }
            }
            if names.len() > MOST_PARAMETERS {
                self.fail(name.span, Malformed::Expected("fewer parameters"));
                return self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
            }
            (parameters, body_start) = (Some(names), close + 1);
        }
        let dialect = &self.state.dialect;
        let reserves = dialect.is_glsl()
            && dialect.target.stated.compiler.is_some()
            && !dialect.enables("GL_EXT_spirv_intrinsics");
        if reserves && name.name.starts_with("GL_") && name.span.file != FileId::GENERATED {
            self.fail(name.span, Malformed::ReservedMacro(name.name));
        }
        rest.drain(..body_start);
        let definition = Arc::new(Macro {
            name: name.name,
            span: name.span,
            parameters,
            variadic,
            body: rest,
        });
        self.note_macro(&name, name.span.at_start(), &definition);
        let Some(earlier) = self.state.macros.insert(name.name, definition.clone()) else {
            return;
        };
        let texts = |definition: &Arc<Macro>| {
            definition
                .body
                .iter()
                .map(|token| self.text(token))
                .collect::<Vec<_>>()
        };
        let differs =
            earlier.parameters != definition.parameters || texts(&earlier) != texts(&definition);
        let assumed = earlier.span.file == FileId::GENERATED
            && self
                .state
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::HOST_MACROS);
        if differs
            && !assumed
            && name.span.file != FileId::GENERATED
            && !self.state.lacks_an_include()
        {
            self.fail(name.span, Failure::Redefined(earlier));
        }
    }

    fn test(&mut self, directive: Name, rest: &[Token], whole: Span) -> bool {
        if directive == "ifdef" || directive == "ifndef" {
            return self
                .macro_name(rest, whole)
                .is_some_and(|name| self.is_defined(name) == (directive == "ifdef"));
        }
        let expanded = self.expand_list(rest, true);
        condition::evaluate(&expanded, self).unwrap_or_else(|failure| {
            let target = &self.state.dialect.target;
            // A call of a function-like macro that we cannot see is no mistake.
            let may_be_unseen = self.state.lacks_an_include()
                || target
                    .host
                    .doubts
                    .contains(crate::source::Doubts::UNSEEN_INCLUDER)
                || target
                    .host
                    .doubts
                    .contains(crate::source::Doubts::HOST_MACROS);
            if !(may_be_unseen && expanded.iter().any(|token| token.kind == Kind::Word)) {
                self.fail(whole, failure);
            }
            false
        })
    }

    fn alternative(&mut self, directive: Name, rest: &[Token], file: &LexedFile, whole: Span) {
        let Some(mut open) = self
            .state
            .stack
            .last_mut()
            .and_then(|frame| frame.conditionals.pop())
        else {
            return self.fail(whole, Malformed::Unmatched(directive));
        };
        if open.after_else {
            self.fail(whole, Malformed::AfterElse(directive));
        }
        open.after_else = directive == "else";
        let active = !open.taken && (open.after_else || self.test(directive, rest, whole));
        open.taken |= active;
        if let Some(frame) = self.state.stack.last_mut() {
            frame.conditionals.push(open);
        }
        if !active {
            self.skip_branch(file, whole);
        }
    }

    /// Moves to the `#elif`, `#else` or `#endif` that ends this branch.
    fn skip_branch(&mut self, file: &LexedFile, after: Span) {
        let Some(frame) = self.state.stack.last_mut() else {
            return;
        };
        let mut depth = 0;
        let ends_branch = |(_, line): &(usize, &[RawToken])| {
            match line[0].name.as_str() {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "elif" | "else" | "endif" if depth == 0 => return true,
                "endif" => depth -= 1,
                _ => {}
            }
            false
        };
        let rest = &file.tokens[frame.next..];
        let end = file.directives_from(frame.next).find(ends_branch);
        let skipped = end.map_or(rest.len(), |(index, _)| index - frame.next);
        frame.next += skipped;
        // Skipping is cheap, but a header that includes itself twice must still reach the limit.
        self.state.work += skipped / 64;
        if skipped > 0 && Some(after.file) == self.state.focus {
            self.out.notes.inactive.push(
                rest[0]
                    .span(after.file)
                    .join(rest[skipped - 1].span(after.file)),
            );
        }
    }

    fn find_include(&self, path: &str, angled: bool) -> Included {
        let frames = self
            .state
            .stack
            .iter()
            .rev()
            .filter(|frame| frame.id != FileId::GENERATED);
        let includers: Vec<&Path> = frames.map(|frame| frame.file.path.as_path()).collect();
        self.includes.include(&IncludeRequest {
            path,
            angled,
            includers: &includers,
        })
    }

    pub(super) fn has_include(&self, operand: &[Token]) -> bool {
        self.expanded_path(operand).is_some_and(|(path, angled)| {
            matches!(self.find_include(&path, angled), Included::File { .. })
        })
    }

    fn computed_path(&mut self, rest: &[Token]) -> Option<(String, bool)> {
        let expanded = self.expand_list(rest, false);
        self.expanded_path(&expanded)
    }

    fn include(&mut self, file: &LexedFile, raw: &[RawToken], rest: &[Token], whole: Span) {
        let (path, angled, span) = match included_path(file, raw) {
            Some((path, angled, range)) => (
                path.to_owned(),
                angled,
                Span {
                    start: range.start,
                    end: range.end,
                    ..whole
                },
            ),
            None => match self.computed_path(rest) {
                Some((path, angled)) => (path, angled, rest[0].span.join(whole.at_end())),
                None => {
                    if !self
                        .state
                        .dialect
                        .target
                        .host
                        .doubts
                        .contains(crate::source::Doubts::UNSEEN_INCLUDER)
                        && !self.state.lacks_an_include()
                    {
                        self.fail(
                            whole,
                            Malformed::Expected("a path in quotes or angle brackets"),
                        );
                    }
                    return self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
                }
            },
        };
        let dialect = &self.state.dialect;
        let enabled = dialect.enables("GL_GOOGLE_include_directive")
            || dialect.enables("GL_ARB_shading_language_include");
        let is_users = whole.file != FileId::GENERATED && dialect.version().is_some();
        if dialect.target.stated.compiler == Some(Compiler::Glslang)
            && !enabled
            && is_users
            && self.state.includes == 0
        {
            self.fail(whole, Malformed::IncludeNeedsExtension);
        }
        self.state.includes += 1;
        let passed = [
            (self.state.stack.len(), Limit::IncludeDepth),
            (self.state.includes, Limit::Includes),
            (self.state.work, Limit::Tokens),
        ];
        if let Some(&(_, limit)) = passed.iter().find(|(count, limit)| *count > limit.most()) {
            return self.abort(span, limit);
        }
        if self.state.missing_includes >= MOST_MISSING_INCLUDES {
            return;
        }
        let failure = match self.find_include(&path, angled) {
            Included::File { file, wrong_case } => {
                return self.enter_include(file, wrong_case, span);
            }
            Included::Missing { nearest } => Failure::MissingInclude { path, nearest },
            Included::Unreadable(reason) => Failure::UnreadableInclude { path, reason },
            Included::Pending => return self.state.ambient |= Flags::AFTER_MISSING_INCLUDE,
            Included::Expected => Failure::AbsentEngineHeader(path),
        };
        self.state.missing_includes +=
            usize::from(matches!(failure, Failure::MissingInclude { .. }));
        // With one header missing, the macros that choose the next may be wrong.
        let in_doubt = self.state.lacks_an_include()
            && self
                .state
                .stack
                .last()
                .is_some_and(|frame| !frame.conditionals.is_empty());
        if !(in_doubt
            || self.state.lacks_an_include() && matches!(failure, Failure::AbsentEngineHeader(_)))
        {
            self.fail(span, failure);
        }
        self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
    }

    fn enter_include(&mut self, file: Arc<LexedFile>, wrong_case: bool, span: Span) {
        let id = self.state.register(file, Some(span));
        self.out.notes.includes.push((span, id));
        if wrong_case {
            self.fail(span, Failure::IncludeCase(id));
        }
        if !self.state.files[id.index()].once {
            self.state.enter(id);
        }
    }

    fn pragma(&mut self, rest: &[Token], file: FileId, whole: Span) {
        let words: Vec<Name> = rest
            .iter()
            .map(|token| token.name)
            .filter(|name| !name.is_empty())
            .collect();
        let operand = rest
            .iter()
            .skip(1)
            .find(|token| token.kind == Kind::String || token.kind == Kind::Word);
        let operand = operand.map_or(String::new(), |token| self.text(token).into_owned());
        let quoted = || Name::new(operand.trim_matches('"'));
        match words
            .iter()
            .map(|word| word.as_str())
            .collect::<Vec<&str>>()[..]
        {
            ["once"] => self.state.files[file.index()].once = true,
            ["pack_matrix", order] => self
                .state
                .ambient
                .set(Flags::ROW_MAJOR, order == "row_major"),
            ["push_macro", ..] => self
                .state
                .pushed_macros
                .push((quoted(), self.state.macros.get(&quoted()).cloned())),
            ["pop_macro", ..] => {
                let at = self
                    .state
                    .pushed_macros
                    .iter()
                    .rposition(|(name, _)| *name == quoted());
                match at.map(|at| self.state.pushed_macros.remove(at)) {
                    Some((name, Some(definition))) => {
                        drop(self.state.macros.insert(name, definition))
                    }
                    Some((name, None)) => drop(self.state.macros.remove(&name)),
                    None => {}
                }
            }
            _ => self.out.notes.pragmas.push((whole, words)),
        }
    }

    fn line(&mut self, rest: &[Token], file: &LexedFile, whole: Span) {
        let number = self
            .expand_list(rest, false)
            .first()
            .and_then(|token| self.text(token).parse::<i32>().ok());
        if let (Some(number), Some(frame)) = (number, self.state.stack.last_mut()) {
            frame.line_shift = i64::from(number) - i64::from(file.line_of(whole.end)) - 2;
        }
    }

    fn version(&mut self, rest: &[Token], whole: Span, starts_file: bool) {
        // Without flags, an engine may move the directive or split the file.
        let is_late = !starts_file
            && whole.file == FileId::ROOT
            && self.state.dialect.target.stated.compiler.is_some();
        if is_late {
            self.fail(whole, Malformed::LateVersion);
        }
        let number = rest
            .first()
            .and_then(|token| self.text(token).parse::<u16>().ok())
            .unwrap_or(0);
        let profile = match rest.get(1).map(|token| token.name.as_str()) {
            Some("es") if number != 100 => Some(Profile::Es),
            None if number == 100 => Some(Profile::Es),
            None | Some("core") => Some(Profile::Core),
            Some("compatibility") => Some(Profile::Compatibility),
            Some(_) => None,
        };
        let exists = |profile: &Profile| {
            if *profile == Profile::Es {
                GlslVersion::ES
            } else {
                GlslVersion::DESKTOP
            }
            .contains(&number)
        };
        match profile.filter(exists) {
            Some(profile) if self.state.dialect.version().is_none() => {
                self.state
                    .dialect
                    .set_version(GlslVersion { number, profile });
                self.out.notes.version = Some(whole);
                let oldest = if profile == Profile::Es { 310 } else { 140 };
                if number < oldest && self.state.dialect.target.stated.api == Some(Api::Vulkan) {
                    self.fail(whole, Malformed::VersionBeforeVulkan);
                }
            }
            Some(_) => {}
            // Engines fill in a placeholder before they compile.
            None if rest.first().is_some_and(|token| token.kind != Kind::Number)
                && self.state.dialect.target.stated.compiler.is_none() => {}
            None => self.fail(whole, Malformed::BadVersion),
        }
    }

    fn extension(&mut self, rest: &[Token], whole: Span) {
        let behaviours = ["require", "enable", "warn", "disable"];
        let (name, behaviour) = match rest {
            [name, colon, behaviour, ..]
                if colon.kind == Kind::Colon && behaviours.contains(&behaviour.name.as_str()) =>
            {
                (name, behaviour.name)
            }
            _ => {
                return self.fail(
                    whole,
                    Malformed::Expected(
                        "a name, `:`, and `require`, `enable`, `warn` or `disable`",
                    ),
                );
            }
        };
        self.out.notes.extensions.push((name.span, name.name));
        let row = extensions::row(name.name);
        if row.is_none() && name.name != "all" {
            self.fail(
                name.span,
                Failure::UnknownExtension {
                    name: name.name,
                    required: behaviour == "require",
                },
            );
        }
        // Disabling is not followed: at worst that misses an error.
        if behaviour == "disable" {
            return;
        }
        let dialect = &mut self.state.dialect;
        if row.is_none_or(|row| row.unmodelled) {
            dialect.note_unmodelled_extension();
        }
        if row.is_none() && dialect.extensions().len() > MOST_UNKNOWN_EXTENSIONS {
            return;
        }
        let implied = row.map_or(&[][..], |row| &row.implied);
        let all = extensions::table()
            .iter()
            .map(|entry| entry.name)
            .filter(|_| name.name == "all");
        dialect.enable(
            std::iter::once(name.name)
                .chain(implied.iter().copied())
                .chain(all),
        );
    }
}
