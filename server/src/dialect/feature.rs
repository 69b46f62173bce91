//! What one dialect allows and another does not.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    // Directives and literals
    /// `#version` and `#extension`.
    VersionDirective,
    /// What the GPU can do is told by a shader model.
    ShaderModels,
    /// `#define GL_X`.
    DefiningReservedMacros,
    /// A `#define` with another body than before.
    RedefiningMacros,
    /// `#endif FOG`. The text is ignored.
    TextAfterDirectives,
    /// `#if SCALE > 0.5`.
    FloatsInConditions,
    /// `__FILE__` is a string, not a number.
    FileMacroIsString,
    /// `1f`.
    FloatSuffixOnInteger,
    /// An integer literal that does not fit in its type.
    OversizedLiterals,
    /// `1.0f`.
    FloatSuffix,

    // Conversions
    /// An `int` becomes a `float` by itself.
    Promotion,
    /// An `int` becomes a `uint` by itself.
    SignedToUnsigned,
    /// Any scalar type becomes any other.
    Narrowing,
    /// A scalar spreads to a vector, and a vector is cut down to a smaller one.
    ImplicitReshaping,
    /// Arrays change their length or shape, and a struct becomes its base.
    AggregateConversion,
    /// Any struct or array becomes any other that is no larger.
    ConversionByLayout,
    /// `sampler`, `sampler2D` and their kin stand for one another.
    UntypedSamplers,
    /// `sampler2D<uint>`.
    TypedSamplers,
    /// One kind of sampler serves with and without comparison.
    SamplersForAnyUse,
    /// An `out` argument need only convert in one of the two directions.
    LooseOutArguments,
    /// An `out` vector may have another size than its parameter.
    ResizedOutArguments,
    /// A number serves as a condition, an index or a size, and a `bool` as a number.
    NumbersAsAnyScalar,

    // Operators
    /// `%`, `&`, `<<` and their kin.
    IntegerOperators,
    HalfArithmetic,
    ShortArithmetic,
    ByteArithmetic,
    /// Comparisons and `?:` work on each component, and `*` is never a matrix product.
    ComponentwiseOperators,
    /// `&&`, `||` and `?:` on vectors.
    VectorLogic,
    /// `^^`.
    LogicalXor,
    /// `=` and `==` on arrays.
    ArraysAsValues,
    /// `==` on structs and arrays.
    AggregateEquality,
    /// The result of `=`, `++` or `?:` can be assigned to.
    AssignableResults,
    /// `true ? 1 : x` is a constant.
    LazyConstantChoice,
    ChoiceOfAggregates,
    ChoiceOfOpaques,

    // Constructors and lists
    /// `T(x)` is a cast.
    FunctionalCasts,
    /// `vec3(1)`.
    SpreadingConstructors,
    /// `vec2(v3)` and `mat3(m4)`.
    ResizingConstructors,
    /// `mat3(m4)`.
    MatrixFromMatrix,
    /// A matrix among other arguments of a matrix constructor.
    MatrixAmongArguments,
    /// A struct or an array gives its components to a constructor.
    FlattenedArguments,
    StructConstructors,
    ArrayConstructors,
    /// `sampler2D(texture, sampler)`, and conversion between handles and numbers.
    HandleConstructors,
    InitializerLists,
    EmptyInitializers,
    /// The braces inside a list mean nothing: only its scalars are counted.
    FlatLists,
    /// A list in braces after `return` or `=`.
    ListsAsValues,

    // Members and elements
    /// Structs and resources have methods and operators.
    Methods,
    /// `a.length()`.
    LengthMethod,
    /// `a.Length`.
    LengthProperty,
    ScalarSwizzles,
    /// `m._m00`.
    MatrixSwizzles,
    /// A variable index into an array of resources that has no size.
    IndexingUnsizedResources,
    /// A variable index into an array of uniform or buffer blocks.
    IndexingBlocks,
    IndexingFragmentOutputs,
    /// A layout's value that is no plain number.
    ComputedLayouts,
    /// An index into a buffer reference, or an offset from one.
    ReferenceArithmetic,
    /// A variable index into an array of samplers.
    IndexingSamplers,
    /// The same, where only a driver would judge it.
    UncheckedSamplerIndices,
    VaryingOffsets,
    AtomicsOnLocals,
    /// A shadow lookup with 16-bit coordinates, which the tables lack.
    HalfShadowLookups,

    // Names
    /// A variable or a function may have the name of a struct.
    SharingStructNames,
    /// A variable does not hide a builtin function.
    SeparateFunctionNames,
    NameInOwnInitializer,
    LoopVariableOutlivesLoop,
    /// A loop's body may declare the loop's variable again.
    ShadowingLoopVariables,
    /// A function's outermost block may declare a parameter again.
    ShadowingParameters,
    /// Even qualifiers and reserved words.
    KeywordsAsNames,
    /// A keyword or a type's name is an ordinary name where the grammar does not expect it.
    ContextualKeywords,
    /// Names with the reserved prefix that no builtin has.
    ReservedPrefixInNames,
    /// A function may have the name of a builtin one.
    RedefiningBuiltins,
    FunctionsAsArguments,
    /// Overloads may differ in `out` alone, or in what we keep no trace of, such as `unorm`.
    FineOverloads,
    /// Of two overloads, each of which takes one argument exactly, the one that is closer overall wins.
    RankedOverloads,
    /// Of two overloads that spread a scalar to vectors of different sizes, one wins.
    RankedSpreading,

    // Declarations
    /// `: SV_Target`, `: register(t0)` and `: packoffset(c0)`.
    Semantics,
    /// `[unroll]`, in single brackets.
    BracketAttributes,

    /// `layout(...)`, and qualifiers that say where a global is stored.
    LayoutQualifiers,
    /// Any function may be an entry point, whose parameters are the stage's inputs and outputs.
    NamedEntryPoints,
    /// A `main` with parameters or a result.
    AnyMainSignature,
    /// `vector<T, N>`, `matrix<T, R, C>` and `string`.
    TypeKeywords,
    /// `vector<float, 8>`.
    LongVectors,
    Enums,
    Templates,
    ArraysOfArrays,
    /// `float a[0]`.
    EmptyArrays,
    /// An array without a size, which its uses or a second declaration give it.
    ImplicitlySizedArrays,
    /// `float[4] a`.
    BracketsBeforeNames,
    EmptyStructs,
    FieldInitializers,
    DefaultArguments,
    /// A definition gives a default that its prototype has given.
    RepeatedDefaults,
    /// `...` among the parameters.
    VariadicParameters,
    /// `public:`, and `const` after a method's parameters.
    CppMembers,
    /// A parameter without a default after one that has one.
    DefaultsInAnyOrder,
    /// `in` or `out` on a variable that is no parameter.
    DirectionsOnVariables,
    /// `in` and `out` globals for what the stage takes and hands on.
    StageVariables,
    /// A global that is both `in` and `out`.
    InOutGlobals,
    /// `groupshared`, or a semantic, on a local.
    GlobalQualifiersOnLocals,
    UninitializedConstants,
    /// A resource or a sampler that is no uniform or parameter.
    OpaqueVariables,
    /// A resource or a sampler in a block, or as an `out` parameter.
    OpaqueMembers,
    /// `RWTexture2D` without its element type.
    DefaultTexels,
    UniformInitializers,
    SharedInitializers,
    /// An initializer that is no constant expression, for a global that is `const` or a uniform.
    VaryingGlobalConstants,
    VaryingGlobalInitializers,
    VaryingLocalConstants,
    /// A shader gets its own copy of a uniform that it writes.
    WritingUniforms,
    /// A global resource can be set to another.
    AssigningResources,
    /// Every type has a precision without being told.
    DefaultPrecisions,
    /// A block may have an instance name, which its members then follow after a `.`.
    BlockInstances,
    UniformBlocks,
    SharedBlocks,
    InterfaceBlocks,
    /// An image that is read needs no format.
    FormatlessImages,
    UniformLocations,
    VaryingLocations,

    // Statements and linking
    StatementsBeforeFirstCase,
    JumpsPastInitializers,
    FloatCaseLabels,
    /// Some path of a function may end without a result.
    FallingOffTheEnd,
    /// Another object may supply the body of a function.
    SeparateCompilation,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FeatureSet(u128);

impl FeatureSet {
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn contains(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }

    pub fn insert(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u32;
    }
}
