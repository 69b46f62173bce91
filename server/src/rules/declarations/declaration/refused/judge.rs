//! Whether a declaration meets a condition of the table. `None` is "we cannot tell", which refuses nothing.

use super::declared::{Declared, Mention, stage_of_profile};
use crate::dialect::{Api, Feature};
use crate::rules::Context;
use crate::sema::{Argument, Attribute, Length, StructKind, Type};
use crate::syntax::is_operator_name;
use crate::tables::modes::Modes;
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::refusals::{
    Condition, Fact, Measure, Places, TypeClass, TypeTest, Values, WordPattern,
};
use crate::tables::semantics;

/// How many earlier parameters, members or statements one is compared with.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub context: &'a Context<'a>,
    pub declared: &'a Declared<'a>,
    /// The words of the refusal, and the one of them that is judged.
    pub words: &'a [WordPattern],
    pub word: Option<Mention<'a>>,
    /// Only the words before this offset count.
    pub before: u32,
}

fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut found = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            Some(false) => {}
            None => found = None,
        }
    }
    found
}

impl<'a> Judge<'a> {
    pub fn holds(&self, condition: &Condition) -> Option<bool> {
        let declared = self.declared;
        let of = |other: &Declared<'_>, inner: &Condition| {
            Judge {
                declared: other,
                ..*self
            }
            .holds(inner)
        };
        match condition {
            Condition::Any(alternatives) => any(alternatives.iter().map(|inner| self.holds(inner))),
            Condition::Not(inner) => self.holds(inner).map(|holds| !holds),
            Condition::Owner(inner) => of(declared.owner?, inner),
            Condition::Part(inner) => any((0..declared.parts.len())
                .map(|position| of(&declared.part(self.context, position), inner))),
            Condition::Sibling(inner) => any(self.earlier().map(|sibling| of(&sibling, inner))),
            Condition::Element(inner) => match declared.element(self.context.model) {
                Some(element) => of(&element, inner),
                None => self.ty().map(|_| false),
            },
            Condition::Holds(inner) => {
                let parts = self.context.model.stored_parts(declared.ty).into_iter();
                any(parts.map(|ty| of(&Declared { ty, ..*declared }, inner)))
            }
            Condition::Before(inner) => Judge {
                before: self.word?.span.start,
                ..*self
            }
            .holds(inner),
            Condition::Has(pattern, values) => self.has(*pattern, values.as_ref()),
            Condition::Type(test) => Some(self.is_of_type(self.ty()?.innermost(), test)),
            Condition::Stage(stage) => Some(declared.stage? == *stage),
            Condition::Semantic(name) => self.has_semantic(name),
            Condition::Measure(measure, values) => self.measures(*measure, values),
            Condition::Fact(fact) => self.fact(*fact),
        }
    }

    fn ty(&self) -> Option<Type> {
        Some(self.declared.ty).filter(|ty| !ty.innermost().is_opaque_to_us())
    }

    fn mentions(
        &self,
        declared: &Declared<'a>,
        pattern: WordPattern,
    ) -> impl Iterator<Item = Mention<'a>> + use<'a> {
        declared.mentions(pattern, self.context.language())
    }

    /// Those of the refusal's words that the declaration has.
    fn own_words(&self, declared: Declared<'a>) -> impl Iterator<Item = Mention<'a>> + use<'a> {
        let judge = *self;
        self.words
            .iter()
            .flat_map(move |&pattern| judge.mentions(&declared, pattern))
    }

    fn has(&self, pattern: WordPattern, values: Option<&Values>) -> Option<bool> {
        let mentions = self.mentions(self.declared, pattern);
        let Some(last) = mentions
            .filter(|mention| mention.span.start < self.before)
            .last()
        else {
            return Some(false);
        };
        values.map_or(Some(true), |values| has_only(last, values))
    }

    /// The parameters or members before it, or the statements of its direction that stand alone above it.
    fn earlier(&self) -> impl Iterator<Item = Declared<'a>> + use<'a> {
        let Judge {
            context, declared, ..
        } = *self;
        let positions = (0..declared.position).rev().take(MOST_COMPARED);
        positions.filter_map(move |position| match declared.owner {
            Some(owner) => Some(owner.part(context, position)),
            None => {
                Some(Declared::alone(context, position)).filter(|other| other.mode == declared.mode)
            }
        })
    }

    /// Another of the refusal's words that the judged one conflicts with.
    pub fn rival(&self) -> Option<Mention<'a>> {
        let word = self.word?;
        if self.declared.place == Places::Alone && word.attribute.is_some() {
            // Within one statement the last word counts.
            let last_of = |declared: Declared<'a>| {
                self.own_words(declared)
                    .max_by_key(|other| other.span.start)
            };
            let is_last = last_of(*self.declared)?.span == word.span;
            return self
                .earlier()
                .filter_map(last_of)
                .find(|other| is_last && other.name != word.name);
        }
        let mut own = self.own_words(*self.declared);
        own.find(|other| other.name != word.name && other.span.start <= word.span.start)
    }

    fn same_words(&self, declared: Declared<'a>) -> impl Iterator<Item = Mention<'a>> + use<'a> {
        let name = self.word.map(|word| word.name);
        self.own_words(declared)
            .filter(move |other| Some(other.name) == name)
    }

    /// The same word stands before it, with other arguments.
    fn contradicts_earlier_word(&self) -> Option<bool> {
        let arguments = |word: Mention<'_>| -> Option<Vec<Argument>> {
            let known =
                |&(_, argument): &(_, Argument)| (argument != Argument::Other).then_some(argument);
            word.attribute?.arguments.iter().map(known).collect()
        };
        let word = self.word?;
        let first = self.same_words(*self.declared).next()?;
        Some(arguments(first)? != arguments(word)?)
    }

    fn is_of_type(&self, ty: Type, test: &TypeTest) -> bool {
        let model = self.context.model;
        let class = match *test {
            TypeTest::Traits(traits) => return ty.is_object(traits),
            TypeTest::Scalar(scalar) => return ty.scalar() == Some(scalar),
            TypeTest::Object(name) => {
                return ty
                    .as_object()
                    .is_some_and(|object| object.kind.name == name);
            }
            TypeTest::Class(class) => class,
        };
        match class {
            TypeClass::Void => ty == Type::Void,
            TypeClass::String => ty == Type::String,
            TypeClass::Numeric => ty.numeric().is_some(),
            TypeClass::Scalar => ty.shape() == Some(Shape::Scalar),
            TypeClass::Matrix => ty.shape().is_some_and(Shape::is_matrix),
            TypeClass::Float => ty.scalar().is_some_and(Scalar::is_float),
            TypeClass::Integer => ty.scalar().is_some_and(Scalar::is_integer),
            TypeClass::Struct => model.struct_of_kind(ty, StructKind::Plain).is_some(),
            TypeClass::Block => model.block_of(ty).is_some(),
            TypeClass::Reference => model.is_reference(ty),
            TypeClass::Empty => ty
                .as_struct()
                .is_some_and(|id| model[id].components == Some(0)),
            TypeClass::Object => ty.as_object().is_some(),
        }
    }

    /// A struct has those of its members too.
    fn has_semantic(&self, wanted: &str) -> Option<bool> {
        let model = self.context.model;
        let records = model
            .stored_parts(self.ty()?)
            .into_iter()
            .filter_map(Type::as_struct);
        if records
            .clone()
            .any(|id| model[model[id].scope].may_hold_more())
        {
            return None;
        }
        let fields = records.flat_map(|id| model.all_fields(id));
        let mut all = fields
            .map(|field| model[field].details())
            .chain([self.declared.details]);
        Some(all.any(|details| {
            details
                .semantic
                .is_some_and(|(_, name)| semantics::are_same(&name, wanted))
        }))
    }

    fn value(&self) -> Option<i64> {
        self.word?.attribute?.int(0)
    }

    fn measures(&self, measure: Measure, values: &Values) -> Option<bool> {
        let declared = self.declared;
        let number =
            match measure {
                Measure::Value => return has_only(self.word?, values),
                Measure::MultipleOf => return Some(self.value()? % values.ranges[0].start() == 0),
                Measure::Register => {
                    let mut letters = declared
                        .details
                        .registers
                        .iter()
                        .filter_map(|register| register.slot);
                    return Some(letters.any(|(letter, _)| {
                        values.texts.iter().any(|text| text.starts_with(letter))
                    }));
                }
                Measure::Arguments => self.word?.attribute?.arguments.len() as i64,
                Measure::BitWidth => declared.details.bit_width?.into(),
                Measure::Dimensions => self.ty()?.dimensions() as i64,
                Measure::Length => self.ty()?.element_count().known()?.into(),
                Measure::Width => self.ty()?.innermost().width()?.into(),
                Measure::Parameters => declared.parts.len() as i64,
                Measure::Position => declared.position as i64,
                Measure::Version => self.context.dialect.version()?.number.into(),
                Measure::Product => {
                    let attribute = self.word?.attribute?;
                    let mut product: i64 = 1;
                    for position in 0..attribute.arguments.len() {
                        product = product.saturating_mul(attribute.int(position)?);
                    }
                    product
                }
            };
        Some(values.has(number))
    }

    fn fact(&self, fact: Fact) -> Option<bool> {
        let Judge {
            context, declared, ..
        } = *self;
        let stated = context.stated();
        let is_unsized =
            |ty: Type| matches!(ty, Type::Array(array) if array.length == Length::Unsized);
        Some(match fact {
            Fact::Es => context.dialect.is_es(),
            Fact::Checked => context.dialect.is_strict(),
            Fact::Dxc => context.dialect.target.is_shader_model_6(),
            Fact::Direct3D => stated.api == Some(Api::Direct3D) && !stated.skip_validation,
            Fact::Vulkan => {
                stated.api == Some(Api::Vulkan) && context.dialect.target.is_shader_model_6()
            }
            Fact::OpenGl => matches!(stated.api, Some(Api::OpenGl | Api::OpenGlSpirv)),
            Fact::Relaxed => stated.relaxed_vulkan || stated.maps_bindings,
            Fact::Bindless => context.allows(Feature::OpaqueMembers),
            Fact::Input => declared.mode == Modes::INPUT,
            Fact::Output => declared.mode == Modes::OUTPUT,
            Fact::InBuffer => declared.is_in_buffer,
            Fact::Initialized => declared.has_initializer,
            Fact::Unsized => is_unsized(declared.ty),
            Fact::InnerUnsized => std::iter::successors(Some(declared.ty), |ty| ty.array_element())
                .skip(1)
                .any(is_unsized),
            Fact::Last => declared.position + 1 == declared.owner?.parts.len(),
            Fact::Nested => declared.is_nested,
            Fact::Operator => is_operator_name(&declared.name),
            Fact::BuiltInOnly => cannot_be_overloaded(&declared.name),
            Fact::Unnamed => declared.name.is_empty(),
            Fact::PackOffset => declared.details.pack_offset.is_some(),
            Fact::Space => declared
                .details
                .registers
                .iter()
                .any(|register| register.space.is_some()),
            Fact::RegistersClash => declared
                .details
                .registers
                .windows(2)
                .any(|pair| pair[0].clashes_with(&pair[1])),
            Fact::Text => match self.word?.attribute?.arguments.first()?.1 {
                Argument::Text(_) => true,
                Argument::Int(_) => false,
                Argument::Other => return None,
            },
            Fact::BitField => declared.details.bit_width.is_some(),
            Fact::Semantic => declared.details.semantic.is_some(),
            Fact::OtherProfile => stage_of_profile(context, declared.name)? != declared.stage?,
            Fact::Repeated => {
                let start = self.word?.span.start;
                self.same_words(*declared)
                    .any(|other| other.span.start < start)
            }
            Fact::Contradicts => self.contradicts_earlier_word()?,
            Fact::Disordered => is_disordered(self.word?.attribute?)?,
            Fact::Rival => self.rival().is_some(),
            Fact::Changed => {
                let value = self.value()?;
                let above = self
                    .earlier()
                    .filter(|_| declared.owner.is_none())
                    .chain(declared.owner.copied());
                let mut earlier = above.filter_map(|other| self.same_words(other).last());
                earlier.any(|other| {
                    other
                        .attribute
                        .and_then(|other| other.int(0))
                        .is_some_and(|other| other != value)
                })
            }
            Fact::OwnersToo => self.same_words(*declared.owner?).next().is_some(),
            Fact::SiblingsToo => self
                .earlier()
                .any(|other| self.same_words(other).next().is_some()),
            Fact::PowerOfTwo => self.value()?.count_ones() == 1,
        })
    }
}

/// Whether each of the attribute's arguments is one of the values.
fn has_only(mention: Mention<'_>, values: &Values) -> Option<bool> {
    let is_outside = |&(_, argument): &(_, Argument)| match argument {
        Argument::Int(number) => Some(!values.has(number)),
        Argument::Text(text) => Some(!values.texts.contains(&text.as_str())),
        Argument::Other => None,
    };
    let arguments = &mention.attribute?.arguments;
    if arguments.is_empty() {
        return None;
    }
    any(arguments.iter().map(is_outside)).map(|found| !found)
}

/// For a range: its least, its greatest, and perhaps a value in it.
fn is_disordered(range: &Attribute) -> Option<bool> {
    let (least, greatest) = (range.int(0)?, range.int(1)?);
    let is_outside = |value: i64| !(least..=greatest).contains(&value);
    Some(least >= greatest || range.int(2).is_some_and(is_outside))
}

fn cannot_be_overloaded(name: &str) -> bool {
    let sign = name.trim_start_matches("operator");
    ["++", "--", "<<", ">>"].contains(&sign)
        || sign.ends_with('=') && !["==", "!=", "<=", ">="].contains(&sign)
}
