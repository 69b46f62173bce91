//! The wording for constructs that a language does not allow, each under the rule that it belongs to.

use super::{
    Diagnostic, constructor, control_flow, declaration, entry_point, no_overload, operands,
    redefinition, syntax,
};
use crate::sema::Construct;
use crate::source::Span;

pub(super) fn word(span: Span, construct: Construct) -> Diagnostic {
    let declaration = &declaration::RULE;
    let (rule, message, help) = match construct {
        Construct::AmbiguousCall => (
            &no_overload::RULE,
            "two overloads fit this call equally well",
            "convert the arguments to the types of the one that you mean",
        ),
        Construct::AtomicOnLocal => (
            &no_overload::RULE,
            "an atomic cannot work on a local variable",
            "pass a member of a buffer, or a `shared` variable",
        ),
        Construct::BracketsBeforeName => (
            declaration,
            "in HLSL an array's size comes after its name",
            "write it as in `float weights[4]`",
        ),
        Construct::BufferOutsideBlock => (
            declaration,
            "only a block can be a `buffer`",
            "write it as in `buffer Data { float values[]; };`",
        ),
        Construct::BuiltinRedefined => (
            &redefinition::RULE,
            "GLSL ES does not let a shader define a function with a builtin's name",
            "use the builtin, or choose another name",
        ),
        Construct::ChoiceOfAggregates => (
            &operands::RULE,
            "`?:` cannot choose between structs or arrays",
            "use `if` and `else`",
        ),
        Construct::ChoiceOfOpaques => (
            &operands::RULE,
            "`?:` cannot choose between samplers, textures or images",
            "read from both, and choose between the results",
        ),
        Construct::CombinedSampler => (
            &constructor::RULE,
            "a combined sampler is made from a texture of the same shape and a sampler",
            "write it as in `sampler2D(albedo, bilinear)`",
        ),
        Construct::DefaultArgument => (
            declaration,
            "GLSL has no default arguments",
            "add an overload without this parameter",
        ),
        Construct::DefaultNotLast => (
            declaration,
            "this parameter follows one with a default, and has none",
            "give it a default, or move it forward",
        ),
        Construct::DirectionOutsideParameter => (
            declaration,
            "only a parameter can have this direction",
            "remove the `in`, `out` or `inout`",
        ),
        Construct::EmptyStruct => (
            declaration,
            "a GLSL struct needs at least one member",
            "add a member",
        ),
        Construct::FieldInitializer => (
            declaration,
            "a member cannot have an initializer",
            "set it where the value is made",
        ),
        Construct::JumpPastInitializer => (
            &control_flow::RULE,
            "this label jumps past the initializer of a variable above",
            "put braces around the case that declares it",
        ),
        Construct::LayoutNeedsValue => (
            declaration,
            "this layout qualifier needs a value",
            "add one, as in `= 0`",
        ),
        Construct::LayoutTakesNoValue => (
            declaration,
            "this layout qualifier takes no value",
            "remove the value",
        ),
        Construct::ListOutsideDeclaration => (
            &syntax::RULE,
            "a list in braces can only initialize a declaration",
            "use a constructor, or declare a variable with the list",
        ),
        Construct::LocalGroupShared => (
            declaration,
            "a local variable cannot be `groupshared`",
            "declare it outside the function",
        ),
        Construct::LocalSemantic => (
            declaration,
            "a local variable cannot have a semantic",
            "remove the semantic",
        ),
        Construct::MainSignature => (
            &entry_point::RULE,
            "in GLSL `main` has no parameters and no result",
            "write `void main()`, with `in` and `out` variables above it",
        ),
        Construct::MatrixAmongArguments => (
            &constructor::RULE,
            "a matrix that is made from a matrix takes no other argument",
            "pass its columns one by one",
        ),
        Construct::Method => (
            declaration,
            "a GLSL struct cannot have functions",
            "move it out, and pass the struct to it",
        ),
        Construct::MethodWithoutObject => (
            &no_overload::RULE,
            "this method needs an object",
            "call it as `object.method(...)`, or declare it `static`",
        ),
        Construct::NegativeLayout => (
            declaration,
            "a layout value cannot be negative",
            "count from 0",
        ),
        Construct::OmittedFromBlock => (
            declaration,
            "the shader's own `gl_PerVertex` leaves this output out",
            "add it to that block",
        ),
        Construct::OpaqueInBlock => (
            declaration,
            "a block cannot hold a sampler, a texture or an image",
            "declare it as a uniform of its own",
        ),
        Construct::OpaqueOutput => (
            declaration,
            "a sampler, a texture or an image cannot be an `out` parameter",
            "return an index instead",
        ),
        Construct::SecondDefault => (
            &control_flow::RULE,
            "the switch already has a `default`",
            "remove one of them",
        ),
        Construct::SharedInitializer => (
            declaration,
            "a `shared` variable cannot have an initializer",
            "assign it in `main`, and then call `barrier()`",
        ),
        Construct::StatementBeforeCase => (
            &control_flow::RULE,
            "this comes before the first `case`, and would never run",
            "move it above the switch",
        ),
        Construct::StorageOnFunction => (
            declaration,
            "this qualifier belongs to a variable, and a function follows it",
            "finish the declaration, or remove the qualifier",
        ),
        Construct::StructConstructor => (
            &constructor::RULE,
            "HLSL structs have no constructors",
            "declare a variable with a list, as in `Light light = { color, power };`",
        ),
        Construct::UncalledMethod => (
            &no_overload::RULE,
            "this is a method, and it is not called",
            "add its arguments in brackets",
        ),
    };
    rule.at(span, message).help(help)
}
